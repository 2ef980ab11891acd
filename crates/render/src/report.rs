//! Tournaments and exams as a folder of pages that needs no server.

mod boards;
mod dossier;
mod exams;
mod gradebook;
mod player;
mod replay;

use std::collections::{BTreeMap, HashMap, HashSet};

use maud::{Markup, html};
use ponghauki_formats::record::Record;
use ponghauki_formats::text::printable;
use ponghauki_formats::{counted, listed};
use ponghauki_rules::{Side, Variant};
use ponghauki_standings::{ExamResults, Ranked, Ranking, Review, Standings};

use crate::{page, presentation, standings};
use dossier::Dossier;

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
/// report.write(&standings, |name, _text| Ok::<_, ()>(names.push(name.to_owned()))).unwrap();
/// assert_eq!(names, ["index.html", "standings.csv", "player-ada.html", "player-bo.html"]);
/// ```
#[derive(Debug, Default)]
pub struct Report {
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
    pub const GRADEBOOK: &str = "standings.csv";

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

    /// Adds an exam under this name. One with the questions of an earlier exam is a later sitting of
    /// that, and its papers replace those of the same players.
    pub fn add_exam(&mut self, name: &str, results: ExamResults) {
        for paper in &results.players {
            self.players.entry(paper.name.clone()).or_default();
        }
        let variant = self.enter(&results.variant);
        let is_same = |exam: &&mut Exam| {
            exam.variant == variant && exam.results.questions == results.questions
        };
        if let Some(Exam { results: earlier, .. }) = self.exams.iter_mut().find(is_same) {
            earlier.players.retain(|paper| results.players.iter().all(|it| it.name != paper.name));
            earlier.players.extend(results.players);
        } else {
            self.exams.push(Exam { name: name.to_owned(), variant, results });
        }
    }

    /// The exams with their names, each with all of its sittings.
    pub fn exams(&self) -> impl Iterator<Item = (&str, &ExamResults)> {
        self.exams.iter().map(|exam| (&*exam.name, &exam.results))
    }

    /// Adds a sentence that every page shows at its top, such as that a shard is missing.
    pub fn add_warning(&mut self, warning: &str) {
        self.warnings.push(warning.to_owned());
    }

    /// Hands `save` the name and text of each file: the index, the spreadsheet, and a page for each
    /// player that needs no other file. `standings` are those of the games added.
    ///
    /// # Errors
    /// The first of `save`.
    pub fn write<E>(
        &self,
        standings: &Standings,
        mut save: impl FnMut(&str, &str) -> Result<(), E>,
    ) -> Result<(), E> {
        let ranking = &standings.ranking();
        let ranked = ranking.players.iter().map(|it| (&*it.standing.name, it)).collect();
        let pages = Pages { report: self, standings, ranking, ranked, files: self.file_names() };
        save(Self::INDEX, &pages.index())?;
        save(Self::GRADEBOOK, &pages.gradebook())?;
        let mut players = self.players.iter();
        players.try_for_each(|(name, dossier)| {
            save(&pages.files[&**name], &pages.player(name, dossier))
        })
    }

    /// Whether `page` is the index of a report, which a newer one may replace.
    pub fn is_index(page: &str) -> bool {
        page.contains("<header class=\"report-index\">")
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

    fn warnings(&self) -> Markup {
        html! {
            @if !self.warnings.is_empty() {
                ul.warnings { @for warning in &self.warnings { li { (printable(warning)) } } }
            }
        }
    }
}

impl Pages<'_> {
    fn index(&self) -> String {
        let (report, games) = (self.report, self.standings.games());
        let link = |name: &str| html! { a href=[self.files.get(name)] { (standings::name(name)) } };
        let main = html! {
            header.report-index {
                h1 { (report.title()) }
                p.note {
                    (counted(report.players.len() as u64, "player"))
                    @if games > 0 { ", and " (counted(games, "game")) " from " (some_of(report.runs.clone())) }
                    ". Each name leads to that player's page."
                }
                (report.warnings())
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
