//! The tree walk: principal variation search over one root position.
//!
//! Only the game's own history counts for repetition. A winner never needs to repeat a position
//! within the search, so proven values stay exact, and no score depends on the path that led to it,
//! which keeps the transposition table sound.

mod quiescence;

use ponghauki_rules::{Game, Move, Position, Variant};
use rustc_hash::FxHashSet;

use super::evaluation::{Evaluation, Node};
use super::ordering::{History, MoveStack};
use super::scores::{BEST_ESTIMATE, WON, nearer};
use super::transpositions::{Bound, Transpositions, TtEntry};
use crate::counter::Counter;
use crate::judge::drawing_repeats;
use crate::{PositionIndex, Stopped, Value};

pub(super) const MAX_DEPTH: u32 = 200;

pub(super) struct Negamax<'a, E> {
    variant: &'a Variant,
    evaluation: E,
    pub counter: Counter<'a>,
    /// That of the current iteration.
    depth: u32,
    root: Node,
    drawing_repeats: FxHashSet<u64>,
    /// The ply at which the ply cap draws the game.
    cap: Option<i32>,
    transpositions: &'a mut Transpositions,
    waiting: MoveStack,
    history: History,
}

impl<'a, E: Evaluation> Negamax<'a, E> {
    pub fn new(
        game: &'a Game,
        evaluation: E,
        transpositions: &'a mut Transpositions,
        counter: Counter<'a>,
    ) -> Self {
        let (variant, position) = (game.variant(), game.position());
        let cap = variant.plies_left(position).filter(|&left| left < (WON - BEST_ESTIMATE) as u32);
        let plies = cap.map_or(1, |left| left.min(MAX_DEPTH) + 1);
        transpositions.begin_search(PositionIndex::count(variant).saturating_mul(plies.into()));
        Self {
            variant,
            root: Node { position, ply: 0, estimate: evaluation.root_estimate() },
            evaluation,
            counter,
            depth: 0,
            drawing_repeats: drawing_repeats(game).map(Position::hash_key).collect(),
            cap: cap.map(|left| left as i32),
            transpositions,
            waiting: MoveStack::default(),
            history: History::new(if E::IS_INCREMENTAL { 0 } else { variant.points().len() }),
        }
    }

    /// Searches every move, and sorts the `wanted` best to the front, with all that equal the last
    /// of them. Returns their scores.
    pub fn search_root(
        &mut self,
        moves: &mut [Move],
        depth: u32,
        wanted: usize,
    ) -> Result<Vec<i32>, Stopped> {
        self.depth = depth;
        let mut scores: Vec<i32> = Vec::new();
        for index in 0..moves.len() {
            let needed = scores.get(wanted - 1).copied().unwrap_or(-WON);
            // One below, so that an equal move is known to be equal.
            let window = (needed - 1, WON);
            let score = self.search_move(self.root, moves[index], depth, window, index < wanted)?;
            if score >= needed {
                let rank = scores.partition_point(|&better| better >= score);
                moves[rank..=index].rotate_right(1);
                scores.insert(rank, score);
            }
        }
        Ok(scores)
    }

    /// `first`, and what the transposition table holds to follow it. The moves are tried in `game`,
    /// which stands at the root before and after, so that the line stops where a repetition would.
    pub fn line(&self, game: &mut Game, first: Move, depth: u32) -> Vec<Move> {
        let (mut line, mut node, mut next) = (Vec::new(), self.root, Some(first));
        while node.ply < depth as i32
            && let Some(played) = next
            && game.play(played).is_ok()
        {
            line.push(played);
            node = node.after(played, 0);
            let known = self.transpositions.get(self.key(node));
            next = known.and_then(|entry| game.moves().nth(entry.best));
        }
        line.iter().for_each(|_| _ = game.undo());
        line
    }

    /// The score of playing `next` at `node`. Later moves are first tested with a null window.
    #[inline(always)]
    fn search_move(
        &mut self,
        node: Node,
        next: Move,
        depth: u32,
        (alpha, beta): (i32, i32),
        first: bool,
    ) -> Result<i32, Stopped> {
        self.counter.steps += 1;
        let (child, depth) = (node.after(next, self.evaluation.gain(node.ply, next)), depth - 1);
        if let Some(score) = self.final_score(child) {
            return Ok(-score);
        }
        if depth == 0 {
            return Ok(-match E::IS_INCREMENTAL {
                true => child.estimate.clamp(-BEST_ESTIMATE, BEST_ESTIMATE),
                false => self.quiesce(child, quiescence::MOST_PLIES, (-beta, -alpha))?,
            });
        }
        if depth > 1 {
            self.evaluation.descend(node.ply, next);
        }
        if !first && beta - alpha > 1 {
            let score = -self.search(child, depth, (-alpha - 1, -alpha))?;
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.search(child, depth, (-beta, -alpha))?)
    }

