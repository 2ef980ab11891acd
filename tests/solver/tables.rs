//! Retrograde tables.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use ponghauki_formats::variant;
use ponghauki_lab::strategies::variants;
use ponghauki_rules::{BuiltIn, Chains, Draft, Edit, Jumping, Position, Side, Variant};
use ponghauki_solver::{
    Budget, Counts, PositionIndex, SolveError, SolveOptions, Stopped, Symmetries, Table,
    TableError, Tuning, Value,
};
use proptest::prelude::*;

use super::naive;
use crate::support::{data, seeded};

pub fn board(name: &str) -> Variant {
    variant::read(data(&format!("boards/{name}.json")).as_ref()).unwrap()
}

/// Points `p0` onwards, joined where `joined` says so, with the stones of x first and of o last.
pub fn graph(points: usize, [x, o]: [usize; 2], joined: impl Fn(usize, usize) -> bool) -> Draft {
    let names: Vec<String> = (0..points).map(|point| format!("p{point}")).collect();
    let pairs = (0..points).flat_map(|b| (0..b).map(move |a| (a, b)));
    let mut draft = Draft::default();
    draft.points = names.iter().map(|name| name.as_str().into()).collect();
    draft.edges = pairs
        .filter(|&(a, b)| joined(a, b))
        .map(|(a, b)| [a, b].map(|end| names[end].clone()))
        .collect();
    draft.start = [names[..x].to_vec(), names[points - o..].to_vec()];
    draft
}

/// Random variants, closed under turning their first points round so that they have symmetries.
pub fn symmetric_variants() -> impl Strategy<Value = Variant> {
    (variants(), 2..=8_usize).prop_map(|(variant, turned)| {
        let mut draft = variant.to_draft();
        let ring: Vec<String> =
            draft.points.iter().take(turned).map(|point| point.name.clone()).collect();
        for steps in 1..ring.len() {
            let turn = |name: String| match ring.iter().position(|known| *known == name) {
                Some(place) => ring[(place + steps) % ring.len()].clone(),
                None => name,
            };
            let own = variant.to_draft();
            let turn_all = |names: Vec<String>| names.into_iter().map(turn).collect();
            draft.edges.extend(own.edges.into_iter().map(|edge| edge.map(turn)));
            draft.lines.extend(own.lines.into_iter().map(turn_all));
            draft.mills.extend(own.mills.into_iter().map(turn_all));
            draft.guarded.extend(own.guarded.into_iter().map(turn));
            draft.jumps.extend(own.jumps.into_iter().map(|jump| jump.map(turn)));
            for (side, (arrows, goals)) in own.arrows.into_iter().zip(own.goals).enumerate() {
                draft.arrows[side].extend(arrows.into_iter().map(|arrow| arrow.map(turn)));
                draft.goals[side].extend(goals.into_iter().map(turn_all));
            }
        }
        // Two jumps may not have the same ends, and dropping all such keeps the symmetry.
        let mut jumps = std::mem::take(&mut draft.jumps);
        jumps.iter_mut().filter(|jump| jump[0] > jump[2]).for_each(|jump| jump.reverse());
        jumps.sort();
        jumps.dedup();
        let rivals =
            |[a, _, b]: &[String; 3]| jumps.iter().filter(|it| it[0] == *a && it[2] == *b).count();
        draft.jumps = jumps.iter().filter(|jump| rivals(jump) == 1).cloned().collect();
        draft.banned_first_moves.clear();
        draft.build().unwrap()
    })
}

