//! Carrying out `go`.

use std::io;

use ponghauki_solver::Limits;

use super::observer::{SearchObserver, WaitFor};
use super::session::Session;
use super::thinking::report_skipped;
use super::{Go, Reply, thinking};
use crate::Listener;
use crate::engine::SOLVING;

impl Session<'_> {
    pub fn go(&mut self, go: &Go) -> io::Result<()> {
        let (mut limits, wait_for) = self.limits(go)?;
        let (dialect, variant) = (self.dialect, self.engine.game().variant().clone());
        let format = thinking::Format { dialect, variant, is_ranked: limits.multi_pv > 1 };
        let listener = Listener::new(&mut self.input, self.out);
        let mut observer = SearchObserver::new(listener, &format, wait_for);
        // The verdict is due at once, even where the move must wait for `stop`.
        let mut verdict = Vec::new();
        let chosen = match &mut self.bot {
            Some(_) if self.engine.game().outcome().is_some() => None,
            Some(bot) => Some((bot.choose)(self.engine.game(), &limits, &mut observer)?),
            None => {
                if self.engine.lacks_table() {
                    self.engine.await_table_within(&mut limits, &mut observer);
                    let mut notices = self.engine.take_notices();
                    if notices.is_empty() && self.engine.is_solving() {
                        notices.push(SOLVING.to_owned());
                    }
                    observer.tell(&notices);
                }
                let choice = self.engine.think(&limits, &mut observer);
                thinking::of_notices(&mut verdict, &self.engine.take_notices())?;
                if let Some(choice) = &choice {
                    format.write(&mut verdict, &self.engine.analyses(&limits, choice))?;
                }
                choice.map(|choice| choice.chosen)
            }
        };
        observer.finish(&verdict)?;
        let chosen = chosen.map(|chosen| {
            dialect.spell(&format.variant.move_text(chosen).to_string()).into_owned()
        });
        self.say(Reply::BestMove(chosen.as_deref()))
    }

    fn limits(&mut self, go: &Go) -> io::Result<(Limits, WaitFor)> {
        let game = self.engine.game();
        let mut limits = go.limits(game.position().turn(), self.dialect);
        (limits.overhead, limits.multi_pv) = (self.engine.overhead(), self.engine.multi_pv());
        if !go.search_moves.is_empty() && game.outcome().is_none() {
            let (mut trial, mut illegal) = (game.clone(), Vec::new());
            for text in &go.search_moves {
                match trial.play_text(text) {
                    Ok(_) => limits.only_moves.extend(trial.undo()),
                    Err(why) => illegal.push(why),
                }
            }
            report_skipped(self.out, &illegal)?;
        }
        let wait_for = if go.infinite {
            WaitFor::Stop
        } else if go.ponder {
            // The clock runs from `ponderhit` on, and the observer keeps it.
            let allowed = limits.time_allowed();
            (limits.clock, limits.move_time) = (None, None);
            WaitFor::PonderHit(allowed)
        } else {
            WaitFor::Nothing
        };
        Ok((limits, wait_for))
    }
}
