//! The boards of one page. What they have in common is drawn once, and used many times.

use std::collections::{BTreeMap, HashMap};

use maud::{Markup, PreEscaped, html};
use ponghauki_rules::{Position, Side, Variant};

use crate::board::Board;

pub struct Boards<'a> {
    variants: &'a [Variant],
    /// By the place of their rules: the board, its names and its view box.
    used: BTreeMap<usize, (Board, Markup, String)>,
    /// The number of each different set of marks.
    marks: HashMap<String, usize>,
}

impl<'a> Boards<'a> {
    pub fn new(variants: &'a [Variant]) -> Self {
        Self { variants, used: BTreeMap::new(), marks: HashMap::new() }
    }

    pub fn id(variant: usize) -> String {
        format!("board{variant}")
    }

    pub fn get(&mut self, variant: usize) -> &Board {
        let entry = self.used.entry(variant).or_insert_with(|| {
            let board = Board::inset(&self.variants[variant]);
            let (names, frame) = board.names(board.variant().points(), &[]);
            (board, names, frame.view_box())
        });
        &entry.0
    }

    /// Keeps what `draw` puts on top of a board, and returns its id.
    pub fn marks(&mut self, variant: usize, draw: impl FnOnce(&Board) -> Markup) -> String {
        let (drawn, next) = (draw(self.get(variant)).into_string(), self.marks.len());
        format!("marks{}", self.marks.entry(drawn).or_insert(next))
    }

    /// A position under the marks with this id. Every point has an element for a script to fill.
    pub fn picture(&mut self, variant: usize, position: Position, marks: &str) -> Markup {
        self.get(variant);
        let (id, (board, _, view_box)) = (Self::id(variant), &self.used[&variant]);
        html! {
            svg viewBox=(view_box) role="img" aria-label=(board.describe(position)) {
                use href={ "#" (id) } {}
                g.stones {
                    @for (point, [x, y]) in board.variant().points().iter().zip(board.places()) {
                        use href={ "#" (id) "-" (position.stone_at(point).map_or(".", Side::name)) } x=(x) y=(y) {}
                    }
                }
                use.marks href={ "#" (marks) } {}
                use href={ "#" (id) "-names" } {}
            }
        }
    }

    /// All that the pictures so far refer to.
    pub fn definitions(&self) -> Markup {
        let marks: BTreeMap<usize, &String> =
            self.marks.iter().map(|(drawn, &id)| (id, drawn)).collect();
        html! {
            @for (&variant, (board, ..)) in &self.used { (board.definitions(&Self::id(variant))) }
            svg.definitions aria-hidden="true" { defs {
                @for (&variant, (_, names, _)) in &self.used { g id={ (Self::id(variant)) "-names" } { (names) } }
                @for (id, drawn) in marks { g id={ "marks" (id) } { (PreEscaped(drawn)) } }
            } }
        }
    }
}