fn assert_equals_naive_solver(variant: &Variant, options: &[SolveOptions]) {
    let expected = naive::solve(variant);
    let all_placed = expected.iter().filter(|&(&position, _)| naive::is_full(variant, position));
    let counts: Counts = all_placed.map(|(_, &value)| value).collect();
    let reachable: Counts =
        naive::reachable(variant).iter().map(|position| expected[position]).collect();
    let material = |position: Position| {
        let placed = Side::BOTH.map(|side| position.stones(side).len());
        (position.turn(), placed, Side::BOTH.map(|side| variant.hand(position, side)))
    };
    let mut materials: HashMap<_, Counts> = HashMap::new();
    expected
        .iter()
        .for_each(|(&it, &value)| materials.entry(material(it)).or_default().add(value, 1));
    let mut in_play: HashSet<_> = naive::reachable(variant).into_iter().map(material).collect();
    in_play.retain(|(_, placed, hands)| {
        Side::BOTH.iter().all(|&it| placed[it] + hands[it] >= variant.fewest(it))
    });
    for options in options {
        let table = Table::solve_with(variant, options).unwrap();
        for (&position, &value) in &expected {
            assert_eq!(
                table.entry(position).unwrap(),
                value,
                "{}",
                variant.position_text(position)
            );
        }
        assert_eq!((table.counts(), table.reachable_counts(options).unwrap()), (counts, reachable));
        let rows = table.materials().unwrap().into_iter();
        let rows: HashMap<_, _> =
            rows.map(|it| ((it.turn, it.placed, it.hands), it.counts)).collect();
        assert!(rows.iter().all(|(material, counts)| materials[material] == *counts));
        assert!(in_play.iter().all(|material| rows.contains_key(material)));
    }
}

pub fn tuned(tuning: Tuning) -> SolveOptions<'static> {
    SolveOptions::default().tuning(tuning)
}

/// Each layout without symmetry, with all, and with some on the portable path.
fn every_way() -> Vec<SolveOptions<'static>> {
    let ways = |crowded| {
        [(1, false), (Symmetries::LIMIT, false), (6, true)]
            .map(|(most, portable)| tuned(Tuning { symmetries: Some(most), crowded, portable }))
    };
    [Some(false), Some(true)].into_iter().flat_map(ways).collect()
}

/// Checks about 20,000 positions, spread evenly, against their children.
fn assert_follows_from_children(table: &Table) {
    let (variant, index) = (table.variant(), PositionIndex::new(table.variant()).unwrap());
    for number in (0..index.size()).step_by(index.size() as usize / 20_000 + 1) {
        let position = index.position(number).unwrap();
        let expected = naive::from_children(variant, position, |child| table.entry(child).unwrap());
        assert_eq!(table.value(position).unwrap(), expected, "{}", variant.position_text(position));
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn the_solver_equals_a_naive_one(variant in variants()) {
        assert_equals_naive_solver(&variant, &every_way());
    }

    #[test]
    fn the_solver_equals_a_naive_one_under_symmetry(variant in symmetric_variants()) {
        prop_assert!(Symmetries::of(&variant).order() > 1 || variant.points().len() == 1);
        assert_equals_naive_solver(&variant, &every_way());
    }

    #[test]
    fn every_entry_follows_from_its_children(variant in variants()) {
        assert_follows_from_children(&Table::solve(&variant)?);
    }

    #[test]
    fn the_index_is_dense(variant in variants()) {
        let index = PositionIndex::new(&variant)?;
        let number = |position| index.number(position).unwrap();
        let can_arise = |position: &Position| {
            let falls_short = |side| variant.chains() == Chains::Never && position.lost(side) > 0 && variant.stone_count(side) - position.lost(side) + 1 < variant.fewest(side);
            !Side::BOTH.into_iter().any(falls_short)
        };
        let mut numbers: Vec<u64> = naive::positions(&variant).into_iter().filter(can_arise).map(number).collect();
        numbers.sort_unstable();
        prop_assert!(numbers.into_iter().eq(0..index.size()));
        prop_assert!(index.positions().map(number).eq(0..index.size()));
    }
}

#[test]
fn blocks_of_many_rows_equal_the_naive_solver_with_lines_and_guards() {
    let mut wheel = graph(12, [6, 5], |a, b| b == 11 || b == a + 1 || (a, b) == (0, 10));
    wheel.guarded = vec!["p11".into()];
    wheel.lines = (0..11)
        .map(|first| (first..first + 5).map(|point| format!("p{}", point % 11)).collect())
        .collect();
    for misere in [false, true] {
        assert_equals_naive_solver(&wheel.build().unwrap().with_misere(misere), &every_way());
    }
}

#[test]
fn the_small_built_in_games_equal_the_naive_solver() {
    for game in BuiltIn::small() {
        assert_equals_naive_solver(&game.variant(), &[SolveOptions::default()]);
    }
}

#[test]
fn symmetries_are_found_from_the_rules() {
    let order = |variant: Variant| Symmetries::of(&variant).order();
    let built_in = |name| order(Variant::built_in(name).unwrap());
    // Achi and Shisima share a wheel, whose eighth turns keep only Shisima's lines.
    assert_eq!(["classic", "shisima", "achi"].map(built_in), [2, 16, 8]);
    assert_eq!(["grid-4x5-9", "grid-7x7-20", "wheel-20-10"].map(board).map(order), [4, 8, 40]);
    assert_eq!(order(board("grid-4x5-9").cut("a4", "b4").unwrap()), 1);
    // The hounds' arrows leave one of the board's two mirrors.
    assert_eq!(["hare-and-hounds", "kaooa", "bagh-chal"].map(built_in), [2, 10, 8]);
}

#[test]
fn tables_are_the_same_for_any_threads_and_instructions() {
    let (crowded, sparse) = (board("grid-4x5-9"), board("grid-4x4-6").cut("a4", "b4").unwrap());
    for variant in [crowded, sparse, chase()] {
        let bytes = [(1, false), (5, false), (2, true)].map(|(threads, portable)| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let table = pool.install(|| {
                Table::solve_with(&variant, &tuned(Tuning { portable, ..Tuning::default() }))
            });
            let mut bytes = Vec::new();
            table.unwrap().write_to(&mut bytes, &SolveOptions::default()).unwrap();
            bytes
        });
        assert!(bytes[0] == bytes[1] && bytes[1] == bytes[2]);
    }
}

