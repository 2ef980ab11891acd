//! Tournament files and opening books, as people write them.

use serde_json::json;

use super::{Desk, PATIENT, assert_holds, column};
use crate::support::BINARY;

const DUEL: &str = "match --engine level:perfect --engine level:random --seed 1";
const BOOK: &str = "# Five ways to write an opening\nstartpos\n\na3b2 a1a3\nxo.ox o\n\
                    fen xo.ox x 4 moves a3b2 # and a remark\nposition startpos moves c3-b2\n";

fn as_people_save_it(text: &str) -> [Vec<u8>; 4] {
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let [marked, crlf] = [format!("\u{feff}{text}"), text.replace('\n', " \r\n\r\n")];
    [marked.into(), crlf.into(), utf16, text.replace('\n', "\r").into()]
}

#[test]
fn a_book_is_played_in_order_and_its_moves_are_nobody_s() {
    let desk = Desk::new();
    desk.write("book.txt", BOOK);
    desk.succeed(&format!("{DUEL} --openings book.txt --games 12 --out run"));
    let records = desk.records("run");
    let positions: Vec<_> = column(&records, "position").into_iter().step_by(2).collect();
    assert_eq!(
        positions,
        ["xx.oo x 0", "xx.oo x 0", "xo.ox o 0", "xo.ox x 4", "xx.oo x 0", "xx.oo x 0"]
    );
    assert_eq!(records[3]["moves"].as_array().unwrap()[..2], [json!("a3b2"), json!("a1a3")]);
    assert_eq!(records[3]["book_plies"], 2);
    assert_holds(&desk.read("run/games.pgn"), &["a1a3 {book}", "[FEN \"xo.ox o 0\"]", "\n1... "]);

    for (index, saved) in as_people_save_it(&BOOK.to_uppercase()).into_iter().enumerate() {
        desk.write("book.txt", saved);
        desk.succeed(&format!("{DUEL} --openings book.txt --games 12 --out {index}"));
        assert_eq!(desk.records(&index.to_string()), records);
    }

    desk.write("book.txt", "a3b2 a1a3 b2a1 c1b2 a1c1");
    let results =
        desk.json("match --engine level:perfect --engine level:perfect --openings book.txt");
    assert_eq!([&results["standings"][0]["losses"], &results["standings"][0]["blunders"]], [50, 0]);
}

#[test]
fn a_bad_book_is_refused_with_its_line() {
    let desk = Desk::new();
    for (book, parts) in [
        ("startpos\r\na3b2 a3b2\r\n", ["line 2", "illegal"]),
        ("\n\nxxx.o x", ["line 3", "no position"]),
        ("x.oxo x", ["line 1", "nothing to play"]),
        ("# empty\n", ["book.txt", "no opening"]),
        (&"startpos\n".repeat(200_000), ["book.txt", "1 MiB"]),
    ] {
        desk.write("book.txt", book);
        desk.assert_refused(&format!("{DUEL} --openings book.txt"), &parts);
    }
}

#[test]
fn a_file_gives_names_arguments_folders_and_options() {
    let desk = Desk::new();
    desk.write("class/ada/notes.txt", "");
    desk.succeed("solve --out class/ada/classic.table");
    let players = json!({"players": [
        {"name": "Ada \"A\"", "command": BINARY, "args": ["--table", "classic.table"], "folder": "ada"},
        {"name": "Bo", "command": BINARY, "options": {"level": "random", "Seed": 4.0, "Hsah": 1}},
        {"name": "Bo", "command": "LEVEL:hard"},
    ]});
    desk.write("class/players.json", players.to_string());
    let line =
        format!("match class/players.json --no-sandbox --engine level:easy --games 2 {PATIENT}");
    let run = desk.succeed(&format!("{line} --out run --log"));
    assert_holds(&run.stdout, &["Ada \"A\"", "Bo #2", "level:easy", "Forfeits: none"]);
    assert_eq!(run.stderr, "warning: Bo offers no option Hsah; check its name\n");
    assert_holds(&desk.read("run/protocol.log"), &["Bo < setoption name Seed value 4\n"]);
    assert_holds(&desk.read("run/games.pgn"), &[r#"[White "Ada \"A\""]"#]);
}

#[test]
fn an_option_value_that_the_bot_refuses_gets_a_warning() {
    let desk = Desk::new();
    let players = json!({"players": [{"command": BINARY, "options": {"Level": "eazy"}}]});
    desk.write("t.json", players.to_string());
    let run =
        desk.succeed(&format!("match t.json --no-sandbox --engine level:easy --games 1 {PATIENT}"));
    assert_holds(&run.stderr, &["answers its options with", "there is no level"]);
}

#[test]
fn a_file_reads_alike_however_it_is_saved() {
    let desk = Desk::new();
    let file = "{\"players\": [\n{\"name\": \"Zoë\", \"command\": \"level:easy\"},\n{\"command\": \"level:hard\"}]}\n";
    desk.write("t.json", file);
    let clean = desk.json("match t.json --seed 1");
    let commented = format!("// The class\n{}", file.replace("}]}", "}, /* more to come */],}"));
    for saved in as_people_save_it(file).into_iter().chain([commented.into()]) {
        desk.write("t.json", saved);
        assert_eq!(desk.json("match t.json --seed 1"), clean);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_place() {
    let desk = Desk::new();
    for (player, part) in [
        (r#"{"comand": "a"}"#, "nearest known one is \"command\""),
        (r#"{"name": "a"}"#, "missing key `command`"),
        (r#""level:easy""#, "a player such as"),
        (r#"{"command": "level:easy", "args": ["x"]}"#, "takes no args"),
        (r#"{"command": "a", "options": {"A": "1\nquit"}}"#, "one line"),
        (r#"{"command": "a", "options": {"A": [1]}}"#, "expected text"),
        (r#"{"command": "a", "options": {"variant": "achi"}}"#, "rule flags"),
    ] {
        desk.write(
            "t.json",
            format!("{{\"players\": [{{\"command\": \"level:easy\"}},\n{player}]}}"),
        );
        desk.assert_refused("match t.json", &["t.json: line 2", part]);
    }
    desk.write("t.json", r#"{"players": [{"command": "sh", "folder": "gone"}]}"#);
    desk.assert_refused(
        "match t.json --no-sandbox --engine level:easy",
        &["there is no folder gone"],
    );
}

#[cfg(unix)]
#[test]
fn programs_of_one_name_are_told_apart_by_their_folders() {
    let desk = Desk::new();
    for path in ["ada/bot", "bo/bot", "cy/my bot"] {
        std::fs::create_dir(desk.path(path).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(BINARY, desk.path(path)).unwrap();
    }
    let engines = "--engine ada/bot --engine bo/bot --engine bo/bot --engine 'cy/my bot'";
    let results = desk.json(&format!("match {engines} --games 1 {PATIENT}"));
    let mut names = column(results["standings"].as_array().unwrap(), "name");
    names.sort_unstable();
    assert_eq!(names, ["ada/bot", "bo/bot", "bo/bot #2", "my bot"]);
}
