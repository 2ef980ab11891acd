//! Ranks and confidence that the games bear out.

use ponghauki_formats::GameResult::{self, Draw, P1Win};
use ponghauki_formats::record::Record;
use ponghauki_rules::{Game, Variant};
use ponghauki_standings::{Note, Standings};
use serde_json::{Value, json};

use super::{Desk, assert_holds, column, standing};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Games that each have an opening of their own, so that none repeats another.
fn standings_of(games: &[(&str, &str, GameResult, usize)]) -> Standings {
    let (rules, mut standings) = (Variant::classic().endless(), Standings::default());
    for &(x, o, result, count) in games {
        for _ in 0..count {
            let first = rules.parse_position(&format!("xx.oo x {}", standings.games())).unwrap();
            let mut record = Record::new([x.into(), o.into()], Game::from_position(&rules, first));
            record.result = result;
            standings.add(&record, None);
        }
    }
    standings
}

#[test]
fn ratings_are_the_maximum_of_the_likelihood() {
    let standings = standings_of(&[
        ("a", "b", P1Win, 3),
        ("b", "a", P1Win, 1),
        ("b", "c", P1Win, 8),
        ("b", "c", Draw, 2),
    ]);
    let ratings: Vec<f64> = standings.ranking().players.iter().map(|it| it.rating).collect();
    assert!((ratings[0] - ratings[1] - 400.0 * 3_f64.log10()).abs() < 0.01, "{ratings:?}");
    assert!((ratings[1] - ratings[2] - 400.0 * 9_f64.log10()).abs() < 0.01, "{ratings:?}");
    assert!(ratings.iter().sum::<f64>().abs() < 0.01);
    assert_eq!(standings.ranking().notes, []);
}

#[test]
fn all_wins_all_draws_and_strangers_stay_finite_and_are_explained() {
    for (games, note, apart) in [
        (&[("a", "b", P1Win, 50)][..], "a won every game, and b lost every game", &[true][..]),
        (&[("a", "b", Draw, 50)], "Every game was drawn", &[false]),
        (
            &[("a", "b", P1Win, 50), ("c", "d", Draw, 50)],
            "(a and b) and (c and d) never",
            &[false; 3],
        ),
        (&[("a", "a", P1Win, 1)], "No game tells the strength of a", &[]),
    ] {
        let standings = standings_of(games);
        let ranking = standings.ranking();
        assert_holds(&ranking.notes.iter().map(Note::to_string).collect::<String>(), &[note]);
        for (player, &apart) in ranking.players.iter().zip(apart.iter().chain(&[true])) {
            let [low, high] = player.rating_interval;
            assert!(-2e3 < low && low < player.rating && player.rating < high && high < 2e3);
            assert_eq!(player.apart_from_next, apart, "{note}");
        }
    }
}

#[test]
fn a_ladder_in_which_everybody_beats_all_below_is_ranked_in_its_order() {
    let names: Vec<String> = (0..60).map(|player| player.to_string()).collect();
    let below = |a: usize| names[a + 1..].iter().map(move |b| (a, b));
    let games: Vec<_> =
        (0..60).flat_map(below).map(|(a, b)| (&*names[a], &**b, P1Win, 1)).collect();
    let standings = standings_of(&games);
    assert!(standings.ranking().players.iter().map(|it| &it.standing.name).eq(&names));
    assert!(standings.ranking().players.iter().all(|it| it.rating_interval[1].is_finite()));
}

#[test]
fn a_gauntlet_is_ranked_on_one_scale() {
    let engines = ["medium", "trapper", "easy", "random"].map(|it| format!("--engine level:{it}"));
    let line = format!("match --schedule gauntlet {} --games 400 --seed 1", engines.join(" "));
    let results = Desk::new().json(&line);
    let standings = results["standings"].as_array().unwrap();
    assert_eq!(column(standings, "name")[..2], ["level:trapper", "level:medium"]);
    assert_eq!([&standings[0]["rank"], &standings[1]["rank"]], [1, 2]);
    assert!(number(&standings[1]["elo"]) > number(&standings[0]["elo"]), "elo keeps its meaning");
    // In a gauntlet each gap rests on one pairing.
    let gap = number(&standings[1]["rating"]) - number(&standings[0]["rating"]);
    assert!((gap - number(&results["pairings"][0]["elo"])).abs() < 0.01);
}

