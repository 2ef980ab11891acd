//! A survey as text and as JSON.

use std::io::{self, Write};

use ponghauki_formats::{counted, grouped};
use ponghauki_lab::Finding;
use ponghauki_lab::json::{CountsJson, ReachableJson, ValueJson};
use ponghauki_rules::Variant;
use serde::Serialize;
use serde_json::json;

use crate::output::{self, or_dash};

/// Its heading, whether it is shown, and its cell for a board.
type Column<'a> = (&'a str, bool, &'a dyn Fn(&Finding) -> String);

/// Over all boards, listed or not.
#[derive(Serialize)]
pub struct Totals {
    boards: usize,
    all_drawn: usize,
    never_drawn: usize,
    /// Those that meet the condition, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matching: Option<usize>,
}

#[derive(Serialize)]
pub struct Report {
    /// Unless they differ between sides or boards.
    stones: Option<usize>,
    pub totals: Totals,
    #[serde(serialize_with = "one_at_a_time")]
    pub boards: Vec<Finding>,
    #[serde(skip)]
    has_sizes: bool,
}

impl Report {
    /// With the totals of `all`, which are not none, and no board listed yet.
    pub fn over(all: &[Finding]) -> Self {
        let count = |test: fn(&&Finding) -> bool| all.iter().filter(test).count();
        let totals = Totals {
            boards: all.len(),
            all_drawn: count(|it| it.reachable.draw == it.reachable.total()),
            never_drawn: count(|it| it.reachable.draw == 0),
            matching: None,
        };
        let stones =
            Some(all[0].stones[0]).filter(|&stones| all.iter().all(|it| it.stones == [stones; 2]));
        let has_sizes = all.iter().any(|it| it.board.points() != all[0].board.points());
        Self { stones, totals, boards: Vec::new(), has_sizes }
    }

    /// `games` are those to draw, in the order of the boards.
    pub fn describe(&self, out: &mut dyn Write, games: &[Variant]) -> io::Result<()> {
        if !self.boards.is_empty() {
            writeln!(out, "{}", output::columns(&self.rows(), 1))?;
        }
        for (number, game) in (1..).zip(games) {
            let start = game.position_text(game.start());
            let board = output::board(game, game.start());
            writeln!(out, "{number}. {}, from {start}\n\n{board}", game.name())?;
        }
        if self.boards.iter().any(|it| it.reachable != it.positions) {
            let from =
                if self.boards[0].start.is_some() { "the empty board" } else { "any set-up" };
            writeln!(out, "The counts cover all that play can reach from {from}.")?;
        }
        let Totals { boards, all_drawn, never_drawn, matching } = self.totals;
        let [all, never] = [all_drawn, never_drawn].map(|it| grouped(it as u64));
        let surveyed = match self.stones.map(|stones| counted(stones as u64, "stone")) {
            Some(stones) => format!("{} with {stones} a side", counted(boards as u64, "board")),
            None => counted(boards as u64, "game"),
        };
        write!(out, "{surveyed}: {all} all drawn, {never} with no draw.")?;
        match matching {
            Some(count) => writeln!(out, " The condition holds for {}.", grouped(count as u64)),
            None => writeln!(out),
        }
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let columns: [Column; _] = [
            ("Board (graph6)", true, &|it| it.board.to_string()),
            ("Points", self.has_sizes, &|it| it.board.points().to_string()),
            ("Stones", self.stones.is_none(), &|it| format!("{} v {}", it.stones[0], it.stones[1])),
            ("Edges", true, &|it| it.board.edges().count().to_string()),
            ("Won", true, &|it| grouped(it.reachable.win)),
            ("Lost", true, &|it| grouped(it.reachable.loss)),
            ("Drawn", true, &|it| grouped(it.reachable.draw)),
            ("Longest win", true, &|it| or_dash(it.reachable.longest_win)),
            ("Traps", self.boards[0].traps.is_some(), &|it| or_dash(it.traps.map(grouped))),
            ("Start", self.boards[0].start.is_some(), &|it| or_dash(it.start)),
        ];
        let shown = || columns.iter().filter(|column| column.1);
        let rows =
            self.boards.iter().map(|finding| shown().map(|(.., cell)| cell(finding)).collect());
        [shown().map(|&(head, ..)| head.to_owned()).collect()].into_iter().chain(rows).collect()
    }
}

/// A tree of all boards' JSON would take many times the memory of the survey.
fn one_at_a_time<S: serde::Serializer>(findings: &[Finding], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(findings.iter().map(
        |Finding { board, stones, positions, reachable, traps, start, .. }| {
            json!({
                "graph6": board.to_string(),
                "points": board.points(),
                "edges": board.edges().count(),
                "stones": stones[0],
                "o_stones": stones[1],
                "reachable": ReachableJson::from(*reachable),
                "positions": CountsJson::from(*positions),
                "longest_win": reachable.longest_win,
                "traps": traps,
                "start": start.map(ValueJson::from),
            })
        },
    ))
}
