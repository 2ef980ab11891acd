//! Testing a claim on a position: as the table has it, as a game has it, or as any game could.
//!
//! The draw rules can only take from a winner. So in any game a drawn position of the table is
//! drawn, and a decided one keeps its winner, no sooner than the table says, or becomes a draw.
//! Likewise a safe move stays safe. A claim that survives all of that needs no look at histories.

use ponghauki_rules::{Game, Move, Outcome, Position, Variant};
use ponghauki_solver::{Budget, Judge, Stopped, Table, TableError, Value};

use super::counterexample::Counterexample;
use super::statement::{Claim, Facts, Key};
use crate::error::LabError;

/// For each way in which a claim could fail in a position, the fewest further plies after which it
/// could. The ways are [`AS_IN_TABLE`], [`BY_PLY_CAP`] and [`BY_REPETITION`].
pub(super) type Risks = [Option<u64>; 3];
pub(super) const AS_IN_TABLE: usize = 0;
pub(super) const BY_PLY_CAP: usize = 1;
pub(super) const BY_REPETITION: usize = 2;

/// A judge goes through the whole history.
const PLIES_PER_STEP: usize = 32;

pub(super) struct Tester<'a> {
    pub variant: &'a Variant,
    claim: Claim<'a>,
    /// Only if the claim reads values.
    judge: Option<Judge>,
    reads_safe_moves: bool,
    reads_ply: bool,
}

/// A position in endless play.
pub(super) struct Entry {
    position: Position,
    pub value: Value,
    /// Only where they are needed.
    moves: Vec<Value>,
}

impl<'a> Tester<'a> {
    pub fn new(variant: &'a Variant, claim: Claim<'a>, table: Option<&Table>) -> Self {
        let judge = table.filter(|_| claim.needs_table()).map(Judge::new);
        let (reads_safe_moves, reads_ply) = (claim.reads(Key::SafeMoves), claim.reads(Key::Ply));
        Self { variant, judge, reads_safe_moves, reads_ply, claim }
    }

    /// Whether the claim could be true in one game and false in another with the same position.
    pub fn depends_on_history(&self) -> bool {
        self.reads_ply
            || self.judge.is_some()
                && self.variant.max_plies().or(self.variant.repetitions()).is_some()
    }

    pub fn entry(&self, position: Position) -> Result<Entry, TableError> {
        let mut entry = Entry { position, value: Value::Draw, moves: Vec::new() };
        let Some(table) = self.judge.as_ref().map(Judge::table) else { return Ok(entry) };
        entry.value = table.entry(position)?;
        // The start can have banned moves, which the table knows nothing of.
        if self.reads_safe_moves || position == self.variant.start() {
            let value = |next| table.entry(position.after(next)).map(Value::of_move);
            entry.moves = self.variant.moves(position).map(value).collect::<Result<_, _>>()?;
            let ended =
                self.variant.decision(position).map(|end| Value::of_outcome(end, position.turn()));
            entry.value = entry.moves.iter().copied().max().or(ended).unwrap_or(Value::Draw);
        }
        Ok(entry)
    }

    /// What is wrong with the position on its ply, if no earlier position is in a winner's way.
    pub fn objection(
        &mut self,
        entry: &Entry,
        outcome: Option<Outcome>,
    ) -> Result<Option<String>, LabError> {
        let left = self.variant.plies_left(entry.position);
        let left = if outcome.is_some() { Some(0) } else { left };
        Ok(self.claim.objection(self.variant, &entry.facts(outcome, left))?)
    }

    /// The game as a counterexample, if it is one.
    pub fn counterexample(
        &mut self,
        game: &Game,
        budget: &Budget,
    ) -> Result<Option<Counterexample>, LabError> {
        let mut entry = self.entry(game.position())?;
        if game.outcome().is_none() && self.judge.is_some() {
            entry.moves = self.judged(game, budget)?.into_iter().map(|(_, value)| value).collect();
            entry.value = entry.moves.iter().copied().max().unwrap_or(Value::Draw);
        }
        let moves = || Some(game.played().to_vec());
        let reason = self.objection(&entry, game.outcome())?;
        Ok(reason.map(|reason| Counterexample::new(self.variant, game.position(), moves(), reason)))
    }

