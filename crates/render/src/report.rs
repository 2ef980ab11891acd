//! Tournaments and exams as a folder of pages that needs no server.

mod boards;
mod dossier;
mod exams;
mod gradebook;
mod player;
mod replay;
mod roster;
mod spreadsheet;

use std::collections::{BTreeMap, HashMap, HashSet};

use maud::{Markup, html};
use ponghauki_formats::file::Kind;
use ponghauki_formats::record::Record;
use ponghauki_formats::text::printable;
use ponghauki_formats::{FileError, counted, listed};
use ponghauki_rules::{Side, Variant};
use ponghauki_standings::{ExamResults, Ranked, Ranking, Review, Standings, Submitted};

use crate::{page, presentation, standings};
use dossier::Dossier;
pub use roster::Roster;

/// The letters of a player's name that go into the name of its page.
const LONGEST_STEM: usize = 40;
/// The most games and runs that a heading names.
const MOST_NAMED: usize = 5;

/// What is gathered for a report. Its size depends on the players, and not on the number of games.
///
/// ```
/// use ponghauki_standings::Standings;
/// use ponghauki_formats::record::Record;
/// use ponghauki_render::Report;
/// use ponghauki_rules::{Game, Variant};
///
/// let record = Record::new(["Ada".into(), "Bo".into()], Game::new(&Variant::classic()));
/// let (mut report, mut standings) = (Report::default(), Standings::default());
/// report.add_game("round-1", 1, &record, None);
/// standings.add(&record, None);
/// let mut names = Vec::new();
/// report.write(&standings, |name, _text| Ok::<_, ponghauki_formats::FileError>(names.push(name.to_owned()))).unwrap();
/// assert_eq!(names, ["index.html", "standings.csv", "player-ada.html", "player-bo.html"]);
/// ```
#[derive(Debug, Default)]
pub struct Report {
    /// The class, to be written back with the marks.
    pub roster: Option<Roster>,
    runs: Vec<String>,
    /// The rules of the games and exams, which the rest refers to by their place here.
    variants: Vec<Variant>,
    players: BTreeMap<String, Dossier>,
    exams: Vec<Exam>,
    warnings: Vec<String>,
}

#[derive(Debug)]
struct Exam {
    name: String,
    variant: usize,
    results: ExamResults,
}

/// A report with its standings, ready to be written.
struct Pages<'a> {
    report: &'a Report,
    standings: &'a Standings,
    ranking: &'a Ranking<'a>,
    ranked: HashMap<&'a str, &'a Ranked<'a>>,
    files: HashMap<&'a str, String>,
}

