//! The roster with the marks: finding each row's player, and saying why a mark is zero.

use std::collections::{HashMap, HashSet};

use ponghauki_formats::{Fault, FileError, counted, listed};

use super::roster::{Roster, Row, cell};
use super::spreadsheet::as_text;
use super::{Pages, Report};

/// The headings of the platforms' columns of ids: Canvas, Moodle, Gradescope and GitHub Classroom.
const ID_HEADINGS: [&str; 4] = ["ID", "Identifier", "SID", "github_username"];
const NAME_HEADINGS: [&str; 8] = [
    "student",
    "name",
    "full name",
    "first name",
    "last name",
    "firstname",
    "lastname",
    "roster_identifier",
];
/// Canvas has a row for the most that each column can give.
const MAXIMA_ROW: &str = "Points Possible";
/// The columns of Moodle's grading worksheet, which takes no new ones.
const WORKSHEET: [&str; 3] = ["Grade", "Maximum Grade", "Feedback comments"];

pub(super) struct Matching<'a> {
    /// The row of the headings.
    headings: usize,
    /// The rows of students, each with its player if it has one.
    students: HashMap<usize, Option<&'a str>>,
    pub warnings: Vec<String>,
}

/// An id, whatever a spreadsheet or Moodle has made of it: `007`, `'7`, `7.0` or `Participant 7`.
fn key(id: &str) -> String {
    let id = id.trim().trim_start_matches(['\'', '=']).trim_matches('"').to_lowercase();
    let number = id.strip_prefix("participant").unwrap_or(&id).trim();
    let number = number.strip_suffix(".0").unwrap_or(number);
    number.parse::<u128>().map_or(id.clone(), |number| number.to_string())
}

impl Report {
    /// Matches by the column in which most players are found.
    pub(super) fn matching(&self, roster: &Roster) -> Result<Matching<'_>, FileError> {
        let (rows, refusal) = (&roster.rows, |why: String| Fault::new(why).in_file(&roster.path));
        let has_submissions = self.players.values().any(|it| !it.submitted.is_empty());
        let is_student = |name: &str| {
            !self.players[name].submitted.is_empty()
                || !has_submissions && !name.starts_with("level:")
        };
        let class: Vec<&str> =
            self.players.keys().map(String::as_str).filter(|it| is_student(it)).collect();
        let mut owners = HashMap::<String, Vec<&str>>::new();
        for &name in &class {
            let ids = self.players[name].submitted.iter().flat_map(|it| &it.ids).map(|it| key(it));
            let keys: HashSet<String> = ids.chain([key(name)]).collect();
            keys.into_iter().for_each(|key| owners.entry(key).or_default().push(name));
        }
        let found = |row: &Row, column| owners.get(&key(&cell(row, column)));
        let rank = |&column: &usize| {
            let players: HashSet<_> = rows.iter().filter_map(|row| found(row, column)).collect();
            let is_of_ids =
                rows.iter().any(|row| ID_HEADINGS.contains(&cell(row, column).as_str()));
            (players.len(), is_of_ids)
        };
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let column = (0..width).rev().max_by_key(rank).unwrap_or(0);
        let Some(first) = rows.iter().position(|row| found(row, column).is_some()) else {
            let examples = listed(class.iter().take(3), "or");
            return Err(refusal(format!(
                "no column holds the id of any player, such as {examples}; export the roster of this assignment"
            )));
        };
        // Titles may stand above the headings, and they have fewer cells.
        let filled =
            |at: usize| (0..width).filter(|&column| !cell(&rows[at], column).is_empty()).count();
        let fullest = (0..first).map(filled).max().unwrap_or(0);
        let Some(headings) =
            (0..first).find(|&at| filled(at) == fullest && !cell(&rows[at], column).is_empty())
        else {
            return Err(refusal(
                "its column of ids has no heading; add a row of headings".to_owned(),
            ));
        };
        let (mut students, mut warnings) = (HashMap::new(), Vec::new());
        for (at, row) in rows.iter().enumerate().skip(headings + 1) {
            // Where the id is missing, another of the student's may be there, such as the address.
            let by_address = || {
                (0..width).filter(|&it| cell(row, it).contains('@')).find_map(|it| found(row, it))
            };
            let id = cell(row, column);
            let label = label(row, &rows[headings], &id);
            match found(row, column).or_else(by_address).map(Vec::as_slice) {
                Some([player]) => _ = students.insert(at, Some(*player)),
                Some(players) => {
                    let players = listed(players.iter(), "and");
                    return Err(refusal(format!(
                        "the row of {label} fits both {players}; rename one of them"
                    )));
                }
                None if !id.is_empty() => {
                    students.insert(at, None);
                    warnings.push(format!("{label} has no submission"));
                }
                None if label.is_empty() || cell(row, 0) == MAXIMA_ROW => {}
                None => warnings.push(format!("{label} has no id in the roster, and so no mark")),
            }
        }
        let strays = class.iter().filter(|&&name| !students.values().any(|it| *it == Some(name)));
        warnings.extend(
            strays.map(|name| format!("{name} is a submission with no student in the roster")),
        );
        Ok(Matching { headings, students, warnings })
    }
}

/// A student's name and id, for a warning.
fn label(row: &Row, headings: &Row, id: &str) -> String {
    let is_name =
        |&column: &usize| NAME_HEADINGS.contains(&cell(headings, column).to_lowercase().as_str());
    let name =
        (0..headings.len()).filter(is_name).map(|it| cell(row, it)).collect::<Vec<_>>().join(" ");
    match name.trim() {
        name if name.is_empty() || name == id => id.to_owned(),
        name if id.is_empty() => name.to_owned(),
        name => format!("{name} ({id})"),
    }
}

