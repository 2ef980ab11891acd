//! The levels, and values under the draw rules.

use ponghauki_lab::strategies::{games_of, variants};
use ponghauki_rules::{BuiltIn, Game, Move, Side, Variant};
use ponghauki_solver::{Judge, Level, Limits, Player, Source, Table, Value};
use proptest::prelude::*;

use super::naive;
use crate::support::seeded;

fn player(level: Level, seed: u64, table: &Table) -> Player {
    let mut player = Player::new(level, Some(seed));
    player.set_table(Some(table.clone()));
    player
}

fn play_out(mut game: Game, mut players: [Player; 2]) -> Game {
    while let Some(next) = players[game.position().turn().index()].pick(&game).unwrap() {
        game.play(next).unwrap();
    }
    game
}

/// Checks every state of `game`, and returns in how many the history changed the value.
fn assert_values_match_minimax(mut game: Game, depth: u32) -> usize {
    let (table, mut changed) = (Table::solve(game.variant()).unwrap(), 0);
    loop {
        let value = Judge::new(&table).value(&game).unwrap().0;
        assert_eq!(value.within(Some(depth)), naive::minimax(&mut game, depth), "{game:?}");
        let plain = table
            .value(game.position())
            .unwrap()
            .within(game.variant().plies_left(game.position()));
        changed += usize::from(value != plain && game.outcome().is_none());
        if game.undo().is_none() {
            return changed;
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn values_respect_the_draw_rules(game in games_of(variants().prop_map(|variant| variant.with_repetitions(2)))) {
        assert_values_match_minimax(game, 4);
    }
}

#[test]
fn wins_are_led_around_positions_that_would_repeat() {
    let mut changed = 0;
    for (name, depth) in [("achi", 9), ("mu-torere", 9), ("shisima", 4)] {
        let variant = Variant::built_in(name).unwrap().with_repetitions(2);
        let table = Table::solve(&variant).unwrap();
        for seed in 0..if name == "mu-torere" { 300 } else { 12 } {
            let game = play_out(
                Game::new(&variant),
                [0, 1000].map(|side| player(Level::Random, seed + side, &table)),
            );
            let late =
                game.positions().iter().position(|&position| variant.hand(position, Side::O) == 0);
            let Some(late) = late else { continue };
            let mut sliding = Game::from_position(&variant, game.positions()[late]);
            game.played()[late..].iter().for_each(|&next| sliding.play(next).unwrap());
            changed += assert_values_match_minimax(sliding, depth);
        }
    }
    assert!(changed > 0, "no game met the case under test");
}

#[test]
fn a_win_that_the_ply_cap_cuts_off_is_a_draw() {
    let morris = Variant::built_in("three-mens-morris").unwrap();
    let value = |cap| {
        Judge::new(&Table::solve(&morris).unwrap())
            .value(&Game::new(&morris.with_max_plies(cap)))
            .unwrap()
            .0
    };
    assert_eq!([value(8), value(9)], [Value::Draw, Value::Win(9)]);
}

#[test]
fn the_table_levels_never_give_up_a_value() {
    for variant in BuiltIn::small().map(|game| game.variant().with_max_plies(60)) {
        let table = Table::solve(&variant).unwrap();
        for (seed, &level) in
            (0..20).zip(Level::ALL.iter().filter(|level| level.uses_table()).cycle())
        {
            let side = Side::BOTH[seed as usize / 10];
            let level_of = |seat| if seat == side { level } else { Level::Random };
            let game = play_out(
                Game::new(&variant),
                Side::BOTH.map(|seat| player(level_of(seat), seed, &table)),
            );
            for judgement in
                Judge::new(&table).review(&game).unwrap().iter().skip(side.index()).step_by(2)
            {
                assert_eq!(judgement.played, judgement.best, "{level} in {game:?}");
            }
        }
    }
}

#[test]
fn a_seed_decides_the_game_at_every_level() {
    let variant = Variant::built_in("do-guti").unwrap();
    let table = Table::solve(&variant).unwrap();
    for &level in Level::ALL {
        let game = |seed| {
            play_out(Game::new(&variant), [seed, seed + 1].map(|seed| player(level, seed, &table)))
        };
        assert_eq!(game(1).played(), game(1).played(), "{level}");
        assert!((2..20).any(|seed| game(seed).played() != game(1).played()), "{level}");
    }
}

#[test]
fn careless_levels_miss_a_win_at_their_stated_rate() {
    let classic = Variant::classic();
    let game = Game::from_position(&classic, classic.parse_position("xo.xo x").unwrap());
    let (table, missing) = (
        Table::solve(&classic).unwrap(),
        Move::slide(classic.point("a1").unwrap(), classic.point("b2").unwrap()),
    );
    let rates = [
        (Level::Random, 0.5),
        (Level::Easy, 0.15),
        (Level::Medium, 0.05),
        (Level::Hard, 0.0),
        (Level::Perfect, 0.0),
    ];
    for (level, rate) in rates {
        let mut player = player(level, 3, &table);
        assert!(player.policy(&game).unwrap().contains(&(missing, rate)), "{level}");
        let missed = (0..4000).filter(|_| player.pick(&game).unwrap() == Some(missing)).count();
        assert!((missed as f64 / 4000.0 - rate).abs() <= rate / 4.0, "{level}: {missed}");
    }
}

#[test]
fn a_review_marks_the_losing_move_and_the_missed_win() {
    let classic = Variant::classic();
    let mut game = Game::from_position(&classic, classic.parse_position("xoox. o").unwrap());
    for text in ["b2c1", "a1b2"] {
        game.play_text(text).unwrap();
    }
    let review = Judge::new(&Table::solve(&classic).unwrap()).review(&game).unwrap();
    let marks: Vec<_> = review.iter().map(|judged| (judged.loses(), judged.misses_win())).collect();
    assert_eq!(marks, [(true, true), (false, true)]);
}

#[test]
fn every_level_has_lines_to_show_with_and_without_a_table() {
    let variant = Variant::built_in("three-mens-morris").unwrap();
    let (table, game) = (Table::solve(&variant).unwrap(), Game::new(&variant));
    for (&level, has_table) in Level::ALL.iter().flat_map(|level| [(level, true), (level, false)]) {
        let (mut player, mut limits) = (Player::new(level, Some(1)), Limits::to_depth(4));
        player.set_table(has_table.then(|| table.clone()));
        for wanted in [1, 1, 1, 3, 99] {
            limits.multi_pv = wanted;
            let choice = player.choose(&game, &limits, &mut ()).unwrap().unwrap();
            let lines = player.lines(&game, &limits, &choice).unwrap();
            assert_eq!(lines.len(), wanted.min(9), "{level}");
            match choice.source {
                Source::Chance if wanted > 1 => continue,
                Source::Table(_) => assert_eq!(lines[0].moves.len(), 9),
                _ => {}
            }
            assert_eq!(lines[0].moves[0], choice.chosen, "{level}");
        }
    }
}
