//! `exam`: its questions, its marks and its file.

use std::collections::{BTreeMap, HashSet};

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
    let exam =
        Desk::new().json("exam --engine level:hard --depth 4 --variant mu-torere --positions 40");
    let mut bands = BTreeMap::<_, u32>::new();
    for (question, answer) in
        list(&exam, "questions").iter().zip(list(&exam["players"][0], "answers"))
    {
        let depth = question["depth"].as_u64().unwrap();
        assert!(depth > 4 || answer["correct"] == true, "{question}: {answer}");
        *bands.entry(depth.next_power_of_two()).or_default() += 1;
    }
    assert!(bands.len() >= 4 && bands.values().all(|count| (8..=10).contains(count)), "{bands:?}");
}

#[test]
fn marks_depend_on_the_seed_and_not_on_the_class() {
    let desk = Desk::new();
    let exam = |flags: &str| desk.json(&format!("exam --variant achi --positions 30 {flags}"));
    let alone = exam("--engine level:random");
    let among =
        exam("--engine level:easy --engine level:random --engine level:hard --concurrency 2");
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
    assert_holds(&run.stdout, &["12   100%", "8/8  4/4", "would get 6.0 right"]);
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
