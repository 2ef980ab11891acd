//! Values under a history, against the general solver on the game with its repeats drawn.

use ponghauki_lab::strategies::{games_of, variants};
use ponghauki_rules::{Edit, Game, Move, Position, Variant};
use ponghauki_solver::{
    Budget, Judge, Level, Player, Ruleset, Solution, SolveOptions, Table, TableError, Value,
};
use proptest::prelude::*;

use super::tables::board;
use crate::support::seeded;

/// The game from its last position on, in which whatever would repeat too often is a draw.
struct RepeatsDrawn<'a>(&'a Game);

impl Ruleset for RepeatsDrawn<'_> {
    /// The flag marks the root, which has stood already and is no draw.
    type State = (Position, bool);
    type Move = Move;

    fn start(&self) -> Self::State {
        (self.0.position(), true)
    }

    fn moves(&self, &(position, _): &Self::State) -> impl Iterator<Item = (Move, Self::State)> {
        let moves = self.0.variant().moves(position);
        moves.map(move |next| (next, (position.after(next).with_plies(1), false)))
    }

    fn result(&self, &(position, is_root): &Self::State) -> Option<Value> {
        let limit = self.0.variant().repetitions().unwrap();
        let repeats = !is_root && self.0.occurrences(position) + 1 >= limit;
        self.0.variant().result(&position).or(repeats.then_some(Value::Draw))
    }
}

/// Checks every move of every ply, and counts those that the history made longer and drawn.
fn assert_judged_truly(judge: &mut Judge, whole: &Game) -> [usize; 2] {
    let mut game = Game::from_position(whole.variant(), whole.positions()[0]);
    let (mut judged, mut changed) = (Vec::new(), [0; 2]);
    for &played in whole.played() {
        assert!(judge.moves(&game, &mut judged).unwrap(), "{game:?}");
        let rules = RepeatsDrawn(&game);
        let truth = Solution::of(&rules, &SolveOptions::default()).unwrap();
        for (next, value) in truth.move_values(&rules.start()) {
            let capped = value.within(game.variant().plies_left(game.position()));
            assert!(judged.contains(&(next, capped)), "{game:?}: {judged:?} lacks {capped}");
            let child = game.position().after(next);
            if game.occurrences(child) == 0
                && value != judge.table().entry(child).unwrap().of_move()
            {
                changed[usize::from(value == Value::Draw)] += 1;
            }
        }
        game.play(played).unwrap();
    }
    changed
}

