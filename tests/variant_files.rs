//! Variant files as people save them, and as they get them wrong.

use std::fs;

use crate::support::{assert_refused, command, data, finish, json, text};

const ROW: &str = r#""points": ["a1", "b1", "c1"], "edges": [["a1", "b1"], ["b1", "c1"]]"#;

fn with_file<T>(bytes: &[u8], run: impl FnOnce(&str) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("règles du jeu.json");
    fs::write(&path, bytes).unwrap();
    run(path.to_str().unwrap())
}

#[test]
fn ordinary_differences_give_the_clean_result() {
    let clean = fs::read_to_string(data("variants/umul-gonu.json")).unwrap();
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{clean}");
    for bytes in [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        format!("// Mine\n{}", clean.replace("],\n", "], /* } */ // and so on\n")).into(),
        clean.replace("\"]", "\",]").replace("\n}", ",\n}").into(),
        marked.into(),
        clean.replace('\n', "\r\n\r\n").into(),
        format!("\n\n  {clean}\n\n").into(),
        clean.replacen("a3", "A3", 2).replace("a3b2", "A3-B2").into(),
        clean.replace(r#""edges": ["#, r#""edges": [["b2", "a3"], ["a3", "b2"], "#).into(),
        clean.replace(": 3", ": 3.0").into(),
        clean.replace(": 3", ": \"3\"").into(),
    ] {
        assert_eq!(
            with_file(&bytes, |path| text(&["variants", path])),
            text(&["variants", "umul-gonu"])
        );
    }
}

#[test]
fn a_fault_gets_the_file_the_place_and_the_cure() {
    for (extra, parts) in [
        (r#""start": {"x": ["d1"]}"#, ["line 3, column 17", "no point \"d1\"", "a1 b1 c1"]),
        (
            r#""start": {"x": ["a1"], "o": ["A1"]}"#,
            ["line 3, column 30", "two stones", "of its own"],
        ),
        (r#""hand": {"x": 2, "o": 2}"#, ["line 3, column 9", "4 stones", "fewer"]),
        (r#""hand": {"x": -1}"#, ["line 3", "-1", "whole number"]),
        (r#""max_plies": 2.5"#, ["line 3, column 14", "2.5", "whole number"]),
        (r#""hand": [1, 1, 1]"#, ["line 3", "length 3", "each side"]),
        (r#""max_ply": 4"#, ["line 3", "\"max_ply\"", "\"max_plies\""]),
        (r#""start": {"X": []}"#, ["line 3", "\"X\"", "is \"x\""]),
        (r#""misere": true "may_pass": true"#, ["line 3", "comma", "check"]),
        (r#""misere": "yes""#, ["line 3", "\"yes\"", "true or false"]),
        (r#""edges": []"#, ["line 3", "duplicate key", "keep one"]),
        (r#""lines": [["a1"], []]"#, ["line 3, column 19", "empty", "remove"]),
        (r#""banned_first_moves": ["up"]"#, ["line 3, column 24", "\"up\"", "a3b2"]),
        (r#""zzz": 1"#, ["\"zzz\"; use \"name\"", "\"may_pass\"", "or \"repetitions\""]),
        (r#""arrows": {"o": ["a1-d1"]}"#, ["line 3, column 18", "arrows.o", "no point \"d1\""]),
        (r#""arrows": [["a1", "c1"], ["c1", "a1"]]"#, ["line 3", "each side", "\"x\""]),
        (r#""goals": {"x": [[]]}"#, ["line 3, column 17", "a goal is empty", "remove"]),
        (r#""jumps": [["a1", "c1"]]"#, ["line 3", "a1-c1", "3 points"]),
        (r#""jumps": [["a1", "a1", "c1"]]"#, ["line 3, column 11", "a jump", "twice"]),
        (r#""jumps": ["a1-b1-c1", "c1-b1-a1"]"#, ["line 3, column 23", "two jumps", "keep one"]),
        (r#""jumping": {"x": "hop"}"#, ["line 3", "\"hop\"", "none, over or capture"]),
        (r#""chains": "always""#, ["line 3", "\"always\"", "never, may or must"]),
        (r#""fewest": {"x": 1, "x": 1}"#, ["line 3", "duplicate key", "keep one"]),
        (r#""straights": ["a1-b1-a1"]"#, ["line 3, column 15", "a straight", "twice"]),
        (
            r#""mills": [["a1"],
["b1", true]]"#,
            ["line 4, column 1", "true", "a name"],
        ),
        ("# none", ["line 3, column 1", "comment", "//"]),
        ("“misere”: true", ["line 3, column 1", "straight", "quotes"]),
    ] {
        with_file(format!("{{\n{ROW},\n{extra}\n}}").as_bytes(), |path| {
            assert_refused(&["solve", "--variant", path], &[&[path], &parts[..]].concat());
        });
    }
}

#[test]
fn faulty_boards_and_foreign_files_are_refused() {
    let nested = format!("{{\"max_plies\": {}", "[".repeat(100_000));
    for (bytes, cause) in [
        (&br#"{"points": ["a1", "A1"], "edges": []}"#[..], "twice"),
        (br#"{"points": ["top left"], "edges": []}"#, "16 letters, digits and _"),
        (br#"{"points": ["seventeen_letters"], "edges": []}"#, "16 letters"),
        (br#"{"points": [1.5], "edges": []}"#, "16 letters"),
        (br#"{"points": ["Pass"], "edges": []}"#, "a word of the protocols"),
        (br#"{"edges": ["a1-b1"]}"#, "missing key `points`"),
        (br#"{"edges": {"a": ["b"], "b": ["c"]}}"#, "no point \"c\""),
        (br#"{"edges": {"a": [], "A": []}}"#, "twice"),
        (br#"{"points": [0, 1, 2], "edges": ["0-1-2"]}"#, "2 points"),
        (br#"{"points": [0], "edges": []} x"#, "remove what follows"),
        (br#"{"name": "c:\ada"}"#, "backslash"),
        (br#"{"points": [], "edges": []}"#, "0 points"),
        (br#"{"points": [{"name": "a1", "att": [0, 0]}], "edges": []}"#, "\"at\""),
        (br#"{"points": ["a1"], "edges": [["a1", "a1"]]}"#, "itself"),
        (br#"{"points": ["a1"], "edges": [["a1"]]}"#, "2 points"),
        (br#"{"points": ["a1"]}"#, "edges"),
        (br#"{"points": ["a1"], "#, "ends early"),
        (b"{\n\"name\": \"caf\xe9\"}", "line 2, column 13: this is not valid UTF-8"),
        (b"", "found nothing"),
        (b"[1]", "JSON object"),
        (nested.as_bytes(), "nesting"),
        (b"{\0}\0", "not valid UTF-8"),
        (br#"{"points": [{"name": "a1", "at": [0, 0, 0]}], "edges": []}"#, "[x, y]"),
        (&vec![b' '; 2 << 20], "1 MiB"),
    ] {
        with_file(bytes, |path| assert_refused(&["perft", "1", "--variant", path], &[path, cause]));
    }
    assert_refused(&["solve", "--variant", "missing.json"], &["missing.json", "no such file"]);
    assert_refused(&["solve", "--variant", &data("boards")], &["folder"]);
    assert_refused(&["solve", "--variant", "shishima"], &["shisima"]);
}

#[test]
fn odd_rules_are_valid() {
    for (rules, value) in [
        (format!("{{{ROW}}}"), "loss"),
        (format!(r#"{{{ROW}, "start": {{"x": ["a1"]}}, "lines": [["a1"]]}}"#), "win"),
        (format!(r#"{{{ROW}, "hand": {{"x": 1}}, "banned_first_moves": ["a1", "b1", "c1"]}}"#), "loss"),
        (r#"{"points": [{"name": "a1", "at": [0, 0]}, {"name": "a2", "at": [0, 0]}], "edges": [], "misere": true}"#.into(), "win"),
    ] {
        with_file(rules.as_bytes(), |path| {
            let solved = json(&["solve", "--variant", path]);
            assert_eq!(solved["start"], serde_json::json!({"value": value, "plies": 0}));
            assert_eq!(solved["variant"], "règles du jeu");
            assert!(text(&["analyze", "--variant", path]).contains("a1"));
        });
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let rules = format!(r#"{{"name": "a\u001b]0;b\n", {ROW}}}"#);
    let shown = with_file(rules.as_bytes(), |path| text(&["solve", "--variant", path]));
    assert!(shown.starts_with(r"a\u{1b}]0;b\n: "), "{shown}");
}

#[test]
fn the_released_file_with_every_key_opens_whole() {
    let path = data("released/every-key.json");
    assert_eq!(text(&["variants", &path]), fs::read_to_string(&path).unwrap());
}

#[test]
fn the_classic_board_solves_alike_however_it_is_spelt() {
    let dashed = r#"{"points": ["a3", "c3", "Pūtahi", "a1", "c1"], "start": {"x": ["a3", "c3"], "o": ["a1", "c1"]},
        "edges": ["a3-a1", "a1 - c1", "c1-c3", "a3-PŪTAHI", "c3-pūtahi", "a1-pūtahi", "c1-pūtahi"]}"#;
    let classic = json(&["solve", "--reachable"]);
    let check = |path: &str, first_move: &str| {
        let solved = json(&["solve", "--reachable", "--variant", path]);
        for key in ["start", "positions", "reachable"] {
            assert_eq!(solved[key], classic[key], "{path}: {key}");
        }
        assert_eq!(json(&["analyze", "--variant", path])["moves"][0]["move"], first_move);
    };
    check(&data("cases/neighbour-map.json"), "tl-centre");
    check(&data("cases/numbered-points.json"), "0-2");
    with_file(dashed.as_bytes(), |path| check(path, "a3-pūtahi"));
}

#[test]
fn rules_that_can_do_nothing_get_a_warning() {
    let warning = |args: &[&str]| finish(command(&[&["perft", "1"], args].concat()), "").stderr;
    with_file(format!("{{{ROW}}}").as_bytes(), |path| {
        assert!(warning(&["--variant", path]).contains("--place"));
        assert_eq!(warning(&["--variant", path, "--start", "x.o x", "--place", "--jump"]), "");
    });
    assert!(warning(&["--variant", "tic-tac-toe", "--jump"]).contains("no stone can jump"));
}

#[test]
fn a_file_with_every_newer_key_opens_whole() {
    let path = data("cases/every-rule.json");
    assert_eq!(text(&["variants", &path]), fs::read_to_string(&path).unwrap());
}

#[test]
fn straights_and_one_value_for_both_sides_are_shorthand() {
    let short = r#"{"points": ["a1", "b1", "c1"], "straights": ["a1-b1-c1"], "mills": ["a1-b1"],
        "hand": 1, "jumping": "Capture", "flying": [2, 0], "max_plies": null}"#;
    let long = format!(
        r#"{{{ROW}, "jumps": [["a1", "b1", "c1"]], "mills": [["a1", "b1"]], "hand": {{"x": 1, "o": 1}},
        "jumping": {{"x": "capture", "o": "capture"}}, "flying": {{"x": 2}}}}"#
    );
    let [short, long] =
        [short, &long].map(|file| ponghauki_formats::variant::parse(file, "").unwrap());
    assert_eq!(short, long);
}
