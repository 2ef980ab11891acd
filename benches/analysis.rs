//! The general solver, and judging under a repetition rule beside the play that it judges.

use std::time::Duration;

use criterion::{Criterion, Throughput};
use ponghauki_rules::{Draft, Game, Variant};
use ponghauki_solver::{Judge, Level, Player, Solution, SolveOptions, Table};

/// Two stones a side on a ring, each pair side by side.
fn ring(points: usize) -> Variant {
    let name = |point: usize| format!("p{}", point % points);
    let mut draft = Draft::default();
    draft.points = (0..points).map(|point| name(point).as_str().into()).collect();
    draft.edges = (0..points).map(|point| [name(point), name(point + 1)]).collect();
    draft.start = [vec![name(0), name(1)], vec![name(points - 2), name(points - 1)]];
    draft.build().unwrap()
}

fn general_solver(criterion: &mut Criterion) {
    let variant = ring(52);
    let solve = || Solution::of(&variant, &SolveOptions::default()).unwrap().counts();
    let expected = Table::solve(&variant).unwrap().reachable_counts(&SolveOptions::default());
    let expected = expected.unwrap();
    let mut group = criterion.benchmark_group("general");
    group.throughput(Throughput::Elements(expected.total()));
    group.bench_function("ring-52-2", |bencher| bencher.iter(|| assert_eq!(solve(), expected)));
}

fn random_games(variant: &Variant) -> Vec<Game> {
    let mut player = Player::new(Level::Random, Some(1));
    let play = |_| {
        let mut game = Game::new(variant);
        while let Some(next) = player.pick(&game).unwrap() {
            game.play(next).unwrap();
        }
        game
    };
    (0..100).map(play).collect()
}

fn judging(criterion: &mut Criterion) {
    let teeko = Variant::built_in("teeko").unwrap();
    for (name, variant) in [("ring-26-2", ring(26).with_repetitions(3)), ("teeko", teeko)] {
        let (games, table) = (random_games(&variant), Table::solve(&variant).unwrap());
        let mut group = criterion.benchmark_group(format!("repetition/{name}"));
        let plies = games.iter().map(|game| game.played().len() as u64).sum();
        group.throughput(Throughput::Elements(plies));
        group.bench_function("play", |bencher| bencher.iter(|| random_games(&variant)));
        let mut judge = Judge::new(&table);
        let mut is_proven = |game| judge.review(game).unwrap().iter().all(|judged| judged.proven);
        group.bench_function("judge", |bencher| {
            bencher.iter(|| assert!(games.iter().all(&mut is_proven)));
        });
    }
}

fn main() {
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = quick.measurement_time(Duration::from_secs(1)).configure_from_args();
    [general_solver, judging].into_iter().for_each(|run| run(&mut criterion));
    criterion.final_summary();
}
