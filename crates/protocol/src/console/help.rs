//! What a person can type, in the names of the board at hand.

use ponghauki_formats::geometry::links;
use ponghauki_formats::listed;
use ponghauki_rules::{Chains, Move, Variant};

use super::entry;

const COMMANDS: [[&str; 2]; 7] = [
    ["moves", "list the legal moves"],
    ["hint", "name a best move"],
    ["undo", "take back your last move"],
    ["board", "draw the board again"],
    ["resign", "give up, and see where the game was lost"],
    ["new", "start again"],
    ["quit", "leave; so does Ctrl-D"],
];

pub(super) fn entries(variant: &Variant) -> String {
    let first =
        variant.moves(variant.start()).filter_map(|it| Some([it.from()?, it.target()?])).min();
    let slide = first.or_else(|| links(variant).first().map(|link| link.ends));
    let mut rows = Vec::new();
    if let Some([from, to]) = slide {
        let [a, b] = [from, to].map(|point| variant.point_name(point));
        let verb = if variant.jumps().is_empty() { "slide" } else { "slide or jump" };
        let typed = format!("{}, {a} {b}", variant.move_text(Move::slide(from, to)));
        rows.push([typed, format!("{verb} the stone on {a} to {b}")]);
    }
    if let Some(point) = slide.map(|ends| ends[1]).or(variant.points().iter().next()) {
        let name = variant.point_name(point);
        let meaning = format!("place a stone on {name}, or make the only move from or to {name}");
        rows.push([name.to_owned(), meaning]);
    }
    let mark = if variant.has_square_names() { "x" } else { ":" };
    if !variant.mills().is_empty() {
        rows.push([
            format!("MOVE{mark}POINT"),
            "close a mill, and remove the stone on POINT".into(),
        ]);
    }
    if variant.chains() != Chains::Never {
        rows.push([
            "FROM TO TO".into(),
            "capture in a chain: name every point that you land on".into(),
        ]);
    }
    rows.extend(variant.can_pass().then(|| ["pass", "move no stone"].map(str::to_owned)));
    rows.extend(COMMANDS.map(|row| row.map(str::to_owned)));
    let width = rows.iter().map(|[typed, _]| typed.chars().count()).max().unwrap_or(0);
    let lines = rows.iter().map(|[typed, meaning]| format!("{typed:width$}   {meaning}"));
    lines.chain(on_shared_names(variant)).collect::<Vec<_>>().join("\n")
}

/// How to get at a command whose word is also a point's name, if there is one.
pub(super) fn on_shared_names(variant: &Variant) -> Option<String> {
    let shared: Vec<_> = entry::words().filter(|word| variant.point(word).is_some()).collect();
    let commands = listed(shared.iter().map(|word| format!("/{word}")), "or");
    (!shared.is_empty()).then(|| format!("Where a point has a command's name, type {commands}."))
}