impl Pages<'_> {
    /// The roster's rows from its headings on, with a column for each mark and one for notes.
    pub(super) fn gradebook(&self, roster: &Roster, matching: &Matching) -> Vec<u8> {
        let mut headings: Vec<_> =
            self.report.exams.iter().map(|it| format!("exam {}", it.name)).collect();
        headings.extend((self.standings.games() > 0).then(|| "games score".to_owned()));
        headings.push("note".to_owned());
        let mut rows = roster.rows[matching.headings..].to_vec();
        rows.iter_mut().flatten().for_each(disarm);
        let find = |heading: &str| {
            (0..rows[0].len()).find(|&it| cell(&rows[0], it).eq_ignore_ascii_case(heading))
        };
        let [grade, maximum, feedback] = WORKSHEET.map(find);
        let mut width = rows.iter().map(Vec::len).max().unwrap_or(0);
        // Marks from an earlier gradebook are replaced, but never a teacher's own notes.
        let is_ours = headings[..headings.len() - 1].iter().any(|it| find(it).is_some());
        let place = |heading: &String| {
            find(heading).filter(|_| is_ours).unwrap_or_else(|| {
                width += 1;
                width - 1
            })
        };
        let columns: Vec<usize> = headings.iter().map(place).collect();
        for (at, row) in (matching.headings..).zip(&mut rows) {
            row.resize(width, Vec::new());
            let cells = match matching.students.get(&at) {
                _ if at == matching.headings => headings.iter().map(|it| as_text(it)).collect(),
                None if cell(row, 0) == MAXIMA_ROW => {
                    vec![roster.number(100.0); headings.len() - 1]
                }
                None => Vec::new(),
                Some(&player) => {
                    let (marks, note) = self.marks(player);
                    let most =
                        maximum.and_then(|it| cell(row, it).replace(',', ".").parse::<f64>().ok());
                    let own = marks
                        .first()
                        .copied()
                        .flatten()
                        .zip(most)
                        .filter(|_| self.report.exams.len() <= 1);
                    for (column, text) in [
                        (grade, own.map(|(mark, most)| roster.number(mark * most))),
                        (feedback, Some(note.clone())),
                    ] {
                        if let Some((column, text)) = column
                            .zip(text)
                            .filter(|it| cell(row, it.0).is_empty() && most.is_some())
                        {
                            row[column] = roster.encode(&text);
                        }
                    }
                    marks
                        .iter()
                        .map(|it| it.map(|mark| roster.number(100.0 * mark)).unwrap_or_default())
                        .chain([note])
                        .collect()
                }
            };
            columns
                .iter()
                .zip(cells)
                .for_each(|(&column, text)| row[column] = roster.encode(&text));
        }
        roster.write(&rows)
    }

    /// A student's share of the points in each exam and then in the games, and why any is zero or missing.
    fn marks(&self, player: Option<&str>) -> (Vec<Option<f64>>, String) {
        let has_games = self.standings.games() > 0;
        let Some(name) = player else {
            return (
                vec![Some(0.0); self.report.exams.len() + usize::from(has_games)],
                "No submission.".to_owned(),
            );
        };
        let (mut marks, mut notes) = (Vec::new(), Vec::new());
        for exam in &self.report.exams {
            let paper = exam.paper_of(name);
            marks.push(paper.map(|it| it.mark()));
            let why = match paper.map(|it| (it.correct(), it.forfeits())) {
                None => "it did not sit this exam.".to_owned(),
                Some((0, forfeits)) if forfeits.is_empty() => "every answer was wrong.".to_owned(),
                Some((_, forfeits)) => forfeits
                    .iter()
                    .map(|(words, first)| format!("it {words} ({})", first.detail))
                    .collect::<Vec<_>>()
                    .join(" Also "),
            };
            notes.extend((!why.is_empty()).then(|| format!("Exam {}: {why}", exam.name)));
        }
        if has_games {
            let ranked = self.ranked.get(name);
            marks.push(ranked.map(|it| it.tally.score()));
            let why = match ranked.map(|it| (it.tally, self.standings.forfeits(it.standing))) {
                None => "it played none.".to_owned(),
                Some((tally, forfeits)) if forfeits.is_empty() && tally.points() == 0.0 => {
                    format!("it lost all {}.", counted(tally.games(), "game"))
                }
                Some((_, forfeits)) => {
                    let cause = |it: &ponghauki_standings::Forfeits| {
                        it.example.map(|first| format!(" ({})", first.detail)).unwrap_or_default()
                    };
                    forfeits
                        .iter()
                        .map(|it| format!("it {}{}", it.words, cause(it)))
                        .collect::<Vec<_>>()
                        .join(" Also ")
                }
            };
            notes.extend((!why.is_empty()).then(|| format!("Games: {why}")));
        }
        (marks, as_text(&notes.join(" ")))
    }
}

/// Puts an apostrophe before a cell that a spreadsheet would run. Ids and numbers must stay as they
/// are for the upload, and so may Canvas's own way of quoting a name.
fn disarm(cell: &mut Vec<u8>) {
    let text = String::from_utf8_lossy(cell).trim().to_owned();
    let is_quoted = text
        .strip_prefix("=\"")
        .and_then(|it| it.strip_suffix('"'))
        .is_some_and(|it| !it.contains('"'));
    let is_harmless = is_quoted || text == "-" || text.replace(',', ".").parse::<f64>().is_ok();
    if text.starts_with(['=', '+', '-', '@']) && !is_harmless {
        cell.insert(0, b'\'');
    }
}