/// A wide ring on which x captures, o jumps, and both may pass.
fn chase() -> Variant {
    let mut chase = graph(40, [2, 2], |a, b| b == a + 1 || (a, b) == (0, 39));
    chase.jumps =
        (0..40).map(|first| [0, 1, 2].map(|step| format!("p{}", (first + step) % 40))).collect();
    (chase.jumping, chase.may_pass) = ([Some(Jumping::Capture), Some(Jumping::Over)], true);
    chase.fewest = [0, 1];
    chase.build().unwrap()
}

#[test]
fn both_kernels_agree_on_boards_of_many_regions() {
    let square = board("grid-4x4-6");
    for flags in [&["capture", "may-pass"][..], &["jump", "misere"]] {
        let mut edits: Vec<_> = flags.iter().map(|flag| Edit::parse(flag, "").unwrap()).collect();
        edits.extend([
            Edit::parse("fewest", "5").unwrap(),
            Edit::parse("goal", "x:b2,c3,b3,c2").unwrap(),
        ]);
        let variant = Edit::apply_all(&edits, &square).unwrap();
        let [sparse, crowded] = [false, true].map(Some).map(|crowded| {
            let table =
                Table::solve_with(&variant, &tuned(Tuning { crowded, ..Tuning::default() }))
                    .unwrap();
            assert_follows_from_children(&table);
            table.counts()
        });
        assert_eq!(sparse, crowded);
    }
}

#[test]
fn cells_have_two_bytes_from_the_start_where_moves_are_many() {
    // From four hubs x has 224 moves, each of which leaves o blocked.
    let hubs = graph(60, [4, 0], |a, _| a < 4).build().unwrap().with_misere(true);
    let table =
        Table::solve_with(&hubs, &tuned(Tuning { symmetries: Some(1), ..Tuning::default() }))
            .unwrap();
    assert_eq!(table.value(hubs.start()).unwrap(), Value::Loss(1));
}

#[test]
fn large_and_lopsided_boards_follow_from_their_children() {
    let ring = |stones| graph(64, stones, |a, b| b == a + 1 || (a, b) == (0, 63)).build().unwrap();
    let mut placing = graph(13, [0, 0], |a, b| b == a + 1 || b == a + 4);
    placing.hand = [6, 5];
    // Over 64 pairs of points are joined.
    let dense = graph(34, [32, 1], |a, b| (a + b) % 5 != 0).build().unwrap();
    for variant in [
        board("grid-4x5-9"),
        board("wheel-20-10"),
        ring([61, 2]),
        ring([1, 2]),
        placing.build().unwrap(),
        dense,
        chase(),
    ] {
        assert_follows_from_children(&Table::solve(&variant).unwrap());
    }
}

