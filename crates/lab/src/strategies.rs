//! [Proptest](mod@proptest) strategies for variants, rule edits, positions and games.
//!
//! ```
//! use ponghauki_lab::strategies::variants_with_position;
//! use proptest::prelude::*;
//!
//! proptest!(|((variant, position) in variants_with_position())| {
//!     for next in variant.moves(position) {
//!         prop_assert_eq!(position.after(next).before(next), position);
//!     }
//! });
//! ```
//!
//! They cover every rule, and will gain each that is added. Filter out what a property is not about.
//!
//! Every part of a case is drawn independently and only then fitted to the rest. So no case is
//! rejected, and a variant goes on shrinking together with its position, game or edit.

mod blueprint;
mod edits;
mod extras;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;

use ponghauki_rules::{Edit, Game, Move, PointSet, Position, Side, Variant};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

/// The most plies in a game from [`games`].
const LONGEST_GAME: usize = 60;

/// Variants of 1 to 8 points under any combination of the rules, with unequal sides, boards in
/// pieces and either side to start.
///
/// They shrink towards fewer points, edges, stones and rules.
pub fn variants() -> impl Strategy<Value = Variant> {
    blueprint::variants(sometimes(0.6, extras::extras()))
}

/// Any position of `variant` on ply 0, whether or not play can reach it.
pub fn positions(variant: &Variant) -> impl Strategy<Value = Position> + use<> {
    with_position(Just(variant.clone())).prop_map(|(_, position)| position)
}

/// Games of up to 60 legal moves from the start of `variant`, finished or not. They shrink
/// towards fewer moves.
pub fn games(variant: &Variant) -> impl Strategy<Value = Game> + use<> {
    games_of(Just(variant.clone()))
}

/// Edits of every kind that apply to `variant`, and leave each side its number of stones.
pub fn edits(variant: &Variant) -> impl Strategy<Value = Edit> + use<> {
    with_edit(Just(variant.clone())).prop_map(|(_, edit)| edit)
}

/// One of [`variants`] with one of its [`positions`].
pub fn variants_with_position() -> impl Strategy<Value = (Variant, Position)> {
    with_position(variants())
}

/// One of the [`games`] of one of [`variants`], which [`Game::variant`] gives.
pub fn variant_games() -> impl Strategy<Value = Game> {
    games_of(variants())
}

/// One of [`variants`] with one of its [`edits`].
pub fn variants_with_edit() -> impl Strategy<Value = (Variant, Edit)> {
    with_edit(variants())
}

/// Each variant of `variants` with one of its [`positions`].
pub fn with_position(
    variants: impl Strategy<Value = Variant>,
) -> impl Strategy<Value = (Variant, Position)> {
    (variants, scatterings()).prop_map(|(variant, stones)| (variant.clone(), stones.on(&variant)))
}

/// One of the [`games`] of each variant of `variants`.
pub fn games_of(variants: impl Strategy<Value = Variant>) -> impl Strategy<Value = Game> {
    (variants, vec(any::<Index>(), 0..=LONGEST_GAME)).prop_map(|(variant, picks)| {
        let mut game = Game::new(&variant);
        for pick in picks {
            let moves: Vec<_> = game.moves().collect();
            if moves.is_empty() {
                break;
            }
            game.play(*pick.get(&moves)).expect("the game listed this move");
        }
        game
    })
}

/// Each variant of `variants` with one of its [`edits`].
pub fn with_edit(
    variants: impl Strategy<Value = Variant>,
) -> impl Strategy<Value = (Variant, Edit)> {
    (variants, edits::plans()).prop_map(|(variant, plan)| (variant.clone(), plan.on(&variant)))
}

/// Choices that make a position on any board.
#[derive(Clone, Debug)]
struct Scattering {
    turn: Side,
    /// For each side, which of the allowed numbers of stones is on the board.
    placed: [Index; 2],
    /// Shuffles the points by their names, so that leaving out an empty one moves no stone.
    seed: u64,
    /// For each side that can be captured, how many of its missing stones are in hand.
    hands: [Index; 2],
}

fn scatterings() -> impl Strategy<Value = Scattering> {
    (sides(), any::<[Index; 2]>(), any::<u64>().no_shrink(), any::<[Index; 2]>())
        .prop_map(|(turn, placed, seed, hands)| Scattering { turn, placed, seed, hands })
}

fn sides() -> impl Strategy<Value = Side> {
    any::<bool>().prop_map(|second| if second { Side::O } else { Side::X })
}

fn sides_or_both() -> impl Strategy<Value = Option<Side>> {
    sometimes(0.6, sides().prop_map(Some))
}

/// Mostly the default, which is also what it shrinks to.
fn sometimes<S: Strategy<Value: Default>>(
    chance: f64,
    values: S,
) -> impl Strategy<Value = S::Value> {
    (weighted(chance), values)
        .prop_map(|(used, value)| if used { value } else { Default::default() })
}

impl Scattering {
    /// No side is more than one stone below its fewest, since the game ends there.
    fn on(&self, variant: &Variant) -> Position {
        const VALID: &str = "each side has an allowed number of stones";
        let kept = |side| variant.fewest(side).saturating_sub(1).min(variant.stone_count(side));
        let stones = self.stones(variant, |side| {
            let (least, most) = variant.placed_range(side).into_inner();
            least.max(kept(side).saturating_sub(variant.hand(variant.start(), side)))..=most
        });
        let fullest = variant.position(stones, self.turn).expect(VALID);
        let hands = Side::BOTH.map(|side| {
            let most = variant.hand(fullest, side);
            let least = kept(side).saturating_sub(stones[side].len());
            if variant.can_be_captured(side) { pick(self.hands[side], least..=most) } else { most }
        });
        variant.position_with_hands(stones, hands, self.turn).expect(VALID)
    }

    fn stones(
        &self,
        variant: &Variant,
        allowed: impl Fn(Side) -> RangeInclusive<usize>,
    ) -> [PointSet; 2] {
        let (mut points, hasher) =
            (Vec::from_iter(variant.points()), BuildHasherDefault::<DefaultHasher>::new());
        points.sort_by_cached_key(|&point| hasher.hash_one((self.seed, variant.point_name(point))));
        let mut empty = points.into_iter();
        Side::BOTH.map(|side| empty.by_ref().take(pick(self.placed[side], allowed(side))).collect())
    }
}

/// The first moves as a ban names them, by their ends. A chain that ends where it began has no such name.
fn bans(variant: &Variant) -> Vec<String> {
    let ends = |first: Move| match (first.from(), first.target()) {
        (Some(from), Some(to)) => (from != to).then_some(Move::slide(from, to)),
        (_, to) => Some(to.map_or(Move::PASS, Move::place)),
    };
    let moves = variant.moves(variant.start()).filter_map(ends);
    moves.map(|ban| variant.move_text(ban).to_string()).collect()
}

fn pick(choice: Index, range: RangeInclusive<usize>) -> usize {
    *range.start() + choice.index(range.count())
}
