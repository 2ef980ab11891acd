//! What is said to a bot, and what is made of its words: dialects, options and legal moves.

use serde_json::json;

use super::{Desk, PATIENT, assert_holds, faulty, standing};
use crate::support::BINARY;

/// Offers options of each kind, and plays the last move that it is sent.
const LAST_MOVE_BOT: &str = r#"
while read -r line; do
  case $line in
    ugi)
      echo "option name LegalMoves type check default false"
      echo "option name Book type string default none"
      echo "option name Clear type button"
      echo "id name $GREETING"
      echo ugiok ;;
    isready) echo readyok ;;
    go*) echo "bestmove ${line##* }" ;;
  esac
done"#;

#[test]
fn a_bot_that_speaks_only_uci_plays_on_a_clock() {
    for fault in ["uci-only", "uci-or-exit"] {
        let desk = Desk::new();
        let players = format!("--engine {} --engine level:perfect", faulty(fault));
        let flags = "--games 2 --max-plies 6 --tc 1+1 --out run --log";
        let results = desk.json(&format!("match {players} {flags} {PATIENT}"));
        assert_eq!(standing(&results, "faulty")["draws"], 2, "{fault}: {results}");
        let log = desk.read("run/protocol.log");
        assert_holds(&log, &["< uci\n", "< ucinewgame", "< go wtime 1000 btime 1000 winc 1000"]);
        assert!(!log.contains("< ugi"), "the dialect is found out once: {log}");
    }
}

#[test]
fn a_move_in_the_wrong_form_is_shown() {
    for (fault, shown) in [
        ("same-line", "it wrote \"thinking… bestmove "),
        ("capitals", "it wrote \"BestMove "),
        ("no-line-break", "with no line break"),
    ] {
        let desk = Desk::new();
        let players = format!("--engine {} --engine level:perfect", faulty(fault));
        let flags = "--movetime 10 --margin 3000 --timeout 100000 --startup-timeout 100000";
        let summary = desk.succeed(&format!("match {players} --games 1 {flags}")).stdout;
        assert_holds(&summary, &[shown]);
    }
}

#[test]
fn every_bad_option_gets_one_warning() {
    let desk = Desk::new();
    let options = json!({"Level": "eazy", "Hash": 99999, "Nope": 1, "Seed": "many"});
    let players = json!([{"command": BINARY, "options": options}, {"command": "level:random"}]);
    desk.write("class.json", json!({"players": players}).to_string());
    let warnings =
        desk.succeed(&format!("match class.json --no-sandbox --games 1 {PATIENT}")).stderr;
    for part in ["eazy", "99999", "offers no option Nope", "many"] {
        assert_eq!(warnings.lines().filter(|it| it.contains(part)).count(), 1, "{warnings}");
    }
}

#[test]
fn a_bot_gets_its_variables_empty_values_and_the_legal_moves_that_it_asks_for() {
    let desk = Desk::new();
    desk.write("last.sh", LAST_MOVE_BOT);
    let (options, env) = (json!({"Book": "", "Clear": ""}), json!({"GREETING": "Zoë"}));
    let last = json!({"command": "sh last.sh", "options": options, "env": env});
    desk.write("class.json", json!({"players": [last, {"command": BINARY}]}).to_string());
    let flags = "--games 2 --variant achi --depth 1 --out run --log";
    let run = desk.succeed(&format!("match class.json --no-sandbox {flags} {PATIENT}"));
    assert!(!run.stderr.contains("last.sh"), "{run:?}");
    let records = desk.records("run");
    assert!(
        records.len() == 2 && records.iter().all(|it| it.get("detail").is_none()),
        "{records:?}"
    );
    let log = desk.read("run/protocol.log");
    let sent = ["LegalMoves value true", "Book value <empty>\n", "name Clear\n", "id name Zoë"];
    assert_holds(&log, &sent);
    let asked = log.lines().filter(|line| line.contains("< go"));
    asked.for_each(|it| assert_eq!(it.contains("searchmoves"), it.contains("last.sh"), "{it}"));
    let first = log.lines().find_map(|line| line.split_once("searchmoves")).unwrap().1;
    assert_eq!(first.split_whitespace().count(), 9);
}

#[test]
fn a_windows_path_keeps_its_backslash() {
    let desk = Desk::new();
    desk.write(r"bots\ada.sh", LAST_MOVE_BOT);
    let line = r"match --engine 'sh bots\ada.sh' --engine level:random --games 1";
    assert_eq!(standing(&desk.json(&format!("{line} {PATIENT}")), r"\ada")["forfeits"], json!({}));
}
