//! The names of points.

use crate::{Point, VariantError, VariantErrorKind as Kind, excerpt};

const LONGEST: usize = 16;

/// Words that stand where a move may in a protocol.
const RESERVED: &str = "pass moves startpos fen none null 0000 bestmove ponder searchmoves infinite \
    depth nodes mate movetime movestogo wtime btime winc binc p1time p2time p1inc p2inc";

/// The lower-case names of a board's points, in order.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Names {
    list: Vec<String>,
    /// The short names as numbers, since an engine reads a whole game's moves for each one that it makes.
    keys: Vec<Option<u64>>,
    has_words: bool,
}

/// A number that equals another just where the names do, case aside, if the name is short ASCII.
#[inline]
fn key(name: &str) -> Option<u64> {
    let append = |key, byte: u8| key << 8 | u64::from(byte.to_ascii_lowercase());
    (name.len() < 8 && name.is_ascii()).then(|| name.bytes().fold(1, append))
}

/// Splits off a leading letter and digits, such as `a3`.
#[inline]
pub(crate) fn split_square(text: &str) -> Option<(&str, &str)> {
    let digits = text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    (digits > 0 && text.as_bytes()[0].is_ascii_alphabetic()).then(|| text.split_at(1 + digits))
}

impl Names {
    pub fn push(&mut self, written: &str) -> Result<(), VariantError> {
        let name = written.trim().to_lowercase();
        let is_word = (1..=LONGEST).contains(&name.chars().count())
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let is_square = matches!(split_square(&name), Some((_, "")));
        let (kind, fault) = if !is_word {
            (Kind::Malformed, "is no point name; use up to 16 letters, digits and _, such as a3")
        } else if !is_square && RESERVED.split(' ').any(|word| word == name) {
            (Kind::Malformed, "is a word of the protocols; give the point another name")
        } else if self.list.contains(&name) {
            (Kind::Duplicate, "is listed twice; give each point a name of its own")
        } else {
            self.has_words |= !is_square;
            self.keys.push(key(&name));
            self.list.push(name);
            return Ok(());
        };
        Err(VariantError::new(kind, format!("{} {fault}", excerpt(written))))
    }

    pub fn list(&self) -> &[String] {
        &self.list
    }

    /// Whether some name is not a letter and digits.
    #[inline]
    pub fn has_words(&self) -> bool {
        self.has_words
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<Point> {
        Point::new(match key(name) {
            None => self.find_long(name)?,
            key => self.keys.iter().position(|&known| known == key)?,
        })
    }

    #[cold]
    fn find_long(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.list.iter().position(|known| *known == name)
    }

    /// The point that a draft or an edit names.
    pub fn known(&self, name: &str) -> Result<Point, VariantError> {
        let unknown = || VariantError::new(Kind::UnknownPoint, self.no_such_point(name));
        self.find(name.trim()).ok_or_else(unknown)
    }

    #[cold]
    pub fn no_such_point(&self, name: &str) -> String {
        format!("there is no point {}; use one of {}", excerpt(name), self.list.join(" "))
    }

    /// The file and rank of a point named like `a3`, with `a1` at `[0, 0]`.
    pub fn square(&self, point: Point) -> Option<[f64; 2]> {
        let name = self.list.get(point.index()).filter(|name| name.len() < 8)?;
        let (_, "") = split_square(name)? else { return None };
        Some([f64::from(name.as_bytes()[0] - b'a'), name[1..].parse::<f64>().ok()? - 1.0])
    }
}
