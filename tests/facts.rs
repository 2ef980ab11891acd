//! The known figures of Pong Hau K'i, each computed from the rules.

use ponghauki_lab::{
    Board, LosingShapes, Odds, OddsOptions, PositionGraph, Reached, SafetyRule, Scope, Survey,
};
use ponghauki_rules::{PointSet, Position, Variant};
use ponghauki_solver::Level::{self, Perfect, Random, Trapper};
use ponghauki_solver::{SolveOptions, Table, Value};

fn diagonal() -> Variant {
    Variant::built_in("diagonal").unwrap()
}

fn graph(variant: &Variant, scope: Scope) -> PositionGraph {
    PositionGraph::new(&Table::solve(variant).unwrap(), scope, &SolveOptions::default()).unwrap()
}

fn count(graph: &PositionGraph, value: Value) -> usize {
    graph.nodes().iter().filter(|node| node.value == value).count()
}

fn points(names: &str) -> PointSet {
    names.split(' ').map(|name| Variant::classic().point(name).unwrap()).collect()
}

fn gap(position: Position) -> PointSet {
    Variant::classic().points() - position.occupied()
}

fn odds(variant: &Variant, x: Level, o: Level) -> Odds {
    let table = Table::solve(variant).unwrap();
    let odds = Odds::new(variant, Some(&table), [x, o], &OddsOptions::default()).unwrap();
    assert!(odds.is_exact());
    odds
}

#[track_caller]
fn assert_near(computed: impl Into<Option<f64>>, known: f64, tolerance: f64) {
    let computed = computed.into().unwrap();
    assert!((computed - known).abs() <= tolerance, "{computed} is not {known}");
}

#[test]
fn of_60_positions_48_are_drawn_8_won_in_one_ply_and_4_lost() {
    let all = graph(&Variant::classic(), Scope::All);
    assert_eq!(all.nodes().len(), 60);
    assert_eq!([Value::Draw, Value::Win(1), Value::Loss(0)].map(|it| count(&all, it)), [48, 8, 4]);
}

#[test]
fn play_reaches_56_positions() {
    assert_eq!(graph(&Variant::classic(), Scope::Reachable).nodes().len(), 56);
}

#[test]
fn no_position_offers_more_than_two_moves() {
    let all = graph(&Variant::classic(), Scope::All);
    assert_eq!(all.nodes().iter().map(|node| node.links.len()).max(), Some(2));
}

#[test]
fn the_lost_positions_are_one_shape() {
    let table = Table::solve(&Variant::classic()).unwrap();
    let reached = Reached::new(&table, &SolveOptions::default()).unwrap();
    let losing = LosingShapes::new(&table, &reached, 10, &SolveOptions::default()).unwrap();
    assert_eq!((losing.count, losing.shapes[0].positions.len()), (1, 4));
    let traps = [(points("a3 a1"), points("c3")), (points("c3 c1"), points("a3"))];
    for &position in &losing.shapes[0].positions {
        assert!(traps.contains(&(position.mover(), gap(position))));
    }
}

#[test]
fn joining_the_top_corners_leaves_60_draws_and_nobody_blocked() {
    let joined = graph(&Variant::classic().join("a3", "c3").unwrap(), Scope::All);
    assert_eq!(count(&joined, Value::Draw), 60);
    assert!(joined.nodes().iter().all(|node| !node.links.is_empty()));
}

#[test]
fn careless_games_last_28_plies_from_the_diagonal_start_with_no_draw_rule() {
    let careless = odds(&diagonal().endless(), Random, Random);
    assert_near(careless.x_wins, 6.0 / 11.0, 1e-14);
    assert_near(careless.o_wins, 5.0 / 11.0, 1e-14);
    assert_near(careless.mean_plies_decided, 28.0, 1e-12);
}

