//! Where a game was lost, and to what shape.

use std::time::Duration;

use ponghauki_rules::{Game, Position, Side};
use ponghauki_solver::{Budget, Judge, Table, TableError, Value};

use super::VOICE;

/// The longest forced win that is followed to its end.
const LONGEST_WIN: usize = 512;
/// The time for working out what the repetition rule changes.
const LONGEST_REVIEW: Duration = Duration::from_secs(5);

pub(super) struct Review {
    pub text: String,
    /// The position after the losing move.
    pub mistake: Option<Position>,
    /// The end that the losing move allowed, which the text's last line describes.
    pub shape: Option<Position>,
}

impl From<String> for Review {
    fn from(text: String) -> Self {
        Self { text, mistake: None, shape: None }
    }
}

/// Reviews a game that `loser` lost or gave up.
pub(super) fn of_loss(table: &Table, game: &Game, loser: Side) -> Review {
    find(table, game, loser).unwrap_or_else(|why| format!("There is no review: {why}.").into())
}

fn find(table: &Table, game: &Game, loser: Side) -> Result<Review, TableError> {
    let mut judge = Judge::new(table);
    judge.set_budget(Budget::new().with_time(LONGEST_REVIEW));
    // Only the side to move can resign.
    let (value, proven) = judge.value(game)?;
    if proven && game.outcome().is_none() && value.sign() >= 0 {
        return Ok(format!("Nothing was lost yet: with best play it was a {value}.").into());
    }
    // After an earlier mistake the winner let the game go again, so the last one counts.
    let judgements = judge.review(game)?;
    let may_have_lost = |&ply: &usize| {
        game.positions()[ply].turn() == loser
            && (judgements[ply].loses() || !judgements[ply].proven)
    };
    let ply = match (0..judgements.len()).rfind(may_have_lost) {
        Some(ply) if proven && judgements[ply].proven => ply,
        None if proven => {
            return Ok(format!("No move was to blame: {loser} was lost from the start.").into());
        }
        _ => return Ok("The repetitions are too many to prove which move lost.".to_owned().into()),
    };
    let (variant, judgement, losing) = (game.variant(), judgements[ply], game.played()[ply]);
    let mut replay = game.clone();
    (ply..game.played().len()).for_each(|_| _ = replay.undo());
    let (before, would_have_won) = (replay.position(), judgement.best != Value::Draw);
    let mut text = VOICE.losing_move(variant, before, losing, judgement.best_move, would_have_won);
    let line = judge.best_line(&replay, losing, LONGEST_WIN)?;
    if let [_, forced @ ..] = &line[..]
        && let Some(length @ 1..) = judgement.played.plies().map(|plies| plies.saturating_sub(1))
    {
        text += &format!("\n{}", VOICE.forced_win(variant, !loser, length, forced));
    }
    let is_played_out = line.iter().all(|&next| replay.play(next).is_ok());
    let shape = VOICE.shape(variant, replay.position()).filter(|_| is_played_out);
    if let Some(shape) = &shape {
        text += &format!("\nThe shape: {shape}.");
    }
    let mistake = Some(before.after(losing));
    Ok(Review { text, mistake, shape: shape.map(|_| replay.position()) })
}
