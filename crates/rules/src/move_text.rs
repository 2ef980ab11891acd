//! Moves as text, and as the points that a person touches.

use std::fmt::{self, Display};

use crate::names::split_square;
use crate::{Jump, Move, MoveError, MoveErrorKind, Point, PointSet, Side, Variant, excerpt};

const PASS: &str = "pass";

/// What a text says of a move. It becomes a [`Move`] when it meets a position, in
/// [`Game::resolve`](crate::Game::resolve). The default is a pass.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WrittenMove {
    /// The point left, or `None` for a placement or a pass.
    pub from: Option<Point>,
    /// The points on which a chain lands before its last, in order.
    pub via: Vec<Point>,
    /// The point reached, or `None` for a pass.
    pub to: Option<Point>,
    /// The stone that a mill removes.
    pub removed: Option<Point>,
}

impl WrittenMove {
    /// The points that a person touches for it, in order: the stone, each landing, and the stone
    /// to remove. Where a chain may stop, one move's points can be the first of another's.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.path().chain(self.removed)
    }

    /// The points on which the stone stands in turn.
    pub(crate) fn path(&self) -> impl Iterator<Item = Point> + '_ {
        self.from.into_iter().chain(self.via.iter().copied()).chain(self.to)
    }
}

impl Variant {
    /// Reads `a3b2` or `a3-b2`, a placement like `b2`, a chain like `a1c3e5`, any of the first two
    /// with a removal like `xg7` or `:g7`, and `pass`, in either case.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.parse_move("A3-B2")?, classic.parse_move("a3b2")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text has another form, or names a point that this board does not have.
    pub fn parse_move(&self, text: &str) -> Result<WrittenMove, MoveError> {
        let (text, names) = (text.trim_ascii(), &self.0.names);
        let fault =
            |kind, why: &str| MoveError::new(kind, &format!("{} is no move", excerpt(text)), why);
        let malformed = || {
            let why = match names.has_words() {
                true => &format!(
                    "write one point, or two with a dash between, of {}",
                    names.list().join(" ")
                ),
                false => "write a slide like a3b2 and a placement like b2",
            };
            fault(MoveErrorKind::Malformed, why)
        };
        let (mut written, mut rest, mut removes) = (WrittenMove::default(), text, false);
        if text.eq_ignore_ascii_case(PASS) {
            return Ok(written);
        }
        loop {
            let name;
            (name, rest) = match names.has_words() {
                true => rest.split_at(rest.find(['-', ':']).unwrap_or(rest.len())),
                false => split_square(rest).ok_or_else(malformed)?,
            };
            let point =
                names.find(name).ok_or_else(|| match names.has_words() && name == text {
                    true => malformed(),
                    false => fault(MoveErrorKind::UnknownPoint, &names.no_such_point(name)),
                })?;
            if removes {
                written.removed = Some(point);
                return rest.is_empty().then_some(written).ok_or_else(malformed);
            }
            match written.to.replace(point) {
                Some(last) if last == point => {
                    return Err(fault(
                        MoveErrorKind::Malformed,
                        "a slide needs two different points",
                    ));
                }
                Some(last) if written.from.is_some() => written.via.push(last),
                last => written.from = last,
            }
            (rest, removes) = match rest.as_bytes() {
                [] => return Ok(written),
                [b'-', ..] => (&rest[1..], false),
                // Before a digit, the letter is a file.
                [b':', ..] | [b'x' | b'X', b'a'..=b'z' | b'A'..=b'Z', ..] => (&rest[1..], true),
                _ => (rest, false),
            };
        }
    }

    /// The points by which `played` is written, clicked or sent in parts.
    #[inline]
    pub fn written(&self, played: Move) -> WrittenMove {
        let mut via = Vec::new();
        if !played.via().is_empty() {
            via.extend(self.capturing_jumps(played).iter().skip(1).map(|jump| jump.from));
        }
        WrittenMove { from: played.from(), via, to: played.target(), removed: played.removed() }
    }

    /// The jumps by which `played` takes its stones, in order. Any other kind of move has none.
    pub fn capturing_jumps(&self, played: Move) -> Vec<Jump> {
        let mut jumps = Vec::new();
        if let Some(side) = played.jumper() {
            self.find_jumps(side, played, (played.ends().0, played.taken()), &mut jumps);
            jumps.reverse();
        }
        jumps
    }

    /// Adds, last first, the jumps from `at` that take `victims` and land only where `chain` does.
    fn find_jumps(
        &self,
        side: Side,
        chain: Move,
        (at, victims): (Point, PointSet),
        found: &mut Vec<Jump>,
    ) -> bool {
        let end = chain.ends().1;
        if victims.is_empty() {
            return at == end;
        }
        let landings = (chain.via() | end.into()) - victims;
        let fitting = self.rules().jumps_from(side, at).iter().find(|jump| {
            victims.contains(jump.over)
                && landings.contains(jump.to)
                && self.find_jumps(side, chain, (jump.to, victims - jump.over.into()), found)
        });
        found.extend(fitting);
        fitting.is_some()
    }

    /// Writes a move as `a3b2`, `b2`, `a1c3e5`, `d2d3xg7` or `pass`. Unless every point is named
    /// like `a3`, a dash parts the names and a colon marks a removal: `top-centre:left`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let board = Draft::new("words", &["TL", "centre"], &[]).build()?;
    /// let [tl, centre] = ["tl", "centre"].map(|name| board.point(name).unwrap());
    /// assert_eq!(board.move_text(Move::slide(tl, centre)).to_string(), "tl-centre");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_text(&self, played: Move) -> impl Display + '_ {
        fmt::from_fn(move |f| self.write_move(&self.written(played), f))
    }

    pub(crate) fn write_move(&self, written: &WrittenMove, f: &mut fmt::Formatter) -> fmt::Result {
        for &point in written.from.iter().chain(&written.via) {
            f.write_str(self.point_name(point))?;
            if !self.has_square_names() {
                f.write_str("-")?;
            }
        }
        f.write_str(written.to.map_or(PASS, |to| self.point_name(to)))?;
        let mark = if self.has_square_names() { 'x' } else { ':' };
        written.removed.map_or(Ok(()), |victim| write!(f, "{mark}{}", self.point_name(victim)))
    }

    /// Writes moves with a space between them.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().moves_text(&[Move::PASS; 2]).to_string(), "pass pass");
    /// ```
    pub fn moves_text<'a>(&'a self, moves: &'a [Move]) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            moves.iter().enumerate().try_for_each(|(index, &played)| {
                f.write_str(if index == 0 { "" } else { " " })?;
                self.move_text(played).fmt(f)
            })
        })
    }
}
