//! Runners send the whole game before every move, and only its new end needs playing.

use ponghauki_rules::Position;

use super::Request;
use super::parse::listed_moves;
use crate::{Engine, EngineError};

/// The `position` that built the engine's game, for as long as nothing else has changed it.
#[derive(Default)]
pub(super) struct PositionCache {
    start: Option<Position>,
    moves: String,
}

impl PositionCache {
    /// Forgets the game unless `request` is known to leave it alone.
    pub fn note(&mut self, request: &Request) {
        use Request::{Go, IsReady, PonderHit, Position, Query, Stop};
        if !matches!(request, Position { .. } | Go(_) | Query(_) | IsReady | Stop | PonderHit) {
            self.start = None;
        }
    }

    /// As [`Engine::set_game`].
    pub fn set_game(
        &mut self,
        engine: &mut Engine,
        start: Position,
        moves: &str,
    ) -> Result<(), EngineError> {
        let is_boundary = |rest: &&str| {
            self.moves.is_empty() || rest.bytes().next().is_none_or(|b| b.is_ascii_whitespace())
        };
        let added = moves.strip_prefix(&self.moves).filter(is_boundary);
        match added.filter(|_| self.start == Some(start)) {
            Some(added) if engine.play(listed_moves(added)).is_ok() => self.moves.push_str(added),
            // A faulty end is replayed in full too, so that the error counts from the first move.
            _ => {
                engine.set_game(start, listed_moves(moves))?;
                self.start = Some(start);
                moves.clone_into(&mut self.moves);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use ponghauki_rules::Variant;

    use crate::Engine;

    fn transcript(script: String) -> String {
        let mut answers = Vec::new();
        let engine = Engine::new(&Variant::built_in("do-guti").unwrap());
        crate::run(engine, std::io::Cursor::new(script), &mut answers).unwrap();
        String::from_utf8(answers).unwrap()
    }

    #[test]
    fn any_three_lines_act_as_if_each_position_were_replayed_in_full() {
        let lines = [
            "position startpos",
            "position startpos moves a3",
            "position startpos moves a3 c3",
            "position startpos moves a3 c3 moves a1",
            "position startpos moves a3 c3a1",
            "position startpos moves a3 c3 a1 a1",
            "position startpos moves c1 c3",
            "position fen ..... o moves a3 c3",
            "moves c1",
            "uginewgame",
            "setoption name Variant value achi",
        ];
        for index in 0..lines.len().pow(3) {
            let chosen = [0, 1, 2].map(|place| lines[index / lines.len().pow(place) % lines.len()]);
            // `debug` is silent, and makes the session forget the last `position`.
            let [quick, full] = ["\n", "\ndebug off\n"].map(|gap| chosen.join(gap) + "\nd\n");
            assert_eq!(transcript(quick), transcript(full), "{chosen:?}");
        }
    }
}
