//! A variant's points as the squares of a chessboard.

use ponghauki_formats::layout;
use ponghauki_rules::{Chains, Jump, Jumping, Point, Side, Variant};

use super::grid;

/// XBoard's limit on columns and on rows.
const MOST_SQUARES: usize = 16;
/// XBoard cannot draw a board that is one square wide or high.
const FEWEST_SQUARES: usize = 2;
/// The columns that a reserve takes on each side of the board.
const RESERVE_COLUMNS: usize = 2;

/// A file and a rank, both from 0.
pub(super) type Square = [usize; 2];

/// Why a variant cannot be shown on a chessboard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("XBoard cannot show this game: {0}")]
pub struct BoardError(String);

/// A variant laid out on squares. A point that is drawn where its name says keeps that name.
#[derive(Clone, Debug)]
pub struct Board {
    pub(super) variant: Variant,
    /// By the index of the point.
    squares: Vec<Square>,
    pub(super) files: usize,
    pub(super) ranks: usize,
}

impl Board {
    /// Finds the grid on which the points of `variant` are drawn.
    ///
    /// # Errors
    /// If there is none, or it is too large for XBoard, or XBoard cannot make some of the moves.
    pub fn new(variant: &Variant) -> Result<Self, BoardError> {
        check_moves(variant)?;
        let most = [MOST_SQUARES - 2 * reserve_columns(variant), MOST_SQUARES];
        let [files, ranks] = grid::fit(&layout::arrange(variant), most).map_err(|axis| {
            let (most, rows) = (most[axis], ["columns", "rows"][axis]);
            BoardError(format!(
                "its points lie on no grid of up to {most} {rows}; \
                 give each an `at` of whole numbers from 0 to {}",
                most - 1
            ))
        })?;
        let span = |places: &[usize]| places.iter().fold(FEWEST_SQUARES, |n, at| n.max(at + 1));
        let board = Self {
            variant: variant.clone(),
            squares: files.iter().zip(&ranks).map(|(&file, &rank)| [file, rank]).collect(),
            files: span(&files),
            ranks: span(&ranks),
        };
        for point in variant.points() {
            if let Some(other) = board.point_on(board.square(point)).filter(|&on| on != point) {
                let [a, b] = [other, point].map(|point| variant.point_name(point));
                return Err(BoardError(format!("{a} and {b} share a square; move one with `at`")));
            }
        }
        Ok(board)
    }

    /// The side that XBoard calls White. There White always moves first, so it is x unless the
    /// variant starts with o to move.
    pub fn white(&self) -> Side {
        self.variant.start().turn()
    }

    /// The files of the board.
    pub fn files(&self) -> usize {
        self.files
    }

    /// The columns and rows that XBoard draws, the reserves included.
    pub fn size(&self) -> [usize; 2] {
        [self.files + 2 * self.margin(), self.ranks]
    }

    /// The columns to the left of the first file.
    pub(super) fn margin(&self) -> usize {
        reserve_columns(&self.variant)
    }

    /// Whether stones wait beside the board to be placed.
    pub fn has_reserve(&self) -> bool {
        self.margin() > 0
    }

    pub(super) fn square(&self, point: Point) -> Square {
        self.squares[point.index()]
    }

    pub(super) fn point_on(&self, square: Square) -> Option<Point> {
        self.variant.points().iter().find(|&point| self.square(point) == square)
    }
}

/// XBoard takes stones off only where a moving stone steps on them, and on two squares at most.
fn check_moves(variant: &Variant) -> Result<(), BoardError> {
    let has_long_chain = |side: Side| {
        let jumps = variant.jumps_of(side);
        let after = |last: &Jump| {
            let Jump { over, to, .. } = *last;
            jumps.iter().filter(move |next| next.from == to && next.over != over)
        };
        variant.jumping(side) == Some(Jumping::Capture)
            && variant.stone_count(!side) > 2
            && jumps
                .iter()
                .any(|first| after(first).flat_map(after).any(|it| it.over != first.over))
    };
    let why = if !variant.mills().is_empty() && variant.has_hands() {
        "a placement that closes a mill removes a stone, and its drops remove none"
    } else if variant.chains() != Chains::Never && Side::BOTH.into_iter().any(has_long_chain) {
        "a chain can take three stones, and its moves take two at most"
    } else {
        return Ok(());
    };
    Err(BoardError(format!("{why}; play it in the browser or the terminal")))
}

fn reserve_columns(variant: &Variant) -> usize {
    if variant.has_hands() { RESERVE_COLUMNS } else { 0 }
}
