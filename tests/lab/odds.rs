//! Odds against every game listed, against played games, and as a command.

use ponghauki_lab::strategies::variants;
use ponghauki_lab::{Odds, OddsError, OddsOptions};
use ponghauki_rules::{Game, Side, Variant};
use ponghauki_solver::{Budget, Graph, Level, Player, SolveOptions, Stopped, Table, TableError};
use proptest::prelude::*;
use proptest::sample::select;

use super::{after, assert_near, built_in, cut_short, player};
use crate::support::{assert_refused, data, json, seeded, text};

const RANDOM: [Level; 2] = [Level::Random; 2];

fn odds_with(variant: &Variant, levels: [Level; 2], options: OddsOptions) -> Odds {
    Odds::new(variant, Some(&Table::solve(variant).unwrap()), levels, &options).unwrap()
}

fn exact(variant: &Variant, levels: [Level; 2]) -> Odds {
    odds_with(variant, levels, OddsOptions { games: 0, ..Default::default() })
}

/// The chance that x wins and that o wins, and their sum weighted by the plies.
fn totals(odds: &Odds) -> [f64; 3] {
    [odds.x_wins, odds.o_wins, odds.mean_plies_decided.unwrap_or(0.0) * (1.0 - odds.draws)]
}

fn totals_of_end(game: &Game) -> [f64; 3] {
    let won = |side| f64::from(game.outcome().unwrap().winner == Some(side));
    [won(Side::X), won(Side::O), (won(Side::X) + won(Side::O)) * game.played().len() as f64]
}

