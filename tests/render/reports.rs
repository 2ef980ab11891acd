//! `report`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{self, assert_refused};

/// x loses by a1c1, its third move.
const LOST: [&str; 6] = ["a3b2", "a1a3", "b2a1", "c1b2", "a1c1", "a3a1"];

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `command` with the folder `name` as its `--out`.
    fn write(&self, name: &str, command: &str) -> Value {
        support::json(
            &[&command.split(' ').collect::<Vec<_>>()[..], &["--out", &self.path(name)]].concat(),
        )
    }

    fn records(&self, name: &str, games: impl IntoIterator<Item = Value>) {
        let lines: String = games.into_iter().map(|game| format!("{game}\n")).collect();
        fs::write(self.path(name), lines).unwrap();
    }

    fn report(&self, inputs: &[&str]) -> Value {
        let paths: Vec<_> = inputs.iter().chain(&["out"]).map(|name| self.path(name)).collect();
        let mut args: Vec<&str> =
            ["report"].into_iter().chain(paths.iter().map(String::as_str)).collect();
        args.insert(args.len() - 1, "--out");
        support::json(&args)
    }

    /// Each row of the spreadsheet, by its headings.
    fn gradebook(&self) -> Vec<std::collections::HashMap<String, String>> {
        let mut reader = csv::Reader::from_path(self.path("out/standings.csv")).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }
}

fn lost(loser: &str, winner: &str) -> Value {
    json!({"x": loser, "o": winner, "position": "xx.oo x 0", "moves": LOST, "result": "p2win", "reason": "blocked"})
}

const MATCH: &str =
    "match --engine level:random --engine level:easy --engine level:perfect --games 20 --seed 1";

#[test]
fn the_standings_are_those_of_the_match_in_json_page_and_spreadsheet() {
    let desk = Desk::new();
    let played = desk.write("run", MATCH);
    let reported = desk.report(&["run"]);
    assert_eq!(
        (&reported["games"], &reported["standings"]),
        (&played["games"], &played["standings"])
    );

    let (index, rows) = (desk.read("out/index.html"), desk.gradebook());
    assert_eq!(rows.len(), 3);
    for (row, standing) in rows.iter().zip(played["standings"].as_array().unwrap()) {
        for key in ["rank", "wins", "draws", "losses", "blunders", "chances"] {
            assert_eq!(row[key], standing[key].to_string(), "{key}");
        }
        assert!(
            row["name"] == standing["name"] && index.contains(&format!("href=\"{}\"", row["page"]))
        );
        let page = desk.read(&format!("out/{}", row["page"]));
        assert_eq!(page.contains("class=\"card mistake\""), row["blunders"] != "0");
        assert_eq!(page.contains("class=\"card replay\""), row["losses"] != "0");
        let links = page.matches("href=\"").count() - page.matches("href=\"#").count();
        assert!(links == 0 && !page.contains("src=") && !page.contains("http"), "{}", row["page"]);
    }
}

