//! The levels' games, the trapper's preparation, odds and surveys.

use std::time::Duration;

use criterion::{Criterion, Throughput};
use ponghauki_lab::{Board, Odds, OddsOptions, Survey};
use ponghauki_rules::{Game, Variant};
use ponghauki_solver::{Level, Player, SolveOptions, Table};

fn solved(name: &str) -> Table {
    Table::solve(&Variant::built_in(name).unwrap()).unwrap()
}

fn seated(level: Level, table: &Table) -> Player {
    let mut player = Player::new(level, Some(1));
    player.set_table(Some(table.clone()));
    player
}

/// Whole games of each level against itself, on one thread.
fn games(criterion: &mut Criterion) {
    for name in ["classic", "diagonal"] {
        let (table, mut group) = (solved(name), criterion.benchmark_group(format!("game/{name}")));
        for &level in Level::ALL {
            let (mut player, mut game) = (seated(level, &table), Game::new(table.variant()));
            group.throughput(Throughput::Elements(1)).bench_function(level.name(), |bencher| {
                bencher.iter(|| {
                    game.restart(table.variant().start());
                    while let Some(next) = player.pick(&game).unwrap() {
                        game.play(next).unwrap();
                    }
                    assert!(game.outcome().unwrap().winner.is_none() || !level.uses_table());
                });
            });
        }
    }
}

fn preparation(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("prepare-trapper");
    for name in ["classic", "diagonal", "mu-torere", "achi"] {
        let (table, game) = (solved(name), Game::new(solved(name).variant()));
        group.bench_function(name, |bencher| {
            bencher.iter(|| assert!(seated(Level::Trapper, &table).pick(&game).unwrap().is_some()));
        });
    }
}

fn odds(criterion: &mut Criterion) {
    let (classic, diagonal) = (solved("classic"), solved("diagonal"));
    let endless = diagonal.variant().endless();
    let mut group = criterion.benchmark_group("odds");
    for (name, rules, table, x, wins) in [
        ("ply-cap", classic.variant(), &classic, Level::Trapper, 0.803_680),
        ("repetition", diagonal.variant(), &diagonal, Level::Trapper, 0.843_75),
        ("endless", &endless, &diagonal, Level::Random, 6.0 / 11.0),
    ] {
        let odds = || Odds::new(rules, Some(table), [x, Level::Random], &OddsOptions::default());
        group.bench_function(name, |bencher| {
            bencher.iter(|| assert!((odds().unwrap().x_wins - wins).abs() < 1e-6));
        });
    }
}

fn survey(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("survey");
    group.bench_function("8-points-3-stones", |bencher| {
        bencher.iter(|| {
            let boards = Board::all_connected(8).unwrap();
            let findings =
                Survey::new(3..=3, None).solve(boards, &SolveOptions::default()).unwrap();
            assert_eq!(findings.len(), 11_117);
        });
    });
}

fn main() {
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = quick.measurement_time(Duration::from_secs(1)).configure_from_args();
    [games, preparation, odds, survey].into_iter().for_each(|run| run(&mut criterion));
    criterion.final_summary();
}
