//! The atlas's small boards.

use maud::{Markup, html};
use ponghauki_formats::counted;
use ponghauki_formats::phrase::{self, Voice};
use ponghauki_lab::Node;
use ponghauki_rules::{Position, Variant};
use ponghauki_solver::Value;

use crate::board::Board;

const ID: &str = "atlas-board";

pub struct Tiles {
    board: Board,
    view_box: String,
}

impl Tiles {
    pub fn new(variant: &Variant) -> Self {
        let board = Board::thumbnail(variant);
        Self { view_box: board.frame().view_box(), board }
    }

    pub fn is_crowded(&self) -> bool {
        self.board.is_crowded()
    }

    pub fn variant(&self) -> &Variant {
        self.board.variant()
    }

    pub fn definitions(&self) -> Markup {
        self.board.definitions(ID)
    }

    pub fn board(&self, position: Position) -> Markup {
        self.board.reference(ID, position)
    }

    /// An anchor that the server's page turns into a link to play from `position`.
    pub fn anchor(
        &self,
        class: &str,
        position: Position,
        value: Value,
        content: &Markup,
    ) -> Markup {
        html! {
            a class={ (class) " " (value.name()) " " (position.turn()) }
                data-position=(self.board.variant().position_text(position)) data-value=(value.name())
                aria-label={ (self.board.describe(position)) ": " (phrase::worth(value.sign(), value.plies())) } {
                (content)
            }
        }
    }

    /// A board with the side to move and its value below.
    pub fn tile(&self, position: Position, value: Value, is_reachable: bool) -> Markup {
        let prospect = match value {
            Value::Draw => "draws".to_owned(),
            Value::Win(0) => "has won".to_owned(),
            Value::Loss(0) => "has lost".to_owned(),
            Value::Win(plies) => format!("wins in {plies}"),
            Value::Loss(plies) => format!("loses in {plies}"),
        };
        let content = html! {
            svg viewBox=(self.view_box) { (self.board(position)) }
            span { b { (Voice::Page.side(position.turn())) } " " (prospect) }
            @if position.plies() > 0 { small { "after move 1" } }
            @if self.variant().has_captures() {
                @for stock in Voice::Page.stones_off_board(self.variant(), position) { small { (stock) } }
            }
        };
        self.anchor(
            if is_reachable { "tile" } else { "tile unreachable" },
            position,
            value,
            &content,
        )
    }

    /// A section of these positions, the quickest wins first.
    pub fn all<'a>(&self, heading: &str, nodes: impl Iterator<Item = &'a Node>) -> Markup {
        let mut nodes: Vec<_> = nodes.collect();
        nodes.sort_by_key(|it| (it.value.plies(), it.position.turn(), it.position));
        html! {
            @if !nodes.is_empty() {
                section {
                    h2 { (heading) ": " (counted(nodes.len() as u64, "position")) }
                    @if nodes.iter().any(|it| !it.reachable) { p.note { "A dashed board never arises from the start." } }
                    div.boards { @for it in &nodes { (self.tile(it.position, it.value, it.reachable)) } }
                }
            }
        }
    }
}