#[test]
fn a_game_that_recurs_by_luck_counts_in_full() {
    let desk = Desk::new();
    let line =
        "match --engine level:perfect --engine level:random --games 1000 --max-plies 9 --seed 1";
    let (run, pairing) = (desk.succeed(line), &desk.json(line)["pairings"][0]);
    assert!(number(&pairing["distinct_games"]) < 100.0 && run.stderr.is_empty(), "{run:?}");
    // The plain formula, in which each of the 500 pairs is a whole one.
    let mean = |of: &dyn Fn(f64) -> f64| -> f64 {
        (0..5).map(|at| of(at as f64 / 4.0) * number(&pairing["pentanomial"][at]) / 500.0).sum()
    };
    let score = mean(&|it| it);
    let reach = 1.959_963_984_540_054 * (mean(&|it| (it - score).powi(2)) / 500.0).sqrt();
    let [low, high] = [score - reach, score + reach].map(|it| 400.0 * (it / (1.0 - it)).log10());
    assert!((number(&pairing["elo_error"]) - (high - low) / 2.0).abs() < 1e-9);
}

#[test]
fn the_last_of_an_odd_number_of_games_counts() {
    let (desk, line) =
        (Desk::new(), "match --engine level:perfect --engine level:perfect --games 3");
    // x wins in one, and the first player has x twice.
    let line = format!("{line} --start 'xo.xo x'");
    let results = desk.json(&line);
    assert_eq!([&results["pairings"][0]["wins"], &results["pairings"][0]["losses"]], [2, 1]);
    assert!((number(&results["pairings"][0]["elo"]) - 400.0 * 2_f64.log10()).abs() < 0.01);
    assert!(number(&standing(&results, "#2")["rating"]) < 0.0);
    assert_holds(&desk.succeed(&line).stdout, &["In no pair: 1 game, counted in the Elo"]);
}

#[test]
fn a_tie_that_accuracy_breaks_is_explained() {
    let desk = Desk::new();
    let game = |x: &str, o: &str, moves: &str, result: &str| json!({"x": x, "o": o, "position": "startpos", "moves": moves, "result": result, "reason": "blocked"});
    // Each wins once, but Bo blunders in both games.
    let games = [
        game("Bo", "Ada", "a3b2 a1a3 b2a1 c1b2 a1c1 a3a1", "p2win"),
        game("Bo", "Ada", "a3b2 a1a3 b2a1 c1b2 a1c1 b2a1 c3b2", "p1win"),
    ];
    desk.write("games.jsonl", format!("{}\n{}", games[0], games[1]));
    assert_holds(
        &desk.json("review .")["notes"].to_string(),
        &["Equal ratings are ranked by", "Ada and Bo"],
    );
}

#[test]
fn review_shows_the_standings_of_the_match() {
    let desk = Desk::new();
    let engines = "--engine level:easy --engine level:random --engine level:medium";
    let results = desk.json(&format!("match {engines} --games 31 --openings drawn --out run"));
    let review = desk.json("review run");
    assert_eq!(
        (&review["standings"], &review["notes"]),
        (&results["standings"], &results["notes"])
    );
    let random = standing(&results, "random");
    let [low, high] = [0, 1].map(|end| number(&random["blunder_interval"][end]));
    assert!(low < number(&random["blunder_rate"]) && number(&random["blunder_rate"]) < high);
    assert_eq!(results["standings_without_forfeits"], json!(null));
}

#[cfg(unix)]
mod with_programs {
    use super::*;
    use crate::tournament::{PATIENT, faulty, fixed};

    fn duel(flags: &str) -> String {
        let [first, last] = [fixed(&["first"]), fixed(&["last"])];
        format!("match --engine {first} --engine {last} --max-plies 12 --seed 1 {PATIENT} {flags}")
    }

    #[track_caller]
    fn assert_as_sure(many: &Value, few: &Value) {
        for key in ["rating", "rating_interval", "los", "blunder_interval", "apart_from_next"] {
            let rounded = |results: &Value| {
                let figures = json!([results["standings"][0][key]]).to_string();
                let figures = figures.split(['[', ']', ',']).map(|it| match it.parse::<f64>() {
                    Ok(figure) => format!("{:.2}", figure + 1e-7),
                    Err(_) => it.to_owned(),
                });
                figures.collect::<Vec<_>>()
            };
            assert_eq!(rounded(many), rounded(few), "{key}");
        }
    }

    #[test]
    fn two_games_played_fifty_times_are_two_games() {
        let desk = Desk::new();
        let run = desk.succeed(&duel("--json"));
        assert_holds(&run.stderr, &["100 games count as 2", "--openings"]);
        let many: Value = serde_json::from_str(&run.stdout).unwrap();
        assert_eq!(many["pairings"][0]["distinct_games"], 2);
        assert_as_sure(&many, &desk.json(&duel("--games 2")));
        assert_eq!(many["standings"][0]["apart_from_next"], false);
    }