    /// The game's moves with their proven values.
    pub fn judged(&mut self, game: &Game, budget: &Budget) -> Result<Vec<(Move, Value)>, LabError> {
        let mut moves = Vec::new();
        if let Some(judge) = &mut self.judge {
            judge.set_budget(budget.clone());
            if !judge.moves(game, &mut moves)? {
                return Err(Stopped::OutOfWork.into());
            }
        }
        budget.spend((moves.len() + game.played().len() / PLIES_PER_STEP) as u64)?;
        Ok(moves)
    }

    /// How the claim could fail in this position, on its ply or a later one, if no win or loss
    /// there can take more than `longest` plies.
    pub fn risks(&mut self, entry: &Entry, longest: u32) -> Risks {
        let (variant, position) = (self.variant, entry.position);
        let (plain, left) =
            (entry.facts(variant.decision(position), None), variant.plies_left(position));
        let last_ply = variant.max_plies().unwrap_or(u32::MAX).max(position.plies());
        let plain = Facts { last_ply, ..plain };
        let own_plies = entry.value.plies().unwrap_or(0);
        let lost = entry.moves.iter().filter(|value| self.reads_safe_moves && value.sign() < 0);
        let longest_loss = lost.filter_map(|value| value.plies()).max().unwrap_or(0);
        let may_repeat = self.may_repeat(position) && own_plies.max(longest_loss) > 0;

        let (safe, moves) = (*plain.safe_moves.start(), entry.moves.len());
        let safer =
            Facts { safe_moves: safe..=if entry.value.sign() < 0 { 0 } else { moves }, ..plain };
        let drawn = Facts { value: Value::Draw, safe_moves: safe.max(1)..=moves.max(1), ..plain };
        // A position that has stood is no end, so nothing comes between these and theirs.
        let is_near = matches!(entry.value, Value::Win(1) | Value::Loss(1 | 2));
        let longest = longest.min(left.unwrap_or(u32::MAX)).max(own_plies);
        let longer = Facts { longest: if is_near { own_plies } else { longest }, ..safer.clone() };

        let mut fails = |facts: &Facts| self.claim.could_fail(variant, facts);
        let mut risks = Risks::default();
        let is_uncut = left.is_none_or(|left| own_plies.max(longest_loss) <= left);
        if is_uncut && fails(&plain) {
            // Halving finds the first ply that leaves a doubt.
            let (mut first, mut last) = (position.plies(), last_ply);
            while self.reads_ply && first < last {
                let middle = first.midpoint(last);
                match fails(&Facts { last_ply: middle, ..plain.clone() }) {
                    true => last = middle,
                    false => first = middle + 1,
                }
            }
            risks[AS_IN_TABLE] = Some((first - position.plies()).into());
        }
        if let Some(left) = left {
            let cut = [(own_plies, &drawn), (longest_loss, &safer)].into_iter();
            let plies =
                cut.filter(|&(plies, facts)| plies > 0 && fails(facts)).map(|it| it.0).max();
            risks[BY_PLY_CAP] =
                plies.map(|plies| (u64::from(left) + 1).saturating_sub(plies.into()));
        }
        risks[BY_REPETITION] =
            (may_repeat && (fails(&longer) || own_plies > 0 && fails(&drawn))).then_some(0);
        risks
    }

    /// Whether it could change some facts that one more visit to this position would draw.
    pub fn matters_if_repeated(&self, entry: &Entry) -> bool {
        self.may_repeat(entry.position)
            && entry.value.plies().map_or(self.reads_safe_moves, |plies| plies > 0)
    }

    /// Once a stone is placed or taken, no earlier position comes back.
    fn may_repeat(&self, position: Position) -> bool {
        let keeps_stones =
            |next| position.after(next).occupied().len() == position.occupied().len();
        self.variant.repetitions().is_some()
            && self.variant.moves(position.with_plies(1)).any(keeps_stones)
    }

    /// The fewest plies from a position's `visits`th visit to one where another visit would draw.
    pub fn plies_to_last_visit(&self, visits: u32) -> u64 {
        let shortest_cycle = if self.variant.can_pass() { 2 } else { 4 };
        shortest_cycle
            * u64::from(self.variant.repetitions().unwrap_or(0).saturating_sub(visits + 1))
    }
}

impl Entry {
    fn facts(&self, outcome: Option<Outcome>, plies_left: Option<u32>) -> Facts {
        let value = self.value.within(plies_left);
        let safe = self.moves.iter().filter(|value| value.within(plies_left).sign() >= 0).count();
        let longest = value.plies().unwrap_or(0);
        let (position, last_ply) = (self.position, self.position.plies());
        Facts { position, last_ply, outcome, value, longest, safe_moves: safe..=safe }
    }
}
