//! The standings and the exams' marks for a spreadsheet.

use csv::Writer;
use ponghauki_formats::text::printable;
use ponghauki_standings::{Ranked, Submitted};

use super::Pages;
use super::dossier::Dossier;

const FIGURES: [&str; 13] = [
    "games",
    "wins",
    "draws",
    "losses",
    "points",
    "score",
    "rating",
    "rating_low",
    "rating_high",
    "forfeits",
    "blunders",
    "chances",
    "blunder_rate",
];
const LAST: [&str; 7] =
    ["median_ms", "worst_ms", "total_ms", "processor_ms", "program", "sha256", "page"];
/// A spreadsheet keeps this many digits of a number.
const EXACT_DIGITS: usize = 15;

impl Pages<'_> {
    /// The ranked players first, then those that only sat an exam.
    pub(super) fn spreadsheet(&self) -> Vec<u8> {
        let exams = &self.report.exams;
        let marks = exams.iter().flat_map(|exam| {
            ["correct", "asked", "low", "high"]
                .map(|it| as_text(&format!("exam {} {it}", exam.name)))
        });
        let headings = ["rank", "name"].into_iter().chain(FIGURES).map(str::to_owned);
        let mut rows =
            vec![headings.chain(marks).chain(LAST.map(str::to_owned)).collect::<Vec<_>>()];

        let unranked =
            self.report.players.keys().filter(|name| !self.ranked.contains_key(name.as_str()));
        for name in self.ranking.players.iter().map(|it| &it.standing.name).chain(unranked) {
            let ranked = self.ranked.get(name.as_str());
            let mut row = vec![or_blank(ranked.map(|it| it.rank)), as_text(name)];
            row.extend(ranked.map(|it| figures(it)).unwrap_or_default());
            for paper in exams.iter().map(|exam| exam.paper_of(name)) {
                row.extend(
                    [paper.map(|it| it.correct()), paper.map(|it| it.asked())].map(or_blank),
                );
                row.extend([0, 1].map(|end| {
                    or_blank(paper.map(|it| format!("{:.4}", it.mark_interval()[end])))
                }));
            }
            let of_paper = || Some(exams.iter().find_map(|exam| exam.paper_of(name))?.timing());
            let timing =
                ranked.map(|it| it.standing.time.clone()).or_else(of_paper).unwrap_or_default();
            row.extend(timing.milliseconds().map(or_blank));
            let submissions =
                self.report.players.get(name).map(Dossier::submissions).unwrap_or_default();
            let joined = |part: fn(&Submitted) -> String| {
                as_text(&submissions.iter().map(|it| part(it)).collect::<Vec<_>>().join(" and "))
            };
            row.extend([joined(ToString::to_string), joined(|it| it.sha256.clone())]);
            row.push(or_blank(self.files.get(name.as_str())));
            rows.push(row);
        }

        // Without the byte-order mark, Excel would not take the file for UTF-8.
        let mut file = "\u{feff}".as_bytes().to_vec();
        let mut writer = Writer::from_writer(&mut file);
        rows.iter()
            .for_each(|row| writer.write_record(row).expect("all rows have the same columns"));
        drop(writer);
        file
    }
}

fn figures(
    Ranked { standing, tally, rating, rating_interval: [low, high], .. }: &Ranked,
) -> [String; 13] {
    let (accuracy, share) = (standing.accuracy, |share: f64| format!("{share:.4}"));
    [
        tally.games().to_string(),
        tally.wins.to_string(),
        tally.draws.to_string(),
        tally.losses.to_string(),
        tally.points().to_string(),
        share(tally.score()),
        format!("{rating:.1}"),
        format!("{low:.1}"),
        format!("{high:.1}"),
        standing.forfeits.values().sum::<u64>().to_string(),
        or_blank(accuracy.map(|it| it.blunders)),
        or_blank(accuracy.map(|it| it.chances)),
        or_blank(accuracy.and_then(|it| it.blunder_rate()).map(share)),
    ]
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Puts an apostrophe before what a spreadsheet would run as a formula, or change as a number or
/// a date. Where the semicolon separates columns, a cell may also begin after one.
pub(super) fn as_text(name: &str) -> String {
    let guarded = |part: &str| {
        let start = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        let is_numeric = start.contains(|letter: char| letter.is_ascii_digit())
            && !start.contains(|letter: char| letter.is_alphabetic() && !"eE".contains(letter))
            && !start.starts_with(char::is_alphabetic);
        let stays =
            part.len() <= EXACT_DIGITS && part.parse().is_ok_and(|it: u64| it.to_string() == part);
        format!("{}{part}", if is_formula || is_numeric && !stays { "'" } else { "" })
    };
    printable(name).split(';').map(guarded).collect::<Vec<_>>().join(";")
}