    #[test]
    fn going_round_the_openings_again_narrows_no_interval() {
        let desk = Desk::new();
        let [many, few] =
            [384, 96].map(|games| desk.json(&duel(&format!("--openings drawn --games {games}"))));
        assert_eq!([&many, &few].map(|it| &it["pairings"][0]["distinct_games"]), [96, 96]);
        assert_as_sure(&many, &few);
        let error = |results: &Value| number(&results["pairings"][0]["elo_error"]);
        assert!((error(&many) - error(&few)).abs() < 1e-6);
    }

    #[test]
    fn two_ways_to_one_position_are_one_opening() {
        let desk = Desk::new();
        desk.write("book.txt", "a3b2 pass b2a3 pass\nc3b2 pass b2c3 pass");
        let results = desk.json(&duel("--may-pass --openings book.txt --games 4"));
        assert_holds(results["notes"][0].as_str().unwrap(), &["4 games count as 2"]);
        assert_eq!(results["pairings"][0]["distinct_games"], 4);
    }

    #[test]
    fn a_test_accepts_nothing_on_repeats_and_gives_up() {
        let (desk, line) = (Desk::new(), duel("--sprt 0,50 --concurrency 2 --out run --resume"));
        let results = desk.json(&line);
        assert_eq!(
            (&results["sprt"]["accepted"], &results["sprt"]["stalled"]),
            (&json!(null), &json!(true))
        );
        assert!(results["complete"] == true && results["games"] == desk.records("run").len());
        assert_eq!(desk.json(&line), results);
    }

    #[test]
    fn nobody_scores_where_neither_starts() {
        let (desk, dead) = (Desk::new(), faulty("dead"));
        let results = desk
            .json(&format!("match --engine {dead} --engine {dead} --games 3 --out run {PATIENT}"));
        for standing in results["standings"].as_array().unwrap() {
            assert_eq!(
                (number(&standing["points"]), &standing["forfeits"]),
                (0.0, &json!({"no-start": 3}))
            );
        }
        assert_eq!(desk.json("review run")["standings"], results["standings"]);
        assert_holds(&desk.read("run/games.pgn"), &["[Result \"*\"]", "Both lose"]);
    }

    #[test]
    fn where_neither_starts_each_page_shows_only_its_own_fault() {
        let desk = Desk::new();
        for name in ["ada", "bo"] {
            desk.write(name, format!("echo fault-of-{name} >&2"));
        }
        desk.succeed(&format!(
            "match --engine 'sh ada' --engine 'sh bo' --out run {PATIENT} --games 2"
        ));
        desk.succeed("report run --out report");
        let page = desk.read("report/player-sh-ada.html");
        assert!(page.contains("fault-of-ada") && !page.contains("fault-of-bo"), "{page}");
    }

    #[test]
    fn meeting_a_bot_before_or_after_its_bar_changes_no_rank() {
        let (desk, equals) = (Desk::new(), "--engine level:perfect ".repeat(4));
        let tiring = fixed(&["first", "tire"]);
        let line = format!("match {equals} --engine {tiring} --games 4 --max-plies 2 --out run");
        let run = desk.succeed(&format!("{line} --startup-timeout 300 --margin 100000"));
        assert_holds(
            &run.stdout,
            &["tire was barred", "--startup-timeout", "stopped answering in", "games unplayed"],
        );
        let review = desk.json("review run");
        let ranks: Vec<_> =
            review["standings"].as_array().unwrap().iter().map(|it| &it["rank"]).collect();
        assert_eq!(json!(ranks), json!([1, 1, 1, 1, 5]));
        let played_out = review["standings_without_forfeits"].as_array().unwrap();
        let is_rated = |it: &Value| it["draws"] == 0 || number(&it["rating_interval"][1]) < 999.0;
        assert!(played_out.iter().all(is_rated), "what it did play counts there");
    }

    #[test]
    fn an_illegal_move_is_a_blunder_and_forfeits_can_be_left_out() {
        let (desk, bot) = (Desk::new(), faulty("illegal"));
        let engines = format!("--engine {bot} --engine level:perfect --engine level:hard");
        let line = format!("match {engines} --games 4 --max-plies 4 {PATIENT}");
        let results = desk.json(&line);
        let figures = ["blunders", "illegal_moves"].map(|key| &standing(&results, "faulty")[key]);
        assert_eq!(figures, [8, 8]);
        let played_out = results["standings_without_forfeits"].as_array().unwrap();
        let tallies: Vec<_> = played_out.iter().map(|it| [&it["wins"], &it["draws"]]).collect();
        assert_eq!(json!(tallies), json!([[0, 4], [0, 4], [0, 0]]));
        assert_holds(&desk.succeed(&line).stdout, &["Without forfeits"]);
    }
}
