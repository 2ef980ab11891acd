//! Bounding work, stopping it, and deciding which tables to make.

use std::time::Duration;

use ponghauki_rules::{Game, Variant};
use ponghauki_solver::{
    Budget, Level, Limits, Player, Search, SolveError, SolveOptions, Stopped, Table, TablePolicy,
};

use super::tables::board;

#[test]
fn a_part_stops_with_its_whole_and_alone() {
    let whole = Budget::new().with_work(100);
    let (part, other) = (whole.with_work(10), whole.child());
    assert_eq!((part.spend(10), part.spend(1)), (Ok(()), Err(Stopped::OutOfWork)));
    assert_eq!((other.check(), other.work_left()), (Ok(()), 89));
    drop(other.cancel_on_drop());
    assert_eq!((other.check(), whole.check()), (Err(Stopped::Cancelled), Ok(())));
    assert_eq!(whole.child().spend(u64::MAX), Err(Stopped::OutOfWork));
    assert_eq!(whole.spent(), u64::MAX);
}

#[test]
fn a_deadline_is_noticed_by_small_steps() {
    let late = Budget::new().with_time(Duration::ZERO).child();
    assert_eq!((0..2000).try_for_each(|_| late.spend(1)), Err(Stopped::OutOfTime));
    assert_eq!(Budget::new().with_time(Duration::MAX).check(), Ok(()));
}

#[test]
fn a_search_is_charged_its_nodes_and_cancelled_from_another_thread() {
    let (game, mut search) = (Game::new(&board("grid-7x7-20")), Search::default());
    let budget = Budget::new();
    search.set_budget(budget.clone());
    let nodes = search.run(&game, &Limits::to_depth(6), &mut ()).unwrap().nodes;
    assert_eq!(budget.spent(), nodes);
    let endless = std::thread::spawn(move || search.run(&game, &Limits::default(), &mut ()));
    budget.cancel();
    assert!(endless.join().unwrap().is_some());
}

#[test]
fn every_level_keeps_to_its_budget_and_still_moves() {
    for name in ["achi", "diagonal", "hare-and-hounds"] {
        let variant = Variant::built_in(name).unwrap();
        let (table, game) = (Table::solve(&variant).unwrap(), Game::new(&variant));
        for &level in Level::ALL {
            let (mut player, budget) = (Player::new(level, Some(1)), Budget::new().with_work(500));
            player.set_budget(budget.clone());
            player.set_table(Some(table.clone()));
            let chances: f64 = player.policy(&game).unwrap().iter().map(|it| it.1).sum();
            assert!((chances - 1.0).abs() < 1e-9 && player.pick(&game).unwrap().is_some());
            assert!(budget.spent() < 1000, "{level} on {name}: {}", budget.spent());
            assert!(level != Level::Trapper || budget.check().is_err(), "{name}");
        }
    }
}

#[test]
fn a_stopped_answer_is_not_remembered() {
    let variant = Variant::built_in("diagonal").unwrap().endless();
    let table = Table::solve(&variant).unwrap();
    for level in [Level::Hard, Level::Trapper] {
        let [mut hindered, mut free] = [0; 2].map(|_| Player::new(level, Some(1)));
        free.set_table(Some(table.clone()));
        let mut game = Game::new(&variant);
        for _ in 0..20 {
            hindered.set_budget(Budget::new().with_work(0));
            hindered.set_table(Some(table.clone()));
            hindered.policy(&game).unwrap();
            hindered.set_budget(Budget::new());
            assert_eq!(hindered.policy(&game).unwrap(), free.policy(&game).unwrap(), "{level}");
            game.play(free.pick(&game).unwrap().unwrap()).unwrap();
        }
    }
}

#[test]
fn a_solve_stops_with_its_budget() {
    let budget = Budget::new().with_work(1000);
    let solved = Table::solve_with(&board("grid-4x5-9"), &SolveOptions::default().budget(&budget));
    assert!(matches!(solved, Err(SolveError::Stopped(Stopped::OutOfWork))));
}

#[test]
fn the_policy_refuses_and_says_why() {
    let refusal = |policy: TablePolicy, variant| {
        policy.begin(&variant).wait(Duration::from_secs(600)).unwrap().unwrap_err().to_string()
    };
    assert!(refusal(TablePolicy::default(), board("grid-5x5-11")).contains("budget is 128.0 MiB"));
    assert!(
        refusal(TablePolicy::default().positions(59), Variant::classic()).contains("limit is 59")
    );
}

#[test]
fn a_table_is_solved_in_the_background_and_reused_for_equal_rules() {
    let (policy, grid) = (TablePolicy::default(), board("grid-4x4-6"));
    let table = policy.begin(&grid).wait(Duration::from_secs(600)).unwrap().unwrap();
    assert_eq!(table.counts().win, 98_752);
    let (capped, frugal) = (grid.with_max_plies(9), policy.clone().memory(0));
    assert_eq!(frugal.begin(&capped).wait(Duration::ZERO).unwrap().unwrap().variant(), &capped);
    assert!(frugal.admit(&grid.with_misere(true)).is_err());

    policy.begin(&Variant::classic()).wait(Duration::ZERO).unwrap().unwrap();
    assert!(frugal.admit(&grid).is_err() && frugal.given(table).admit(&grid).is_ok());
}
