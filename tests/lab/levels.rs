//! The trapper, and the memo behind the searching levels.

use std::time::Duration;

use ponghauki_lab::strategies::{games, variant_games, variants_with_position};
use ponghauki_lab::{Odds, OddsOptions};
use ponghauki_rules::{Game, Move, Side, Variant};
use ponghauki_solver::{Judge, Level, Limits, Observer, Player, Search, Source, Table, Value};
use proptest::prelude::*;

use super::{after, assert_near, built_in, cut_short, player};
use crate::support::{self, seeded};

fn favourites(player: &mut Player, game: &Game) -> Vec<Move> {
    let policy = player.policy(game).unwrap().into_iter();
    policy.filter(|&(_, chance)| chance > 0.0).map(|(next, _)| next).collect()
}

/// The chance that `side` beats a random mover, by trying every game. With no trapper, `side` takes
/// the best of the moves that keep the game's value.
fn chance(game: &mut Game, side: Side, table: &Table, mut trapper: Option<&mut Player>) -> f64 {
    if let Some(outcome) = game.outcome() {
        return f64::from(outcome.winner == Some(side));
    }
    let is_best = game.position().turn() == side && trapper.is_none();
    let moves = match &mut trapper {
        _ if game.position().turn() != side => game.moves().collect(),
        Some(trapper) => favourites(trapper, game),
        None => favourites(&mut player(Level::Perfect, 0, table), game),
    };
    let mut then = |next| after(game, next, |it| chance(it, side, table, trapper.as_deref_mut()));
    let chances = moves.iter().map(|&next| then(next));
    if is_best { chances.fold(0.0, f64::max) } else { chances.sum::<f64>() / moves.len() as f64 }
}

fn assert_optimal(game: &mut Game) {
    let table = Table::solve(game.variant()).unwrap();
    if Judge::new(&table).value(game).unwrap().0 >= Value::Draw {
        let (side, mut trapper) = (game.position().turn(), player(Level::Trapper, 0, &table));
        let reached = chance(game, side, &table, Some(&mut trapper));
        assert_near(reached, chance(game, side, &table, None), 1e-7);
    }
}