impl Report {
    /// The first page.
    pub const INDEX: &str = "index.html";
    /// The spreadsheet.
    pub const SPREADSHEET: &str = "standings.csv";
    /// The roster with the marks.
    pub const GRADEBOOK: &str = "gradebook.csv";
    /// What any of its pages may replace.
    pub const PAGE: Kind = Kind {
        name: "page",
        start: "<!DOCTYPE html>",
        mark: r#"name="generator" content="ponghauki""#,
    };
    /// What its first page may replace.
    pub const INDEX_PAGE: Kind =
        Kind { name: "report", mark: r#"<header class="report-index">"#, ..Self::PAGE };

    /// Notes game `number` of the run with this name, with its review if there is a table.
    pub fn add_game(&mut self, run: &str, number: u64, record: &Record, review: Option<&Review>) {
        let variant = self.enter(record.game.variant());
        let run = self.runs.iter().position(|known| known == run).unwrap_or_else(|| {
            self.runs.push(run.to_owned());
            self.runs.len() - 1
        });
        for side in Side::BOTH {
            let source = dossier::Source { run, number, variant };
            let dossier = self.players.entry(record.players[side].clone()).or_default();
            dossier.add(source, side, record, review);
        }
    }

    /// Adds an exam under this name, with its [sittings joined](ponghauki_standings::join_sittings).
    pub fn add_exam(&mut self, name: &str, results: ExamResults) {
        for paper in &results.players {
            let dossier = self.players.entry(paper.name.clone()).or_default();
            dossier.submitted.extend(paper.submitted.clone());
        }
        let variant = self.enter(&results.variant);
        self.exams.push(Exam { name: name.to_owned(), variant, results });
    }

    /// Notes which work played the games of the player with this name.
    pub fn add_submission(&mut self, name: &str, submitted: &Submitted) {
        self.players.entry(name.to_owned()).or_default().submitted.push(submitted.clone());
    }

    /// What the teacher alone must know: whose marks come from different work, and who is missing
    /// from the roster or from the results.
    ///
    /// # Errors
    /// If the roster has no column that names the players, or a row of it fits two.
    pub fn private_warnings(&self) -> Result<Vec<String>, FileError> {
        let changed = self.players.iter().filter(|(_, it)| it.submissions().len() > 1);
        let changed = changed
            .map(|(name, _)| format!("the results of {name} come from different submissions"));
        let matched = self.roster.as_ref().map(|it| self.matching(it)).transpose()?;
        Ok(changed.chain(matched.into_iter().flat_map(|it| it.warnings)).collect())
    }

    /// The exams with their names, each with all of its sittings.
    pub fn exams(&self) -> impl Iterator<Item = (&str, &ExamResults)> {
        self.exams.iter().map(|exam| (&*exam.name, &exam.results))
    }

    /// Adds a sentence that every page shows at its top, such as that a shard is missing.
    pub fn add_warning(&mut self, warning: &str) {
        self.warnings.push(warning.to_owned());
    }

    /// Hands `save` the name and content of each file: the index, the spreadsheet, the gradebook if
    /// there is a roster, and a page for each player that needs no other file. `standings` are those
    /// of the games added.
    ///
    /// # Errors
    /// The first of `save`, and those of [`Report::private_warnings`].
    pub fn write<E: From<FileError>>(
        &self,
        standings: &Standings,
        mut save: impl FnMut(&str, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let ranking = &standings.ranking();
        let ranked = ranking.players.iter().map(|it| (&*it.standing.name, it)).collect();
        let pages = Pages { report: self, standings, ranking, ranked, files: self.file_names() };
        let mut sheets = vec![(Self::SPREADSHEET, pages.spreadsheet())];
        if let Some(roster) = &self.roster {
            sheets.push((Self::GRADEBOOK, pages.gradebook(roster, &self.matching(roster)?)));
        }
        let checksums =
            sheets.iter().map(|(_, sheet)| checksum(sheet)).collect::<Vec<_>>().join(" ");
        save(Self::INDEX, pages.index(&checksums, &self.private_warnings()?).as_bytes())?;
        sheets.iter().try_for_each(|(name, sheet)| save(name, sheet))?;
        let mut players = self.players.iter();
        players.try_for_each(|(name, dossier)| {
            save(&pages.files[&**name], pages.player(name, dossier).as_bytes())
        })
    }

    /// Whether `sheet` is, byte for byte, one that was written together with this `index`.
    pub fn has_written(index: &str, sheet: &[u8]) -> bool {
        index.contains(&checksum(sheet))
    }

    fn enter(&mut self, variant: &Variant) -> usize {
        self.variants.iter().rposition(|known| known.plays_like(variant)).unwrap_or_else(|| {
            self.variants.push(variant.clone());
            self.variants.len() - 1
        })
    }

    /// Names that are safe and distinct on any system, also one that ignores case.
    fn file_names(&self) -> HashMap<&str, String> {
        let mut taken = HashSet::new();
        let file = |name: &str| {
            let words =
                name.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
            let stem =
                ["player"].into_iter().chain(words).collect::<Vec<_>>().join("-").to_lowercase();
            stem.chars().take(LONGEST_STEM).collect::<String>()
        };
        let mut distinct = |stem: String| {
            let numbered = (2..).map(|number| format!("{stem}_{number}"));
            let mut candidates = [stem.clone()].into_iter().chain(numbered);
            candidates.find(|candidate| taken.insert(candidate.to_uppercase())).unwrap_or_default()
        };
        self.players.keys().map(|name| (&**name, distinct(file(name)) + ".html")).collect()
    }

    fn title(&self) -> String {
        some_of(self.variants.iter().map(presentation::title).collect())
    }
}

fn checksum(sheet: &[u8]) -> String {
    format!("crc32-{:08x}", crc32fast::hash(sheet))
}

fn warnings(all: &[String]) -> Markup {
    html! { @if !all.is_empty() { ul.warnings { @for warning in all { li { (printable(warning)) } } } } }
}

impl Pages<'_> {
    fn index(&self, checksums: &str, private_warnings: &[String]) -> String {
        let (report, games) = (self.report, self.standings.games());
        let link = |name: &str| html! { a href=[self.files.get(name)] { (standings::name(name)) } };
        let main = html! {
            header.report-index {
                h1 data-sheets=(checksums) { (report.title()) }
                p.note {
                    (counted(report.players.len() as u64, "player"))
                    @if games > 0 { ", and " (counted(games, "game")) " from " (some_of(report.runs.clone())) }
                    ". Each name leads to that player's page."
                }
                (warnings(&report.warnings))
                (warnings(private_warnings))
            }
            @if games > 0 { (standings::sections(self.standings, self.ranking, &link)) }
            @for exam in &report.exams { (exam.marks(&link)) }
        };
        page::page(&format!("{}: results", report.title()), &[page::STANDINGS, page::REPORT], &main)
    }
}

fn some_of(mut names: Vec<String>) -> String {
    let more = names.drain(MOST_NAMED.min(names.len())..).count() as u64;
    names.extend((more > 0).then(|| counted(more, "other")));
    printable(&listed(names.into_iter(), "and"))
}