#[test]
fn knowing_the_shape_wins_97_8_percent_in_38_plies_when_games_stop_at_200() {
    let knowing = odds(&diagonal().endless().with_max_plies(200), Perfect, Random);
    assert_near(knowing.x_wins, 0.978097, 5e-7);
    assert_near(knowing.o_wins, 0.0, 0.0);
    assert_near(knowing.mean_plies_decided, 38.20, 5e-3);
}

#[test]
fn with_no_draw_rule_it_always_wins_in_43_plies() {
    let knowing = odds(&diagonal().endless(), Perfect, Random);
    assert_eq!((knowing.x_wins, knowing.o_wins), (1.0, 0.0));
    assert_near(knowing.mean_plies_decided, 43.0, 1e-12);
}

#[test]
fn under_threefold_repetition_it_wins_half_and_the_best_play_27_in_32() {
    let (waiting, trapping) =
        (odds(&diagonal(), Perfect, Random), odds(&diagonal(), Trapper, Random));
    assert_near(waiting.x_wins, 0.50, 0.01);
    assert_near(trapping.x_wins, 0.84375, 1e-12);
    assert_eq!((waiting.o_wins, trapping.o_wins), (0.0, 0.0));
}

#[test]
fn under_classic_perfect_play_wins_48_and_69_percent() {
    let classic = Variant::classic();
    let (first, second) = (odds(&classic, Perfect, Random), odds(&classic, Random, Perfect));
    assert_near(first.x_wins, 0.478951, 5e-7);
    assert_near(first.mean_plies_decided, 27.99, 5e-3);
    assert_near(second.o_wins, 0.685623, 5e-7);
    assert_near(second.mean_plies_decided, 17.75, 5e-3);
    assert_eq!((first.o_wins, second.x_wins), (0.0, 0.0));
}

#[test]
fn under_classic_the_best_play_wins_80_and_99_6_percent() {
    let classic = Variant::classic();
    let (first, second) = (odds(&classic, Trapper, Random), odds(&classic, Random, Trapper));
    assert_near(first.x_wins, 0.803680, 5e-7);
    assert_near(second.o_wins, 0.996094, 5e-7);
    assert_eq!((first.o_wins, second.x_wins), (0.0, 0.0));
}

#[test]
fn the_popular_tip_forbids_no_move_at_all_so_it_plays_like_random() {
    let all = graph(&Variant::classic(), Scope::All);
    let forbidden = [(points("a3 a1"), points("c3")), (points("c3 c1"), points("a3"))];
    let has_the_shape = |after: Position| forbidden.contains(&(after.waiter(), gap(after)));
    let links = all.nodes().iter().flat_map(|node| &node.links);
    assert_eq!(all.nodes().iter().filter(|node| has_the_shape(node.position)).count(), 4);
    assert_eq!(links.filter(|link| has_the_shape(all.nodes()[link.target].position)).count(), 0);
}

#[test]
fn the_true_rule_is_never_to_end_a_move_holding_one_side() {
    let all = graph(&Variant::classic(), Scope::All);
    let rule = SafetyRule::find(&all).unwrap();
    assert_eq!(
        rule.to_string(),
        "Never end your move holding the left side (a3 and a1) or the right side (c3 and c1): \
         your opponent then steps off c3 or a3, and you are blocked. \
         Every other move keeps the draw."
    );
    for link in all.nodes().iter().flat_map(|node| &node.links) {
        let broken = rule.broken_in(all.nodes()[link.target].position);
        assert_eq!(broken.is_some(), link.value.sign() < 0);
    }
}

#[test]
fn of_21_boards_of_five_points_3_are_all_draws_and_9_have_no_draw() {
    let boards = Board::all_connected(5).unwrap();
    let findings = Survey::new(2..=2, None).solve(boards, &SolveOptions::default()).unwrap();
    let with_draws = |draws| findings.iter().filter(|it| it.positions.draw == draws).count();
    assert_eq!((findings.len(), with_draws(60), with_draws(0)), (21, 3, 9));
}