fn totals_of_every_game(game: &mut Game, players: &mut [Player; 2]) -> [f64; 3] {
    if game.outcome().is_some() {
        return totals_of_end(game);
    }
    let policy = players[game.position().turn().index()].policy(game).unwrap();
    policy.into_iter().filter(|&(_, chance)| chance > 0.0).fold([0.0; 3], |sum, (next, chance)| {
        let totals = after(game, next, |game| totals_of_every_game(game, players));
        [0, 1, 2].map(|part| sum[part] + chance * totals[part])
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn odds_are_the_sum_over_every_game(
        variant in variants(),
        levels in [select(Level::ALL), select(Level::ALL)],
    ) {
        let variant = cut_short(&variant, 6);
        let table = Table::solve(&variant)?;
        let mut players = levels.map(|level| player(level, 0, &table));
        let listed = totals_of_every_game(&mut Game::new(&variant), &mut players);
        let odds = exact(&variant, levels);
        totals(&odds).into_iter().zip(listed).for_each(|(a, b)| assert_near(a, b, 1e-12));
        assert_near(odds.endings.iter().map(|ending| ending.chance()).sum(), 1.0, 1e-12);
    }

    #[test]
    fn endless_odds_are_the_limit_of_a_far_cap(variant in variants()) {
        let endless = exact(&variant.endless(), RANDOM);
        let capped = exact(&cut_short(&variant.endless(), 300), RANDOM);
        // What the cap cuts off is all that may differ.
        let cut_off = capped.draws - endless.draws;
        prop_assert!(cut_off > -1e-12);
        assert_near(endless.x_wins, capped.x_wins + cut_off / 2.0, cut_off / 2.0 + 1e-12);
        assert_near(totals(&endless)[2], totals(&capped)[2], 1e4 * cut_off.abs() + 1e-9);
    }
}

#[test]
fn played_games_keep_to_the_computed_odds() {
    const GAMES: usize = 3000;
    for variant in ["classic", "diagonal"].map(built_in) {
        let table = Table::solve(&variant).unwrap();
        for (&x, o) in
            Level::ALL.iter().zip([Level::Trapper, Level::Random, Level::Easy].into_iter().cycle())
        {
            let (mut players, mut sums) = ([player(x, 1, &table), player(o, 2, &table)], [0.0; 3]);
            for _ in 0..GAMES {
                let mut game = Game::new(&variant);
                while let Some(next) = players[game.position().turn().index()].pick(&game).unwrap()
                {
                    game.play(next).unwrap();
                }
                sums = [0, 1, 2].map(|part| sums[part] + totals_of_end(&game)[part] / GAMES as f64);
            }
            // Four standard deviations at their largest.
            let computed = totals(&exact(&variant, [x, o]));
            (0..3).for_each(|part| {
                assert_near(sums[part], computed[part], [0.037, 0.037, 1.3][part])
            });
        }
    }
}

#[test]
fn elimination_and_iteration_agree() {
    let endless = built_in("mu-torere").endless();
    // The matrix of some 1,100 states does not fit in this budget, and the chain does.
    let tight = OddsOptions {
        games: 0,
        limits: SolveOptions::default().memory(2 << 20),
        ..Default::default()
    };
    let (solved, iterated) = (exact(&endless, RANDOM), odds_with(&endless, RANDOM, tight));
    let states = Graph::of(&endless, &SolveOptions::default()).unwrap();
    let open = (0..states.len()).filter(|&node| states.result(node).is_none()).count();
    assert!(open * open * size_of::<f64>() > 2 << 20, "the matrix would fit");
    totals(&solved).into_iter().zip(totals(&iterated)).for_each(|(a, b)| assert_near(a, b, 1e-10));
}

#[test]
fn play_that_may_never_end_counts_as_drawn() {
    let endless = Variant::classic().endless();
    let never = exact(&endless, [Level::Perfect, Level::Trapper]);
    assert_eq!((never.draws, never.unfinished, never.mean_plies_decided), (1.0, 1.0, None));

    // The first stone either blocks the other side, or leaves both to shuttle for ever.
    let mut draft = ponghauki_rules::Draft::new(
        "",
        &["a1", "b1", "c1", "a2", "b2"],
        &[["a1", "b1"], ["a2", "b2"]],
    );
    (draft.hand, draft.start[1]) = ([1, 0], vec!["a1".to_owned()]);
    let mixed = exact(&draft.build().unwrap(), RANDOM);
    assert_eq!((mixed.x_wins, mixed.o_wins, mixed.unfinished), (0.25, 0.25, 0.5));
    assert_eq!(mixed.mean_plies_decided, Some(1.5));
}

#[test]
fn a_sample_brackets_the_exact_figures() {
    let (diagonal, levels) = (built_in("diagonal"), [Level::Easy, Level::Random]);
    let cramped = OddsOptions {
        games: 20_000,
        limits: SolveOptions::default().memory(1000),
        ..Default::default()
    };
    let (exact, sampled) = (exact(&diagonal, levels), odds_with(&diagonal, levels, cramped));
    let sample = sampled.sample.as_ref().unwrap();
    assert_eq!(sample.games, 20_000);
    assert!(sample.x_wins.contains(&exact.x_wins) && sample.o_wins.contains(&exact.o_wins));
    assert!(
        sample.draws.contains(&exact.draws) && sample.draws.end() - sample.draws.start() < 0.015
    );
    assert_eq!(sampled, odds_with(&diagonal, levels, cramped));
    assert_ne!(sampled, odds_with(&diagonal, levels, OddsOptions { seed: 1, ..cramped }));
}

#[test]
fn games_that_are_broken_off_widen_the_intervals() {
    let joined = Variant::classic().join("a3", "c3").unwrap().with_max_plies(u32::MAX);
    let odds =
        odds_with(&joined, RANDOM, OddsOptions { work: 250_000, games: 2, ..Default::default() });
    assert_eq!((odds.unfinished, odds.sample.unwrap().x_wins), (1.0, 0.0..=1.0));
}

#[test]
fn too_little_work_is_refused() {
    let refusal = Odds::new(
        &Variant::classic(),
        None,
        RANDOM,
        &OddsOptions { work: 100, ..Default::default() },
    );
    assert!(matches!(refusal, Err(OddsError::TooMuchWork(100))));
    let huge = data("boards/grid-7x7-20.json");
    assert_refused(&["odds", "--variant", &huge, "--work", "10"], &["raise --work"]);
    assert_refused(&["odds", "--x", "brutal"], &["trapper"]);
}

#[test]
fn elimination_solves_a_chain_that_is_too_slow_to_iterate() {
    // Two stones wander on a path, and block each other only at its ends.
    let names: Vec<String> = (1..=14).map(|rank| format!("a{rank}")).collect();
    let mut draft = ponghauki_rules::Draft::new("path", &[], &[]);
    draft.points = names.iter().map(|name| name.as_str().into()).collect();
    draft.edges = names.windows(2).map(|ends| [ends[0].clone(), ends[1].clone()]).collect();
    draft.start = [vec![names[0].clone()], vec![names[13].clone()]];
    let (path, little) =
        (draft.build().unwrap(), OddsOptions { games: 0, work: 5000, ..Default::default() });
    let odds = Odds::new(&path, None, RANDOM, &little).unwrap();
    assert_near(odds.x_wins + odds.o_wins, 1.0, 1e-12);
    // Iteration would have had to list nearly all games.
    assert!(odds.endings.iter().map(|ending| ending.chance()).sum::<f64>() < 0.999);
}

#[test]
fn all_work_is_counted_and_keeps_to_its_limit() {
    let ring = ponghauki_formats::variant::read(data("boards/ring-26-2.json").as_ref()).unwrap();
    let table = Table::solve(&ring).unwrap();
    for rules in [ring.clone(), ring.with_repetitions(0).with_max_plies(100_000)] {
        for &level in Level::ALL {
            let budget = Budget::new();
            let limits = SolveOptions::default().budget(&budget);
            let options = OddsOptions { work: 100_000, limits, ..Default::default() };
            let odds = Odds::new(&rules, Some(&table), [level, Level::Random], &options);
            assert!(matches!(odds, Ok(_) | Err(OddsError::TooMuchWork(_))), "{level}: {odds:?}");
            assert!((1..220_000).contains(&budget.spent()), "{level}: {}", budget.spent());
        }
    }
}

#[test]
fn odds_can_be_cancelled() {
    let budget = Budget::new();
    budget.cancel();
    let options =
        OddsOptions { limits: SolveOptions::default().budget(&budget), ..Default::default() };
    let odds = Odds::new(&Variant::classic(), None, RANDOM, &options);
    assert!(matches!(odds, Err(OddsError::Stopped(Stopped::Cancelled))), "{odds:?}");
}

#[test]
fn a_table_of_other_rules_is_refused() {
    let table = Table::solve(&Variant::classic().with_misere(true)).unwrap();
    let odds = Odds::new(&Variant::classic(), Some(&table), RANDOM, &OddsOptions::default());
    assert!(matches!(odds, Err(OddsError::Table(TableError::OtherRules))), "{odds:?}");
}

#[test]
fn the_command_gives_the_figures_and_a_chart() {
    let args =
        ["odds", "--variant", "diagonal", "--repetitions", "0", "--x", "perfect", "--o", "random"];
    let odds = json(&args);
    assert_eq!(
        (&odds["exact"], &odds["x_wins"], &odds["draws"]),
        (&true.into(), &1.0.into(), &0.0.into())
    );
    assert_near(odds["mean_plies_decided"].as_f64().unwrap(), 43.0, 1e-9);
    assert_eq!(odds["lengths"][0]["plies"], 3);

    let shown = text(&args);
    assert!(shown.contains("x wins  100.00%") && shown.contains("last 43.00 plies"), "{shown}");
    let rows = shown.lines().skip_while(|line| !line.contains("Games")).skip(1);
    let share = |row: &str| row.split_whitespace().nth(1)?.strip_suffix('%')?.parse::<f64>().ok();
    assert_near(rows.map(|row| share(row).unwrap()).sum(), 100.0, 0.1);
}

#[test]
fn the_command_says_when_it_samples() {
    let args = ["odds", "--variant", "mu-torere", "--work", "100000", "--games", "500"];
    let odds = json(&args);
    assert_eq!((&odds["exact"], &odds["sample"]["games"]), (&false.into(), &500.into()));
    let [low, high] = [0, 1].map(|end| odds["sample"]["x_wins"][end].as_f64().unwrap());
    assert!((low..high).contains(&odds["x_wins"].as_f64().unwrap()));
    assert!(text(&args).contains("a sample of 500 games, with 95% intervals"));
}