    /// The score of a node at which the game is over.
    #[inline(always)]
    fn final_score(&self, node: Node) -> Option<i32> {
        if let Some(outcome) = self.variant.decision(node.position) {
            let sign = Value::of_outcome(outcome, node.position.turn()).sign();
            return Some(i32::from(sign) * (WON - node.ply));
        }
        let repeated = !self.drawing_repeats.is_empty()
            && self.drawing_repeats.contains(&node.position.hash_key());
        (repeated || self.cap == Some(node.ply)).then_some(0)
    }

    /// Under a ply cap, the same stones are worth something else at each ply.
    #[inline]
    fn key(&self, node: Node) -> u64 {
        let ply = if self.cap.is_some() { node.ply as u64 } else { 0 };
        node.position.hash_key() ^ ply.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// Searches a node at which the game goes on.
    fn search(
        &mut self,
        node: Node,
        depth: u32,
        (alpha, beta): (i32, i32),
    ) -> Result<i32, Stopped> {
        self.counter.poll()?;
        // No end can come sooner than the next ply.
        let soonest = WON - node.ply - 1;
        if alpha >= soonest || beta <= -soonest {
            return Ok(if alpha >= soonest { soonest } else { -soonest });
        }
        // One ply is searched sooner than it is looked up.
        if depth == 1 && E::IS_INCREMENTAL {
            return Ok(self.search_last_ply(node, beta));
        }
        let key = self.key(node);
        let known = self.transpositions.get(key);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            let score = nearer(entry.score, -node.ply);
            match entry.bound {
                Bound::Lower if score < beta => {}
                Bound::Upper if score > alpha => {}
                _ => return Ok(score),
            }
        }
        let hinted = known.map(|entry| entry.best);
        let (best, best_score) = self.search_moves(node, hinted, depth, (alpha, beta))?;
        let inside = if best_score <= alpha { Bound::Upper } else { Bound::Exact };
        let bound = if best_score >= beta { Bound::Lower } else { inside };
        if let Some((best, played)) = best {
            if !E::IS_INCREMENTAL && bound == Bound::Lower {
                self.history.reward(node.position.turn(), played, depth);
            }
            let score = nearer(best_score, node.ply);
            self.transpositions.put(key, TtEntry { best, score, depth, bound });
        }
        Ok(best_score)
    }

    /// Tries the hinted move before listing any other, since it usually settles the node.
    #[inline(always)]
    fn search_moves(
        &mut self,
        node: Node,
        hinted: Option<usize>,
        depth: u32,
        (alpha, beta): (i32, i32),
    ) -> Result<(Option<(usize, Move)>, i32), Stopped> {
        let mut best =
            hinted.and_then(|index| Some((index, self.variant.moves(node.position).nth(index)?)));
        let mut best_score = -WON;
        if let Some((_, next)) = best {
            best_score = self.search_move(node, next, depth, (alpha, beta), true)?;
            if best_score >= beta {
                return Ok((best, best_score));
            }
        }
        let frame = self.waiting.push(self.variant.moves(node.position), |index, next| {
            (Some(index) != hinted).then(|| match E::IS_INCREMENTAL {
                true => self.evaluation.gain(node.ply, next),
                false => self.history.promise(node.position.turn(), next),
            })
        });
        while best_score < beta
            && let Some((index, next)) = self.waiting.pop_best(frame)
        {
            let window = (alpha.max(best_score), beta);
            let score = self.search_move(node, next, depth, window, best.is_none())?;
            if score > best_score {
                (best, best_score) = (Some((index, next)), score);
            }
        }
        self.waiting.drop_frame(frame);
        Ok((best, best_score))
    }

    /// Leaves cost less than ordering them would.
    #[inline(always)]
    fn search_last_ply(&mut self, node: Node, beta: i32) -> i32 {
        let mut best = -WON;
        for next in self.variant.moves(node.position) {
            self.counter.steps += 1;
            let leaf = node.after(next, self.evaluation.gain(node.ply, next));
            best = best.max(
                -self
                    .final_score(leaf)
                    .unwrap_or(leaf.estimate.clamp(-BEST_ESTIMATE, BEST_ESTIMATE)),
            );
            if best >= beta {
                break;
            }
        }
        best
    }
}
