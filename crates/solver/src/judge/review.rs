//! Judging the moves that were played.

use ponghauki_rules::{Game, Move};

use crate::{Judge, TableError, Value};

/// A played move beside the others that its player had. All values respect the draw rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// The value of the move that was played.
    pub played: Value,
    /// The value of the best move.
    pub best: Value,
    /// The value of the worst move.
    pub worst: Value,
    /// A move that has the best value.
    pub best_move: Move,
    /// Whether the values are proven. See [`Judge::moves`].
    pub proven: bool,
}

impl Judgement {
    /// The judgement of `played` among the `moves` of [`Judge::moves`], if it is one of them.
    /// It takes their values as proven.
    pub fn among(moves: &[(Move, Value)], played: Move) -> Option<Self> {
        let &(_, played) = moves.iter().find(|&&(next, _)| next == played)?;
        let &(best_move, best) = moves.iter().max_by_key(|&&(_, value)| value)?;
        let worst = moves.iter().map(|&(_, value)| value).min()?;
        Some(Self { played, best, worst, best_move, proven: true })
    }

    /// Whether the move gave up a win or a draw. A slower win is no blunder.
    pub fn is_blunder(self) -> bool {
        self.played.sign() < self.best.sign()
    }

    /// Whether any legal move would have been a blunder.
    pub fn could_blunder(self) -> bool {
        self.worst.sign() < self.best.sign()
    }

    /// Whether the move gave up a win.
    pub fn misses_win(self) -> bool {
        self.is_blunder() && self.best.sign() > 0
    }

    /// Whether the move turned a position that was not lost into a lost one.
    pub fn loses(self) -> bool {
        self.is_blunder() && self.played.sign() < 0
    }
}

impl Judge {
    /// The judgement of `played` in the game's position, if it is legal there.
    ///
    /// # Errors
    /// As [`Judge::moves`].
    pub fn judgement(
        &mut self,
        game: &Game,
        played: Move,
    ) -> Result<Option<Judgement>, TableError> {
        let mut moves = std::mem::take(&mut self.spare_moves);
        let proven = self.moves(game, &mut moves)?;
        let judgement = Judgement::among(&moves, played);
        self.spare_moves = moves;
        Ok(judgement.map(|judgement| Judgement { proven, ..judgement }))
    }

    /// A judgement of each move of `game`, in the order played.
    ///
    /// # Errors
    /// As [`Judge::moves`].
    pub fn review(&mut self, game: &Game) -> Result<Vec<Judgement>, TableError> {
        let mut replay = Game::from_position(game.variant(), game.positions()[0]);
        let mut judgements = Vec::new();
        for &played in game.played() {
            judgements.extend(self.judgement(&replay, played)?);
            replay.play(played).expect("these moves have been played before");
        }
        Ok(judgements)
    }
}
