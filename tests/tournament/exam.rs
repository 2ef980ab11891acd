//! `exam`: its questions, its marks and its file.

use std::collections::{BTreeMap, HashSet};
#[cfg(unix)]
use std::process::Stdio;

use ponghauki_standings::ExamResults;
use serde_json::{Value, json};

use super::{Desk, PATIENT, assert_holds, quoted};
use crate::support::{BINARY, data};

fn list<'a>(value: &'a Value, key: &str) -> &'a [Value] {
    value[key].as_array().unwrap()
}

#[test]
fn questions_differ_have_a_wrong_move_and_agree_with_analyze() {
    let desk = Desk::new();
    for rules in
        ["", "--variant achi", "--variant mu-torere", "--variant achi --capture --fewest 3"]
    {
        let exam = desk.json(&format!("exam --engine level:perfect --positions 10 {rules}"));
        assert_eq!([&exam["players"][0]["asked"], &exam["players"][0]["correct"]], [10, 10]);
        let positions = list(&exam, "questions").iter().map(|it| it["position"].as_str().unwrap());
        assert_eq!(positions.collect::<HashSet<_>>().len(), 10);
        for question in list(&exam, "questions") {
            let analysis =
                desk.json(&format!("analyze --position {} {rules}", question["position"]));
            let keeps =
                list(&analysis, "moves").iter().filter(|it| it["value"] == analysis["value"]);
            let keeps: HashSet<_> = keeps.map(|it| &it["move"]).collect();
            assert_eq!(keeps, list(question, "right").iter().collect(), "{rules}: {question}");
            assert!(keeps.len() < list(&analysis, "moves").len(), "{rules}: {question}");
        }
    }
}

#[test]
fn a_search_answers_every_question_within_its_depth_and_depths_are_spread() {
    let exam = Desk::new()
        .json("exam --engine level:hard --depth 4 --variant mu-torere --positions 40 --seed 1");
    let mut bands = BTreeMap::<_, u32>::new();
    for (question, answer) in
        list(&exam, "questions").iter().zip(list(&exam["players"][0], "answers"))
    {
        let depth = question["depth"].as_u64().unwrap();
        assert!(depth > 4 || answer["correct"] == true, "{question}: {answer}");
        *bands.entry(depth.min(7)).or_default() += 1;
    }
    assert!(
        bands.len() >= 5 && bands.values().all(|&count| count == 40 / bands.len() as u32),
        "{bands:?}"
    );
}

#[test]
#[ignore = "searches for a minute"]
fn slow_on_teeko_the_marks_rise_with_every_ply_of_search() {
    let desk = Desk::new();
    let first = desk
        .json("exam --variant teeko --engine level:random --positions 140 --seed 1 --out first");
    assert!(first["players"][0]["correct"].as_u64() < Some(35));
    let mut marks = Vec::new();
    for depth in 1..=6 {
        // Without its limits, the file gives only the questions.
        let mut questions = first.clone();
        questions["limits"] = json!(null);
        desk.write("questions/exam.json", questions.to_string());
        let exam =
            desk.json(&format!("exam --same-as questions --engine level:hard --depth {depth}"));
        let (paper, interval) = (&exam["players"][0], list(&exam["players"][0], "interval"));
        let mark = paper["correct"].as_f64().unwrap() / 140.0;
        assert!(interval[0].as_f64() < Some(mark) && Some(mark) < interval[1].as_f64());
        marks.push(mark);
    }
    println!("{marks:?}");
    assert!(marks.array_windows().all(|[less, more]| less + 0.03 < *more), "{marks:?}");
}

#[test]
fn without_a_seed_nobody_can_know_the_questions() {
    let desk = Desk::new();
    let [one, other] =
        [(); 2].map(|()| desk.json("exam --variant achi --engine level:random --positions 20"));
    assert!(one["seed"] != other["seed"] && one["questions"] != other["questions"]);
    let again = desk.json(&format!(
        "exam --variant achi --engine level:random --positions 20 --seed {}",
        one["seed"]
    ));
    assert_eq!(again["questions"], one["questions"]);
}

