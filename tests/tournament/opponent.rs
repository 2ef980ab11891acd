//! A program as a person's opponent.

use std::time::Duration;

use ponghauki_arena::{Entrant, Opponent};
use ponghauki_rules::{Game, Variant};
use ponghauki_solver::Budget;

use super::{Desk, assert_holds};
use crate::support::data;

#[test]
fn it_moves_under_any_rules_and_is_started_anew_after_a_crash() {
    let (desk, budget, classic) = (Desk::new(), Budget::new(), Variant::classic());
    let bot = std::fs::read_to_string(data("bots/languages/shell/bot.sh")).unwrap();
    desk.write(
        "bot.sh",
        format!("ON_GO='rm \"$0.crash\" 2>/dev/null && echo ValueError && exit'\n{bot}"),
    );
    let entrant = Entrant::from_words(vec!["sh".into(), desk.path("bot.sh").display().to_string()]);
    let mut opponent = Opponent::start(entrant.unwrap(), &classic, &budget).unwrap();
    let mut choose = |game: &Game| opponent.choose(game, Duration::from_secs(100), &budget);
    for rules in [classic, Variant::built_in("achi").unwrap()] {
        let mut game = Game::new(&rules);
        desk.write("bot.sh.crash", "");
        assert_holds(&choose(&game).unwrap_err().to_string(), &["sh bot.sh crashed", "ValueError"]);
        for _ in 0..3 {
            game.play(choose(&game).unwrap()).unwrap();
        }
    }
}