#[test]
fn a_page_counts_a_mistake_folds_equal_losses_and_tells_forfeits() {
    let desk = Desk::new();
    let late = json!({"x": "Bo", "o": "Ada", "position": "xx.oo x 0", "moves": ["a3b2"], "result": "p1win", "reason": "time", "detail": "no move in 1.2 s"});
    let mut from_book = lost("Ada", "Cy");
    from_book["book_plies"] = json!(5);
    desk.records("games.jsonl", [lost("Ada", "Bo"), lost("Ada", "Bo"), late, from_book]);
    desk.report(&["games.jsonl"]);
    let page = desk.read("out/player-ada.html");
    for words in [
        "<h3>2 times</h3>",
        "Red plays a1c1, a loss in 2, where c3c1 was a draw.",
        "It ran out of time in 1 game. In game 3: <samp>no move in 1.2 s",
        "Red is shut in on c3 and c1, and cannot reach a3",
        "It forfeited 1 game before its first move.",
        "in game 1 and 1 other just like it.",
        "against <bdi>Cy",
        "max=\"6\" value=\"4\"",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert_eq!(page.matches("class=\"card replay\"").count(), 2);
    assert!(!desk.read("out/player-bo.html").contains("class=\"card"));
}

#[test]
fn the_kept_losses_are_spread_over_the_opponents() {
    let desk = Desk::new();
    let game = |opponent, plies: usize| {
        let mut game = lost("Ada", opponent);
        game["position"] = json!(format!("xx.oo x {plies}"));
        game
    };
    desk.records(
        "games.jsonl",
        (0..30).map(|n| game("Bo", n)).chain((30..40).map(|n| game("Cy", n))),
    );
    desk.report(&["games.jsonl"]);
    let page = desk.read("out/player-ada.html");
    assert_eq!(
        ["Bo", "Cy"].map(|name| page.matches(&format!("against <bdi>{name}")).count()),
        [14, 10]
    );
    assert!(page.contains("These are 24 of 40."));
}

#[test]
fn names_stay_text_in_pages_file_names_and_the_spreadsheet() {
    let (desk, long) = (Desk::new(), "é".repeat(200));
    let names = [
        ("=1+1", "'=1+1"),
        (" @sum(A1)", "' @sum(A1)"),
        ("a;-2", "a;'-2"),
        ("007", "'007"),
        ("3-1", "'3-1"),
        ("20241234", "20241234"),
        ("<i>\"Bo\", & co</i>", "<i>\"Bo\", & co</i>"),
        ("../index", "../index"),
        ("Ada", "Ada"),
        ("ada", "ada"),
        ("李", "李"),
        (&long, &long),
    ];
    desk.records("games.jsonl", names.iter().map(|(name, _)| lost(name, "Zoë")));
    let files = desk.report(&["games.jsonl"])["files"].as_array().unwrap().len();
    assert_eq!([files, fs::read_dir(desk.path("out")).unwrap().count()], [names.len() + 3; 2]);
    let rows = desk.gradebook();
    for (name, cell) in names {
        let row = rows.iter().find(|row| row["name"] == cell).unwrap_or_else(|| panic!("{name}"));
        assert!(row["page"].starts_with("player-") && row["page"] == row["page"].to_lowercase());
    }
    for file in rows.iter().map(|row| &*row["page"]).chain(["index.html"]) {
        assert!(!desk.read(&format!("out/{file}")).contains("<i>"), "{file}");
    }
    assert!(desk.read("out/index.html").contains("&lt;i&gt;&quot;Bo&quot;, &amp; co"));
}

#[test]
fn exams_join_the_gradebook_or_stand_alone() {
    let desk = Desk::new();
    let exam = desk.write(
        "exam",
        "exam --engine level:random --engine level:hard --positions 8 --seed 1 --variant achi",
    );
    let alone = desk.report(&["exam"]);
    assert_eq!(
        (&alone["games"], &alone["exams"][0]["players"][0]["correct"]),
        (&json!(0), &exam["players"][0]["correct"])
    );
    let wrong = 8 - exam["players"][0]["correct"].as_u64().unwrap() as usize;
    assert!(wrong > 0);
    assert_eq!(
        desk.read("out/player-level-random.html").matches("card wrong-answer").count(),
        wrong
    );

    desk.write("run", MATCH);
    desk.report(&["run", "exam/exam.json"]);
    let (rows, asked) = (desk.gradebook(), format!("exam {} asked", desk.path("exam/exam.json")));
    let row = |name: &str| rows.iter().find(|row| row["name"] == name).unwrap();
    let cells = ["level:random", "level:easy", "level:hard"]
        .map(|it| [&*row(it)["games"], &*row(it)[&asked]]);
    assert_eq!(cells, [["40", "8"], ["40", ""], ["", "8"]]);
    desk.write(
        "late",
        "exam --engine level:easy --engine level:random --positions 8 --seed 1 --variant achi",
    );
    let sittings = desk.report(&["exam", "late"])["exams"].clone();
    let names = [0, 1, 2, 3].map(|place| sittings[0]["players"][place]["name"].as_str());
    assert_eq!(names, [Some("level:hard"), Some("level:easy"), Some("level:random"), None]);
    assert!(sittings[1].is_null());
    assert_refused(&["report", &desk.path("exam"), &desk.path("exam/exam.json")], &["twice"]);
}

#[test]
fn shards_are_joined_and_one_that_is_missing_doubled_or_foreign_is_noticed() {
    let desk = Desk::new();
    let whole = desk.write("whole", MATCH);
    desk.write("one", &format!("{MATCH} --shard 1/2"));
    desk.write("two", &format!("{MATCH} --shard 2/2"));
    assert_eq!(desk.report(&["two", "one"])["standings"], whole["standings"]);

    assert!(desk.report(&["one"])["warnings"][0].as_str().unwrap().contains("2/2"));
    assert!(
        ["index", "player-level-easy"]
            .iter()
            .all(|it| desk.read(&format!("out/{it}.html")).contains("2/2"))
    );
    desk.write("again", &format!("{MATCH} --shard 1/2"));
    assert_refused(
        &["report", &desk.path("one"), &desk.path("again"), &desk.path("two")],
        &["twice"],
    );
    desk.write("other", &format!("{MATCH} --shard 2/2 --misere"));
    assert_refused(&["report", &desk.path("one"), &desk.path("other")], &["other settings"]);
}

#[test]
fn only_an_earlier_report_is_replaced() {
    let desk = Desk::new();
    desk.records("games.jsonl", [lost("Ada", "Bo")]);
    assert_eq!(desk.report(&["games.jsonl"]), desk.report(&["games.jsonl"]));
    let [games, out] = ["games.jsonl", "out"].map(|name| desk.path(name));
    fs::write(desk.path("out/index.html"), "my own page").unwrap();
    assert_refused(&["report", &games, "--out", &out], &["index.html", "no report", "--force"]);
    assert_refused(&["report", &games, "--out", &games], &["is a file"]);
    assert_refused(&["report", &desk.path("none")], &["none"]);
    assert_eq!(desk.read("out/index.html"), "my own page");
}

#[test]
fn a_spreadsheet_that_was_worked_on_is_kept() {
    let desk = Desk::new();
    desk.records("games.jsonl", [lost("Ada", "Bo")]);
    desk.report(&["games.jsonl"]);
    let ([games, out], sheet) =
        (["games.jsonl", "out"].map(|it| desk.path(it)), desk.read("out/standings.csv"));
    for edited in [sheet.replace('\n', ",mine\n"), sheet.replace("Ada", "Ada L.")] {
        fs::write(desk.path("out/standings.csv"), &edited).unwrap();
        assert_refused(&["report", &games, "--out", &out], &["standings.csv", "--force"]);
        assert_eq!(desk.read("out/standings.csv"), edited);
    }
    support::text(&["report", &games, "--out", &out, "--force"]);
    assert_eq!(desk.read("out/standings.csv"), sheet);
}

#[test]
fn blunders_that_are_illegal_moves_are_called_that() {
    let desk = Desk::new();
    let game = json!({"x": "Ada", "o": "Bo", "position": "startpos", "moves": [], "result": "p2win", "reason": "illegal-move"});
    desk.records("games.jsonl", [game]);
    desk.report(&["games.jsonl"]);
    let page = desk.read("out/player-ada.html");
    assert!(
        page.contains("1 of 1, 1 illegal") && page.contains("It played 1 illegal move."),
        "{page}"
    );
    assert!(!page.contains("None was found"));
}