#[cfg(unix)]
#[test]
fn the_order_of_the_legal_moves_gives_nothing_away() {
    let (desk, first) = (Desk::new(), super::fixed(&["first"]));
    let mark = |seed| {
        desk.json(&format!("exam --engine {first} --seed {seed} {PATIENT}"))["players"][0]["correct"].as_u64().unwrap()
    };
    let marks: Vec<_> = (1..=8).map(mark).collect();
    assert!((32..=64).contains(&marks.iter().sum::<u64>()) && !marks.contains(&12), "{marks:?}");
}

#[test]
fn a_later_sitting_has_the_same_questions_and_limits_and_its_paper_counts() {
    let desk = Desk::new();
    let sit = |level: &str, flags: &str| {
        desk.write("t.json", json!({"players": [{"name": "di", "command": level}]}).to_string());
        desk.json(&format!("exam t.json {flags}"))
    };
    let first =
        sit("level:random", "--variant achi --positions 30 --movetime 300 --seed 1 --out e");
    let late = sit("level:perfect", "--same-as e --out late");
    for key in ["variant", "questions", "limits"] {
        assert_eq!(first[key], late[key]);
    }
    assert!(
        first["limits"]["movetime"] == 300 && first["sat_at"].as_str() < late["sat_at"].as_str()
    );
    for order in ["e late", "late e"] {
        let exams = &desk.json(&format!("report {order}"))["exams"];
        assert_eq!(
            json!([exams[0]["name"], exams[0]["players"][0]["correct"], exams[1]]),
            json!(["e", 30, null])
        );
    }
    sit("level:perfect", "--variant achi --positions 30 --movetime 1 --seed 1 --out hasty");
    let report = desk.json("report e hasty");
    assert_eq!(report["exams"][0]["players"][0]["correct"], first["players"][0]["correct"]);
    assert_holds(&report["warnings"].to_string(), &["hasty is kept apart from e", "1 ms a move"]);
    for (flags, part) in
        [("--movetime 1", "the limits"), ("--misere", "the rules"), ("--seed 2", "cannot be used")]
    {
        desk.assert_refused(&format!("exam t.json --same-as e {flags}"), &[part]);
    }
}

#[cfg(unix)]
#[test]
fn two_exams_cannot_share_a_folder() {
    let desk = Desk::new();
    let mut first =
        desk.command(&format!("exam --engine {} --out e {PATIENT}", super::faulty("held")));
    let mut first = first.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    super::wait_until("the bot was asked for a move", || desk.path("thinking").exists());
    desk.assert_refused("exam --engine level:easy --out e", &["another run is using it"]);
    desk.write("released", "");
    assert!(crate::support::wait(&mut first).success());
    assert_holds(&desk.read("e/exam.json"), &["held"]);
}

#[test]
fn an_engine_that_searches_for_want_of_a_table_is_named_once() {
    let (desk, engine) = (Desk::new(), quoted(&[BINARY, "--level", "perfect", "--memory", "1"]));
    for command in ["exam --positions 5", "match --engine level:easy --games 4 --concurrency 2"] {
        let run = desk
            .succeed(&format!("{command} --engine {engine} --variant achi --depth 2 {PATIENT}"));
        assert_eq!(
            run.stderr.matches("says: no table, so searching instead").count(),
            1,
            "{run:?}"
        );
    }
}

#[test]
fn an_exam_of_the_first_release_opens_and_can_be_sat_again() {
    let desk = Desk::new();
    desk.write("old/exam.json", std::fs::read(data("exams/released-0.1.0.json")).unwrap());
    desk.succeed("exam --same-as old --engine level:perfect --out new");
    let exams = &desk.json("report new old")["exams"];
    let papers = list(&exams[0], "players").iter().map(|it| json!([it["name"], it["asked"]]));
    assert_eq!(
        papers.collect::<Value>(),
        json!([["level:easy", 4], ["sh -c exit", 4], ["level:perfect", 4]])
    );
}

