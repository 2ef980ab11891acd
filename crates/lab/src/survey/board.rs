//! A bare board, and its graph6 text.

use std::fmt::{self, Write};
use std::io::BufRead;
use std::str::FromStr;

use ponghauki_formats::Fault;
use ponghauki_formats::geometry::plane::{At, pairs, ring};
use ponghauki_formats::lines::Lines;
use ponghauki_rules::{Draft, DraftPoint, Point, excerpt};

/// Each letter holds six bits, counted from `?`.
const ZERO: u8 = b'?';
/// The letter that announces a number of points in three letters.
const LONG_SIZE: u8 = 63;
const HEADER: &str = ">>graph6<<";
/// Room to name the number of points of a board that is well too large.
const LONGEST_LINE: usize = 1 << 16;

/// A graph of 1 to 64 points. It parses from and displays as graph6, the format of nauty.
///
/// ```
/// let square: ponghauki_lab::Board = "Cr".parse()?;
/// assert_eq!((square.points(), square.edges().count()), (4, 4));
/// # Ok::<(), ponghauki_formats::Fault>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    /// For each point, a bit for each of its neighbours.
    pub(super) neighbours: Vec<u64>,
}

impl Board {
    pub(super) fn new(points: usize, edges: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut neighbours = vec![0; points];
        for [a, b] in edges {
            neighbours[a] |= 1 << b;
            neighbours[b] |= 1 << a;
        }
        Self { neighbours }
    }

    /// How many points it has. They are numbered from 0.
    pub fn points(&self) -> usize {
        self.neighbours.len()
    }

    /// Each edge once, with its lower point first.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        pairs(self.points()).filter(|&[a, b]| self.neighbours[a] >> b & 1 == 1)
    }

    /// The board with no stones, named by its graph6. Its points `p0`, `p1`… are drawn on a ring.
    pub fn to_draft(&self) -> Draft {
        let name = |point: usize| format!("p{point}");
        let on_ring = |(point, at): (usize, At)| {
            let at = at.map(|value| (value * 1000.0).round() / 1000.0 + 0.0);
            DraftPoint { name: name(point), at: Some(at) }
        };
        let mut draft = Draft::new(&self.to_string(), &[], &[]);
        draft.points = ring(self.points()).into_iter().enumerate().map(on_ring).collect();
        draft.edges = self.edges().map(|ends| ends.map(name)).collect();
        draft
    }

    /// The boards of a graph6 stream, each with the number of its line. Blank lines are skipped.
    pub fn read_all(source: impl BufRead) -> impl Iterator<Item = Result<(usize, Self), Fault>> {
        let mut lines = Lines::new(source, LONGEST_LINE);
        std::iter::from_fn(move || {
            loop {
                let board = match lines.next_line().transpose()? {
                    Ok("" | HEADER) => continue,
                    Ok(line) => line.parse().map_err(|fault: Fault| fault.message),
                    Err(error) => Err(error.to_string()),
                };
                return Some(board.map(|it| (lines.number(), it)).map_err(|why| lines.fault(why)));
            }
        })
    }
}

impl FromStr for Board {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let text = text.strip_prefix(HEADER).unwrap_or(text);
        let fault = |why: &str| Fault::new(format!("{} is no graph6 board: {why}", excerpt(text)));
        if text.starts_with([':', ';', '&']) || text.starts_with(">>") {
            return Err(fault("it looks like sparse6 or digraph6; convert it with `copyg -g`"));
        }
        if let Some(letter) = text.chars().find(|letter| !('?'..='~').contains(letter)) {
            return Err(fault(&format!("it holds {letter:?}; give one board a line, in ? to ~")));
        }
        let digits: Vec<u8> = text.bytes().map(|letter| letter - ZERO).collect();
        let (size, body) = match &digits[..] {
            [LONG_SIZE, rest @ ..] => rest.split_at_checked(3),
            all => all.split_at_checked(1),
        }
        .ok_or_else(|| fault("it ends too soon; check that it is whole"))?;
        let points = size.iter().fold(0, |number, &digit| number << 6 | usize::from(digit));
        if !(1..=Point::LIMIT).contains(&points) {
            return Err(fault(&format!("it has {points} points; use 1 to {}", Point::LIMIT)));
        }
        let (bits, found) = (pairs(points).count(), digits.len());
        if body.len() != bits.div_ceil(6) {
            let needed = size.len() + size.len() / 3 + bits.div_ceil(6);
            let why = format!("{points} points take {needed} letters, not {found}; check the line");
            return Err(fault(&why));
        }
        let bit = |place: usize| body[place / 6] >> (5 - place % 6) & 1 == 1;
        if (bits..6 * body.len()).any(bit) {
            return Err(fault("its last letter has bits that stand for no edge; check the line"));
        }
        let edges = pairs(points).enumerate().filter(|&(place, _)| bit(place));
        Ok(Self::new(points, edges.map(|(_, pair)| pair)))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = self.points() as u8;
        let long = [LONG_SIZE, 0, points >> 6, points & 63];
        let mut digits = if points < LONG_SIZE { vec![points] } else { long.to_vec() };
        let first = digits.len();
        for (place, [a, b]) in pairs(self.points()).enumerate() {
            digits.resize(first + place / 6 + 1, 0);
            digits[first + place / 6] |=
                (self.neighbours[a] >> b & 1).to_le_bytes()[0] << (5 - place % 6);
        }
        digits.into_iter().try_for_each(|digit| f.write_char((ZERO + digit).into()))
    }
}
