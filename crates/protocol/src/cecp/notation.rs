//! Positions and results as CECP writes them.

use ponghauki_formats::phrase::Voice;
use ponghauki_rules::{Outcome, Point, PointSet, Position, Side};

use super::{Board, PIECES};

impl Board {
    /// The ranks of a FEN, with a letter for each point or other square that `mark` gives one.
    pub(super) fn rows(&self, mark: impl Fn(Option<Point>) -> Option<char>) -> String {
        let row = |rank| {
            let marks: Vec<_> = (0..self.files).map(|f| mark(self.point_on([f, rank]))).collect();
            let runs = marks.chunk_by(|a, b| a.is_none() && b.is_none());
            runs.map(|run| run[0].map_or(run.len().to_string(), String::from)).collect()
        };
        (0..self.ranks).rev().map(row).collect::<Vec<String>>().join("/")
    }

    fn letter(&self, side: Side) -> char {
        if side == self.white() { 'S' } else { 's' }
    }

    fn colour(&self, side: Side) -> &'static str {
        if side == self.white() { "White" } else { "Black" }
    }

    /// The `setup` line, which defines the variant.
    pub(super) fn setup(&self, black_out: bool) -> String {
        let start = self.variant.start();
        let mut fen = self.rows(|point| match point {
            Some(point) => start.stone_at(point).map(|side| self.letter(side)),
            None => black_out.then_some('*'),
        });
        if self.has_reserve() {
            let hand = |side| self.letter(side).to_string().repeat(self.variant.hand(start, side));
            fen += &format!("[{}{}]", hand(self.white()), hand(!self.white()));
        }
        let (files, ranks, reserve) = (self.files, self.ranks, u8::from(self.has_reserve()));
        // Only under a few parent variants does XBoard take a null move and pass it on as one.
        let parent = if self.variant.can_pass() { "lion" } else { "fairy" };
        format!("setup ({PIECES}) {files}x{ranks}+{reserve}_{parent} {fen} w - - 0 1")
    }

    /// The position of a FEN, or why it is none. Move 1 is the variant's start.
    pub(super) fn read_position(&self, fen: &str) -> Result<Position, String> {
        let fields: Vec<&str> = fen.split_whitespace().collect();
        let (stones, turn) = match fields[..] {
            [stones, "w", ..] => (stones, self.white()),
            [stones, "b", ..] => (stones, !self.white()),
            _ => return Err("write the ranks, then w or b for the side to move".to_owned()),
        };
        let (rows, reserve) = stones.split_once('[').map_or((stones, None), |(a, b)| (a, Some(b)));
        let stones = self.read_rows(rows)?;
        let full = self.variant.position(stones, turn).map_err(|why| why.to_string())?;
        let mut hands = Side::BOTH.map(|side| self.variant.hand(full, side));
        // A person can place only what the GUI's reserve holds. Stones that it lacks were captured.
        for side in Side::BOTH {
            let held = reserve.map_or(hands[side], |held| held.matches(self.letter(side)).count());
            if held < hands[side] && !self.variant.can_be_captured(side) {
                return Err(format!("{}'s reserve must hold {}", self.colour(side), hands[side]));
            }
            hands[side] = held.min(hands[side]);
        }
        let position = self.variant.position_with_hands(stones, hands, turn);
        let position = position.map_err(|why| why.to_string())?;
        let number = fields.get(5).map_or(Ok(1), |number| number.parse::<u32>());
        let moves = number.map_err(|_| "the move number must be a whole number")?.saturating_sub(1);
        let plies = moves.saturating_mul(2).saturating_add((turn != self.white()).into());
        Ok(position.with_plies(self.variant.start().plies().saturating_add(plies)))
    }

    fn read_rows(&self, text: &str) -> Result<[PointSet; 2], String> {
        let misfit = || format!("the board has {} files and {} ranks", self.files, self.ranks);
        if text.split('/').count() != self.ranks {
            return Err(misfit());
        }
        let mut stones = [PointSet::EMPTY; 2];
        for (rank, row) in text.rsplit('/').enumerate() {
            let (mut file, mut empty) = (0usize, 0usize);
            for letter in row.chars() {
                if let Some(digit) = letter.to_digit(10) {
                    empty = empty.saturating_mul(10).saturating_add(digit as usize);
                    continue;
                }
                file = file.saturating_add(std::mem::take(&mut empty));
                if file >= self.files {
                    return Err(misfit());
                }
                let side = Side::BOTH.into_iter().find(|&side| self.letter(side) == letter);
                match (side, self.point_on([file, rank])) {
                    (Some(side), Some(point)) => stones[side] |= point.into(),
                    (Some(_), None) => return Err("a stone stands where there is no point".into()),
                    // XBoard's editor blacks out an empty square that is dragged off the board.
                    (None, _) if letter == '*' => {}
                    (None, _) => return Err(format!("{letter:?} is no stone; use S and s")),
                }
                file += 1;
            }
            if file.saturating_add(empty) != self.files {
                return Err(misfit());
            }
        }
        Ok(stones)
    }

    /// Why the game ended, in the GUI's names for the sides.
    pub(super) fn reason(&self, outcome: Outcome) -> String {
        let words = Voice::Terminal.reason(outcome.reason);
        let about =
            |side: Side| Some(self.colour(side).to_owned() + words.strip_prefix(side.name())?);
        let reason = Side::BOTH.into_iter().find_map(about).unwrap_or(words);
        match outcome.winner {
            None => format!("Draw: {reason}"),
            Some(_) if self.variant.is_misere() => format!("{reason} under misere rules"),
            Some(_) => reason,
        }
    }

    /// The claim of a result, such as `0-1 {White is blocked}`.
    pub(super) fn claim(&self, outcome: Outcome) -> String {
        let score = match outcome.winner {
            Some(winner) if winner == self.white() => "1-0",
            Some(_) => "0-1",
            None => "1/2-1/2",
        };
        format!("{score} {{{}}}", self.reason(outcome))
    }
}