#[test]
fn marks_depend_on_the_seed_and_not_on_the_class() {
    let desk = Desk::new();
    let exam = |flags: &str| desk.json(&format!("exam --variant achi --positions 30 {flags}"));
    let alone = exam("--engine level:random --seed 1");
    let among = exam(
        "--engine level:easy --engine level:random --engine level:hard --concurrency 2 --seed 1",
    );
    assert_eq!(
        (&alone["questions"], &alone["players"][0]),
        (&among["questions"], &among["players"][1])
    );
    assert!(alone["players"][0]["correct"].as_u64() < Some(30));
    assert_ne!(alone["questions"], exam("--engine level:random --seed 2")["questions"]);
}

#[test]
fn a_small_game_has_few_questions_and_says_so() {
    let run = Desk::new().succeed(&format!("exam --engine {} {PATIENT}", quoted(&[BINARY])));
    assert_holds(&run.stderr, &["only 12 positions"]);
    assert_holds(&run.stdout, &["12   100%  76% to 100%", "8/8  4/4", "would get 6.0 right"]);
}

#[cfg(unix)]
#[test]
fn a_forfeit_costs_one_mark_and_a_bot_that_never_starts_is_given_up_on() {
    let (desk, faults) = (Desk::new(), ["crash-once", "illegal", "dead"]);
    let engines = faults.map(|fault| format!("--engine {}", super::faulty(fault))).join(" ");
    let exam = desk.json(&format!("exam {engines} {PATIENT}"));
    let mark = |it: &Value| json!([it["asked"], it["correct"], it["answers"][0]["reason"]]);
    let marks: Value = list(&exam, "players").iter().map(mark).collect();
    assert_eq!(marks, json!([[12, 11, "crash"], [12, 0, "illegal-move"], [12, 0, "crash"]]));
    assert!(desk.read("starts-dead").lines().count() < 12);
}

#[test]
fn saved_results_read_back_whole_and_are_never_replaced() {
    let desk = Desk::new();
    let line = "exam --engine level:random --variant achi --capture --positions 5 --out marks";
    let printed = desk.json(line);
    assert_eq!(json!(ExamResults::read(&desk.path("marks")).unwrap()), printed);
    desk.assert_refused(line, &["earlier exam"]);
}

#[test]
fn the_first_format_opens_and_damage_is_named() {
    let (desk, file) = (Desk::new(), data("exams/format-1.json"));
    let results = ExamResults::read(file.as_ref()).unwrap();
    let marks: Vec<_> = results.players.iter().map(|it| (it.asked(), it.correct())).collect();
    assert_eq!(marks, [(2, 2), (2, 0)]);
    let text = std::fs::read_to_string(file).unwrap();
    for (from, to, cause) in [
        ("\"format\": 1", "\"format\": 2", "newer ponghauki"),
        ("\"move\": \"a3a1\"", "\"move\": \"a3c3\"", "a3c3 is illegal"),
        ("\"reason\": \"time\", ", "", "neither a move nor a reason"),
    ] {
        desk.write("exam.json", text.replace(from, to));
        assert_holds(&ExamResults::read(&desk.path("")).unwrap_err().to_string(), &[cause]);
    }
}

#[test]
fn an_exam_that_cannot_be_held_is_refused() {
    let desk = Desk::new();
    desk.assert_refused("exam", &["needs a player"]);
    desk.assert_refused("exam --engine level:easy --positions 0", &["1 to 10000 positions"]);
    desk.assert_refused("exam --engine level:easy --max-plies 1", &["no position was found"]);
    desk.assert_refused("exam --engine level:easy --engine ./nowhere", &["there is no program"]);
}