fn random_games(variant: &Variant, games: usize) -> impl Iterator<Item = Game> {
    let mut player = Player::new(Level::Random, Some(1));
    (0..games).map(move |_| {
        let mut game = Game::new(variant);
        while let Some(next) = player.pick(&game).unwrap() {
            game.play(next).unwrap();
        }
        game
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_judge_is_right_under_any_rules(game in games_of(variants().prop_map(|it| it.with_repetitions(2)))) {
        assert_judged_truly(&mut Judge::new(&Table::solve(game.variant())?), &game);
    }
}

#[test]
fn one_judge_follows_many_games_through_longer_and_vanished_wins() {
    let mut ring = board("ring-26-2").to_draft();
    ring.points.truncate(10);
    let name = |point: usize| ring.points[point % 10].name.clone();
    ring.edges = (0..10).map(|point| [name(point), name(point + 1)]).collect();
    ring.start = [vec![name(0), name(1)], vec![name(5), name(8)]];
    let (ring, mut changed) = (ring.build().unwrap(), [0; 2]);
    let torere = Variant::built_in("mu-torere").unwrap();
    for variant in [ring.with_repetitions(3), ring.with_max_plies(30), ring, torere] {
        let mut judge = Judge::new(&Table::solve(&variant).unwrap());
        for game in random_games(&variant, 15) {
            let [longer, drawn] = assert_judged_truly(&mut judge, &game);
            changed = [changed[0] + longer, changed[1] + drawn];
        }
    }
    assert!(changed[0] > 0 && changed[1] > 0, "a case under test was not met: {changed:?}");
}

#[test]
fn a_judge_is_right_where_proofs_are_long() {
    let morris = Variant::built_in("three-mens-morris").unwrap();
    let jumping =
        Edit::apply_all(&[Edit::Jump, Edit::parse("may-pass", "").unwrap()], &morris).unwrap();
    let hare = Variant::built_in("hare-and-hounds").unwrap();
    for variant in [hare, jumping].map(|it| it.with_repetitions(2)) {
        let mut judge = Judge::new(&Table::solve(&variant).unwrap());
        random_games(&variant, 3).for_each(|game| _ = assert_judged_truly(&mut judge, &game));
    }
    let ring = board("ring-26-2");
    let game = random_games(&ring, 20).find(|game| (6..12).contains(&game.played().len())).unwrap();
    assert_judged_truly(&mut Judge::new(&Table::solve(&ring).unwrap()), &game);
}

#[test]
fn judging_under_repetition_takes_a_few_steps_a_move() {
    let variant = board("ring-26-2").with_repetitions(3);
    let (mut judge, budget) = (Judge::new(&Table::solve(&variant).unwrap()), Budget::new());
    judge.set_budget(budget.clone());
    let games = random_games(&variant, 200);
    let judged: Vec<_> = games.flat_map(|game| judge.review(&game).unwrap()).collect();
    assert!(judged.iter().all(|judgement| judgement.proven));
    assert!((1..100).contains(&(budget.spent() / judged.len() as u64)), "{}", budget.spent());
}

#[test]
fn a_stopped_judge_says_what_it_has_not_proven() {
    let variant = board("ring-26-2").with_repetitions(3);
    let table = Table::solve(&variant).unwrap();
    let (mut judge, budget, mut unproven) = (Judge::new(&table), Budget::new(), 0);
    judge.set_budget(budget.clone());
    budget.cancel();
    for game in random_games(&variant, 20) {
        for (hasty, true_one) in
            judge.review(&game).unwrap().iter().zip(Judge::new(&table).review(&game).unwrap())
        {
            assert!(!hasty.proven || *hasty == true_one, "{game:?}");
            unproven += usize::from(!hasty.proven);
        }
    }
    assert!(unproven > 0);
}

#[test]
fn a_table_of_other_rules_is_refused() {
    let classic = Variant::classic();
    let table = Table::solve(&classic).unwrap();
    let mut passing = classic.to_draft();
    passing.may_pass = true;
    for other in
        [classic.with_misere(true), classic.join("a3", "c3").unwrap(), passing.build().unwrap()]
    {
        let game = Game::new(&other);
        assert!(matches!(
            Judge::new(&table).moves(&game, &mut Vec::new()),
            Err(TableError::OtherRules)
        ));
        assert!(matches!(Judge::new(&table).value(&game), Err(TableError::OtherRules)));
        for level in [Level::Perfect, Level::Trapper] {
            let mut player = Player::new(level, Some(1));
            player.set_table(Some(table.clone()));
            player.pick(&Game::new(&classic)).unwrap();
            assert!(matches!(player.pick(&game), Err(TableError::OtherRules)), "{other:?}");
            assert!(matches!(player.policy(&game), Err(TableError::OtherRules)), "{other:?}");
        }
    }
}

#[test]
fn a_table_serves_other_starts_names_and_draw_rules() {
    let achi = Variant::built_in("achi").unwrap();
    let table = Table::solve(&achi).unwrap();
    let later = achi.with_start("xoxoxo... x").unwrap();
    for other in [achi.with_name("other"), achi.endless(), achi.with_max_plies(6), later] {
        let game = Game::new(&other);
        let own = Judge::new(&Table::solve(&other).unwrap()).value(&game).unwrap().0;
        assert_eq!(Judge::new(&table).value(&game).unwrap().0, own, "{other:?}");
    }
}