fn trapper_beats_random(variant: &Variant, levels: [Level; 2], work: u64) -> f64 {
    let (table, options) =
        (Table::solve(variant).unwrap(), OddsOptions { work, ..Default::default() });
    let odds =
        Odds::new(variant, Some(&table), levels, &OddsOptions { games: 2000, ..options }).unwrap();
    assert_eq!(odds.o_wins, 0.0);
    odds.x_wins
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_trapper_is_optimal_under_any_rules((variant, position) in variants_with_position()) {
        assert_optimal(&mut Game::from_position(&variant.with_max_plies(6), position));
        assert_optimal(&mut Game::new(&cut_short(&variant, 5)));
    }

    #[test]
    fn the_trapper_makes_only_perfect_moves(mut game in variant_games()) {
        let table = Table::solve(game.variant())?;
        let mut perfect = player(Level::Perfect, 0, &table);
        let mut trapper = player(Level::Trapper, 0, &table);
        while game.undo().is_some() {
            let (safe, chosen) = (favourites(&mut perfect, &game), favourites(&mut trapper, &game));
            prop_assert!(!chosen.is_empty() && chosen.iter().all(|next| safe.contains(next)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_trapper_is_optimal_after_any_history(
        mut game in games(&built_in("diagonal").with_max_plies(26)),
    ) {
        game.undo();
        assert_optimal(&mut game);
    }

    #[test]
    fn a_remembered_search_is_the_search(mut game in variant_games(), depth in 1..=6_u32) {
        let (mut hard, limits) = (Player::new(Level::Hard, Some(0)), Limits::to_depth(depth));
        while game.undo().is_some() {
            let fresh = Search::default().run(&game, &limits, &mut ()).unwrap();
            for _ in 0..2 {
                let source = hard.choose(&game, &limits, &mut ())?.unwrap().source;
                let Source::Search(report) = source else { panic!("{source:?}") };
                prop_assert_eq!(&report.best_moves, &fresh.best_moves);
                prop_assert_eq!(report.score(), fresh.score());
            }
        }
    }
}

#[test]
fn play_does_not_depend_on_what_a_player_remembers() {
    let (classic, diagonal) = (Variant::classic(), built_in("diagonal"));
    let table = Table::solve(&classic).unwrap();
    for level in [Level::Easy, Level::Hard, Level::Trapper] {
        let mut veteran = player(level, 0, &table);
        let rules = [&classic, &diagonal, &classic.with_max_plies(20), &diagonal.endless()];
        for (seed, variant) in (0..40).zip(rules.into_iter().flat_map(|it| [it; 10])) {
            let play = |player: &mut Player| {
                let (mut game, mut random) =
                    (Game::new(variant), Player::new(Level::Random, Some(seed)));
                player.set_seed(Some(seed));
                while game.outcome().is_none() && game.played().len() < 60 {
                    let mover =
                        if game.played().len() % 2 == 0 { &mut *player } else { &mut random };
                    game.play(mover.pick(&game).unwrap().unwrap()).unwrap();
                }
                game.played().to_vec()
            };
            assert_eq!(play(&mut veteran), play(&mut player(level, 0, &table)), "{level}, {seed}");
        }
    }
}

#[test]
fn a_search_is_remembered_only_if_it_was_whole() {
    let game = Game::new(&built_in("shisima"));
    let mut hard = Player::new(Level::Hard, Some(0));
    let mut depth_and_work = |limits: &Limits| {
        let before = hard.visited();
        let source = hard.choose(&game, limits, &mut ()).unwrap().unwrap().source;
        let Source::Search(report) = source else { panic!("{source:?}") };
        (report.depth, hard.visited() > before)
    };
    let mut rushed = Limits::to_depth(8);
    rushed.move_time = Some(Duration::ZERO);
    assert_eq!(depth_and_work(&rushed), (1, true));
    assert_eq!(depth_and_work(&Limits::to_depth(8)), (8, true));
    assert_eq!(depth_and_work(&rushed), (8, false));
    assert_eq!(depth_and_work(&Limits::to_depth(3)), (3, true));
}

#[test]
fn every_level_keeps_to_the_moves_allowed() {
    for variant in ["classic", "diagonal", "mu-torere"].map(built_in) {
        let (table, game) = (Table::solve(&variant).unwrap(), Game::new(&variant));
        for &level in Level::ALL {
            let (mut player, mut limits) = (player(level, 0, &table), Limits::casual());
            player.pick(&game).unwrap();
            for only in game.moves() {
                limits.only_moves = vec![only];
                assert_eq!(player.choose(&game, &limits, &mut ()).unwrap().unwrap().chosen, only);
            }
        }
    }
}

#[test]
fn a_trapper_that_is_stopped_moves_at_once_and_safely() {
    struct Impatient;
    impl Observer for Impatient {
        fn poll(&mut self, budget: &ponghauki_solver::Budget) {
            budget.cancel();
        }
    }
    let diagonal = built_in("diagonal");
    let game = Game::from_position(&diagonal, diagonal.parse_position("xx.oo x").unwrap());
    let table = Table::solve(&diagonal).unwrap();
    let [mut rushed, mut calm] = [0, 0].map(|seed| player(Level::Trapper, seed, &table));
    let chosen = rushed.choose(&game, &Limits::casual(), &mut Impatient).unwrap().unwrap().chosen;
    calm.pick(&game).unwrap();
    assert!(table.move_values(game.position()).unwrap().contains(&(chosen, Value::Draw)));
    assert!(10 * rushed.visited() < calm.visited());
}

#[test]
fn with_no_draw_rule_the_trapper_wins_as_surely_and_sooner() {
    let endless = built_in("diagonal").endless();
    let table = Table::solve(&endless).unwrap();
    let [waiting, trapping] = [Level::Perfect, Level::Trapper].map(|level| {
        Odds::new(&endless, Some(&table), [level, Level::Random], &OddsOptions::default()).unwrap()
    });
    assert_eq!(trapping.x_wins, 1.0);
    assert!(trapping.mean_plies_decided.unwrap() < waiting.mean_plies_decided.unwrap() / 2.0);
}

#[test]
fn where_the_optimum_is_out_of_reach_the_trapper_still_beats_waiting() {
    let grid = ponghauki_formats::variant::read(support::data("boards/grid-4x4-6.json").as_ref());
    for variant in [built_in("mu-torere"), grid.unwrap().with_max_plies(100)] {
        let [waiting, trapping] = [Level::Perfect, Level::Trapper]
            .map(|level| trapper_beats_random(&variant, [level, Level::Random], 300_000));
        assert!(trapping > waiting + 0.05, "{}: {trapping} and {waiting}", variant.name());
    }
}

#[test]
fn the_engine_is_a_trapper_by_default() {
    assert!(support::piped(&[], "ugi\n").contains("name Level type combo default trapper"));
}