/// x walks three stones 45 points down a corridor, while o shuffles on two points of its own.
pub fn corridor() -> Variant {
    let mut draft = graph(50, [3, 1], |a, b| b == a + 1 && b != 48);
    draft.lines = vec![vec!["p45".into(), "p46".into(), "p47".into()]];
    draft.build().unwrap()
}

#[test]
fn distances_past_255_plies_are_right() {
    let table = Table::solve(&corridor()).unwrap();
    assert_eq!(table.value(table.variant().start()).unwrap(), Value::Win(2 * 3 * 45 - 1));
    assert_follows_from_children(&table);
    let narrow = SolveOptions::default().memory(Table::memory_needed(&corridor()) as u64);
    assert!(matches!(Table::solve_with(&corridor(), &narrow), Err(SolveError::OverBudget { .. })));
}

#[test]
fn huge_symmetry_groups_are_cut_down() {
    let complete = Table::solve(&graph(16, [7, 7], |_, _| true).build().unwrap()).unwrap();
    assert_eq!((complete.counts().draw, complete.counts().total()), (823_680, 823_680));
    let scattered = Table::solve(&graph(64, [1, 2], |_, _| false).build().unwrap()).unwrap();
    assert_eq!(scattered.counts().loss, scattered.counts().total());
    let refused = Table::solve(&graph(64, [20, 20], |_, _| true).build().unwrap());
    assert!(matches!(refused, Err(SolveError::OverBudget { .. })));
}

#[test]
fn the_budget_admits_exactly_what_fits() {
    let variant = board("grid-4x4-6");
    let needed = Table::memory_needed(&variant) as u64;
    let solve = |bytes| Table::solve_with(&variant, &SolveOptions::default().memory(bytes));
    assert!(solve(needed).is_ok());
    assert!(matches!(solve(needed - 1), Err(SolveError::OverBudget { positions: 3_363_360, .. })));
    assert!(Table::memory_needed(&board("grid-5x5-12")) < 100_000_000);
    assert!(Table::memory_needed(&board("grid-5x5-11")) < 1 << 30);
    assert!(matches!(
        PositionIndex::new(&board("grid-7x7-20")),
        Err(SolveError::Uncountable { .. })
    ));
}

#[test]
fn a_budget_stops_every_phase() {
    let (variant, whole) = (board("grid-4x5-9"), Budget::new());
    let table = Table::solve_with(&variant, &SolveOptions::default().budget(&whole)).unwrap();
    for allowed in [0, 1, 2, 4, 9].map(|tenths| whole.spent() * tenths / 10) {
        let budget = Budget::new().with_work(allowed);
        let stopped = Table::solve_with(&variant, &SolveOptions::default().budget(&budget));
        assert!(matches!(stopped, Err(SolveError::Stopped(Stopped::OutOfWork))));
        assert!(budget.spent() < allowed + 200_000, "{} of {allowed}", budget.spent());
    }
    whole.cancel();
    let options = SolveOptions::default().budget(&whole);
    for stopped in [table.reachable_counts(&options), table.distinct_counts(&options)] {
        assert!(matches!(stopped, Err(SolveError::Stopped(Stopped::Cancelled))));
    }
}

#[test]
fn progress_runs_up_to_its_estimate() {
    let reports = Mutex::new(Vec::new());
    let note = |progress| reports.lock().unwrap().push(progress);
    Table::solve_with(&board("grid-4x5-9"), &SolveOptions::default().progress(&note)).unwrap();
    let reports = reports.into_inner().unwrap();
    let (first, last) = (reports[0], reports[reports.len() - 1]);
    assert!(first.done < first.total / 10 && last.done > last.total / 10 * 9, "{first:?} {last:?}");
}

#[test]
fn a_position_of_other_rules_has_no_value() {
    let table = Table::solve(&Variant::classic()).unwrap();
    for name in ["achi", "shisima"] {
        let foreign = Variant::built_in(name).unwrap().start();
        assert!(matches!(table.value(foreign), Err(TableError::ForeignPosition)));
    }
}
