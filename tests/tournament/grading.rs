//! From each course platform's download to its gradebook, by the commands of the teacher's guide.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use super::submissions::{shell_bot, zipped};
use super::{Desk, PATIENT, assert_holds};
use crate::support::{self, BINARY, repository};

type Row = HashMap<String, String>;

/// Ada's bot works, Bo's zip holds none, and Cy is in no roster. Di is, and handed in nothing.
struct Platform {
    files: [&'static str; 3],
    metadata: Option<(&'static str, &'static str)>,
    roster: &'static str,
    ada: &'static str,
}

const CANVAS: Platform = Platform {
    files: ["lovelaceada_101_9001_bot-2.sh", "bo_LATE_102_9002_my_work.zip", "cy_103_9003_bot.sh"],
    metadata: None,
    roster: "Student,ID,SIS User ID,SIS Login ID,Section,Bots (77)\n    Points Possible,,,,,10.00\n\
             \"Lovelace, Ada\",101,007,ada,A,\n=Bo(),102,101,bo,A,\nDí,104,009,di,A,\n",
    ada: "lovelaceada (101)",
};

const MOODLE: Platform = Platform {
    files: [
        "Ada Lovelace_101_assignsubmission_file/bot.sh",
        "Bo_102_assignsubmission_file_work.zip",
        "Cy_103_assignsubmission_file_/bot.sh",
    ],
    metadata: None,
    roster: "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback comments\"\n\
             \"Participant 101\",Ada Lovelace,Submitted,,12.00,\n\
             \"Participant 102\",Bo,Submitted,,12.00,\n\"Participant 104\",Dí,,,12.00,\n",
    ada: "Ada Lovelace (101)",
};

const GRADESCOPE: Platform = Platform {
    files: [
        "assignment_5_export/submission_1/bot.sh",
        "assignment_5_export/submission_2/work.zip",
        "assignment_5_export/submission_3/bot.sh",
    ],
    metadata: Some((
        "assignment_5_export/submission_metadata.yml",
        "---\nsubmission_1:\n  :submitters:\n  - :name: Ada Lovelace\n    :sid: '0101'\n    :email: ada@example.org\n  \
         :created_at: 2024-02-29 10:00:00.000000000 Z\n\
         submission_2:\n  :submitters:\n  - :name: Bo\n    :sid:\n    :email: bo@example.org\n\
         submission_3:\n  :submitters:\n  - :name: Cy\n    :sid: 103\n",
    )),
    roster: "First Name,Last Name,SID,Email,Total Score\nAda,Lovelace,101,ada@example.org,\n\
             Bo,B,,bo@example.org,\nDí,D,104,di@example.org,\n",
    ada: "Ada Lovelace (0101)",
};

const CLASSROOM: Platform = Platform {
    files: [
        "hw-1-submissions/hw-1-ada-l/src/bot.sh",
        "hw-1-submissions/hw-1-bo/work.zip",
        "hw-1-submissions/hw-1-Cy/bot.sh",
    ],
    metadata: Some(("hw-1-submissions/hw-1-bo/.git/hooks/bot.sh", "")),
    roster: "assignment_name,github_username,roster_identifier,student_repository_name\n\
             hw 1,Ada-L,Ada,hw-1-ada-l\nhw 1,bo,Bo,hw-1-bo\nhw 1,di,Dí,hw-1-di\n",
    ada: "ada-l",
};

impl Platform {
    fn download(&self) -> Desk {
        let contents = [shell_bot().into(), zipped(&[("essay.pdf", "")]), shell_bot().into()];
        let mut files: Vec<(&str, Vec<u8>)> = self.files.into_iter().zip(contents).collect();
        files.extend(self.metadata.map(|(name, text)| (name, text.into())));
        let desk = Desk::new();
        desk.write("submissions.zip", zipped(&files));
        desk.write("grades.csv", self.roster);
        desk
    }
}

/// Runs each line of a block of the guide, with fewer games and with deadlines that a busy machine can keep.
fn follow(block: usize, desk: &Desk, flags: &str) -> String {
    let guide = fs::read_to_string(repository().join("docs/teachers.md")).unwrap();
    let script = guide.split("```").filter_map(|it| it.strip_prefix("bash\n")).nth(block).unwrap();
    assert!(script.lines().count() <= 3, "it takes three steps at most");
    let search_path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
    let script =
        script.replace("--games 96", "--games 4").replace("--positions 200", "--positions 14");
    let mut shell = Command::new("sh");
    shell.args([
        "-ec",
        &script.replace("--submissions", &format!("{PATIENT} {flags} --submissions")),
    ]);
    shell.current_dir(desk.path("")).env("PATH", &search_path);
    let run = support::finish(shell, "");
    assert_eq!(run.status, Some(0), "{script}\n{run:?}");
    run.stderr
}

fn students(file: &[u8], delimiter: u8) -> Vec<Row> {
    let text = String::from_utf8_lossy(file);
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(text.as_bytes());
    let rows: Vec<Row> = reader.deserialize().map(Result::unwrap).collect();
    rows[rows.len() - 3..].to_vec()
}

fn grade(platform: &Platform, flags: &str) -> (Desk, Vec<Row>) {
    let desk = platform.download();
    let warnings = follow(0, &desk, flags);
    assert_eq!(warnings.matches("has no submission").count(), 1, "{warnings}");
    assert_eq!(warnings.matches("with no student").count(), 1, "{warnings}");
    let exam: serde_json::Value = serde_json::from_str(&desk.read("exam-1/exam.json")).unwrap();
    let mut papers = exam["players"].as_array().unwrap().iter();
    let correct =
        papers.find(|it| it["name"] == platform.ada).unwrap()["correct"].as_f64().unwrap();
    let rows = students(desk.read("report-1/gradebook.csv").as_bytes(), b',');
    let column = |heading: &str| [0, 1, 2].map(|row| rows[row][heading].as_str());
    assert_eq!(column("exam exam-1"), [&format!("{:.2}", 100.0 * correct / 12.0), "0.00", "0.00"]);
    assert_eq!(column("games score")[1..], ["0.00"; 2]);
    assert_holds(column("note")[1], &["no program", "essay.pdf"]);
    assert_eq!(column("note")[2], "No submission.");
    if rows[0].contains_key("Grade") {
        assert_eq!(column("Grade"), [&format!("{correct:.2}"), "0.00", "0.00"]);
        assert_eq!(column("Feedback comments"), column("note"));
    }
    (desk, rows)
}

#[test]
fn each_platform_s_download_becomes_its_gradebook() {
    for platform in [MOODLE, GRADESCOPE, CLASSROOM] {
        grade(&platform, "--no-sandbox");
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn the_guide_leads_through_late_work_and_a_second_assignment() {
    let (desk, _) = grade(&CANVAS, "");
    let files =
        [CANVAS.files[0], "bo_LATE_102_9005_bot.sh", CANVAS.files[2], "di_LATE_104_9006_bot.sh"];
    desk.write("submissions.zip", zipped(&files.map(|name| (name, shell_bot()))));
    desk.write("late.zip", zipped(&[(files[1], shell_bot()), (files[3], shell_bot())]));
    for (block, folder) in [(2, "report-1"), (3, "report-2")] {
        follow(block, &desk, "");
        let rows = students(desk.read(&format!("{folder}/gradebook.csv")).as_bytes(), b',');
        // A bot that guesses can earn its zero, but each has run.
        let is_earned =
            |note: &str| note.contains("lost all") || note.contains("every answer was wrong");
        assert!(rows.iter().all(|it| it["note"].is_empty() || is_earned(&it["note"])), "{rows:?}");
    }
}

#[test]
fn a_roster_gives_the_same_marks_however_a_spreadsheet_saved_it() {
    let (desk, rows) = grade(&CANVAS, "--no-sandbox");
    let own = [&rows[0]["SIS User ID"], &rows[1]["Student"], &rows[2]["Student"]];
    assert_eq!(own, ["007", "'=Bo()", "Dí"]);
    assert_holds(
        &desk.read("report-1/gradebook.csv"),
        &["    Points Possible,,,,,10.00,100.00,100.00,\n"],
    );
    let with = |delimiter: &str| CANVAS.roster.replace(',', delimiter);
    let utf16 =
        format!("\u{feff}{}", with("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = format!("sep=;\r\n{}", with(";").replace('\n', "\r\n"))
        .chars()
        .map(|it| it as u8)
        .collect();
    let titled = format!("Spring,,,,,\n,,,,,\n{}", CANVAS.roster).into_bytes();
    let earlier = desk.read("report-1/gradebook.csv").into_bytes();
    for (roster, delimiter) in [(utf16, b'\t'), (latin1, b';'), (titled, b','), (earlier, b',')] {
        desk.write("saved.csv", roster);
        desk.succeed("report exam-1 round-1 --roster saved.csv --out again");
        let written = fs::read(desk.path("again/gradebook.csv")).unwrap();
        assert_eq!(written.contains(&0xed), delimiter == b';', "Dí keeps its encoding");
        for (row, clean) in students(&written, delimiter).iter().zip(&rows) {
            assert_eq!(
                (row.len(), row["exam exam-1"].replace(',', ".")),
                (clean.len(), clean["exam exam-1"].clone())
            );
        }
    }
    for (roster, part) in [
        (&b"Name,ID\nEve,5\n"[..], "no column holds the id"),
        (b"PK\x03\x04\0\0", "save it as CSV"),
        (b"101\n102\n", "no heading"),
    ] {
        desk.write("saved.csv", roster);
        desk.assert_refused("report exam-1 --roster saved.csv --out refused", &[part]);
    }
}
