//! Random variants. All choices are made for the largest board, and points are then left out, so
//! that shrinking one choice leaves the others as they were.

use ponghauki_rules::{Draft, Side, Variant};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::extras::Extras;
use super::{bans, sides, sometimes};

const NAMES: [&str; 8] = ["a1", "b1", "c1", "c2", "c3", "b3", "a3", "a2"];
const POINTS: usize = NAMES.len();

#[derive(Clone, Debug)]
struct Site {
    /// The point is on the board if this exceeds the cut-off.
    standing: u8,
    stone: Option<Side>,
    guarded: bool,
    /// Only the entries for earlier points count.
    joined: [bool; POINTS],
}

#[derive(Clone, Debug)]
struct Blueprint {
    sites: [Site; POINTS],
    cut_off: u8,
    /// Whether a board that is full of stones may stay so.
    may_be_full: bool,
    has_guards: bool,
    hand: [usize; 2],
    lines: Vec<Vec<usize>>,
    bans: Vec<Index>,
    /// The rules that need no board.
    rest: Draft,
    extras: Extras,
}

pub(super) fn variants(extras: impl Strategy<Value = Extras>) -> impl Strategy<Value = Variant> {
    let hands = sometimes(0.3, [0..=3_usize, 0..=3]);
    let lines = sometimes(0.3, vec(vec(0..POINTS, 2..=4), 1..=4));
    let bans = sometimes(0.2, vec(any::<Index>(), 1..=2));
    let cut_offs = (0..7_u8).prop_map(|kept| 6 - kept);
    let sites = std::array::from_fn(|_| sites());
    // The extras shrink first, since they pick among the points that are kept.
    (extras, cut_offs, sites, weighted(0.05), weighted(0.25), hands, lines, bans, boardless_rules())
        .prop_map(|(extras, cut_off, sites, may_be_full, has_guards, hand, lines, bans, rest)| {
            Blueprint { sites, cut_off, may_be_full, has_guards, hand, lines, bans, rest, extras }
        })
        .prop_map(|blueprint| blueprint.build())
}

fn sites() -> impl Strategy<Value = Site> {
    let stones = sometimes(0.7, sides().prop_map(Some));
    (0..14_u8, stones, weighted(0.3), [weighted(0.55); POINTS])
        .prop_map(|(standing, stone, guarded, joined)| Site { standing, stone, guarded, joined })
}

fn boardless_rules() -> impl Strategy<Value = Draft> {
    let draw_rules = (sometimes(0.35, 1..=30_u32), sometimes(0.35, 1..=4_u32));
    (sometimes(0.25, Just(Side::O)), sometimes(0.1, 1..=5_u32), weighted(0.2), draw_rules).prop_map(
        |(turn, plies, misere, (max_plies, repetitions))| {
            let mut draft = Draft::new("random", &[], &[]);
            (draft.start_turn, draft.start_plies, draft.misere) = (turn, plies, misere);
            (draft.max_plies, draft.repetitions) = (max_plies, repetitions);
            draft
        },
    )
}

impl Blueprint {
    fn build(&self) -> Variant {
        const VALID: &str = "a blueprint names only the points that it keeps";
        let mut draft = self.draft();
        let bannable = bans(&draft.build().expect(VALID));
        let picks = self.bans.iter().filter(|_| !bannable.is_empty());
        draft.banned_first_moves = picks.map(|pick| pick.get(&bannable).clone()).collect();
        draft.build().expect(VALID)
    }

    fn draft(&self) -> Draft {
        let name = |site: usize| NAMES[site].to_owned();
        let mut kept: Vec<usize> =
            (0..POINTS).filter(|&site| self.sites[site].standing > self.cut_off).collect();
        if kept.is_empty() {
            kept.push(0);
        }
        let mut draft = self.rest.clone();
        let mut room = kept.len() - usize::from(!self.may_be_full);
        // A side's last stone moves off a point that is left out, so that it keeps none from shrinking.
        let has_site = |side, site: usize| self.sites[site].stone == Some(side);
        let mut homeless = Side::BOTH.into_iter().filter(|&side| {
            (0..POINTS).any(|it| has_site(side, it)) && !kept.iter().any(|&it| has_site(side, it))
        });
        for (place, &site) in kept.iter().enumerate() {
            let Site { stone, guarded, joined, .. } = self.sites[site];
            draft.points.push(NAMES[site].into());
            let neighbours = kept[..place].iter().filter(|&&earlier| joined[earlier]);
            draft.edges.extend(neighbours.map(|&earlier| [name(earlier), name(site)]));
            draft.guarded.extend((guarded && self.has_guards).then(|| name(site)));
            // A side with stones in hand starts with at most one on the board.
            if let Some(side) = stone.or_else(|| homeless.next())
                && room > 0
                && (self.hand[side] == 0 || guarded && draft.start[side].is_empty())
            {
                draft.start[side].push(name(site));
                room -= 1;
            }
        }
        draft.hand[0] = self.hand[0].min(room.div_ceil(2));
        draft.hand[1] = self.hand[1].min(room - draft.hand[0]);
        for line in &self.lines {
            let on_board = kept.iter().copied().filter(|site| line.contains(site));
            draft.lines.push(on_board.map(name).collect());
        }
        draft.lines.retain(|line| !line.is_empty());
        self.extras.add_to(&mut draft);
        draft
    }
}
