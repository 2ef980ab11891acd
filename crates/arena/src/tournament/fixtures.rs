//! The list of a tournament's games. It only ever grows at its end, so a game keeps its index.

use std::ops::Range;

use super::schedule::Shard;

/// One game of the schedule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fixture {
    pub index: u64,
    /// Its index among the games of its pairing.
    pub round: u64,
    /// The numbers of x and o.
    pub players: [usize; 2],
    /// How many games of its pairing follow it at once.
    pub followers: u64,
}

impl Fixture {
    /// It and its followers.
    pub fn onwards(self) -> impl Iterator<Item = Self> {
        let Self { index, round, players: [x, o], followers } = self;
        (0..=followers).map(move |step| Self {
            index: index + step,
            round: round + step,
            players: if step % 2 == 0 { [x, o] } else { [o, x] },
            followers: followers - step,
        })
    }
}

/// Games of one pairing in a row, so that a worker needs only two programs at a time.
struct Block {
    /// The first has x in the even rounds.
    players: [usize; 2],
    first_index: u64,
    rounds: Range<u64>,
}

pub(super) struct Fixtures {
    blocks: Vec<Block>,
    /// For each player and each with a lower number, the place of their latest block.
    latest: Vec<Vec<Option<u32>>>,
    total: u64,
}

impl Fixtures {
    pub fn new(players: usize) -> Self {
        let latest = (0..players).map(|player| vec![None; player]).collect();
        Self { blocks: Vec::new(), latest, total: 0 }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    fn latest(&self, [a, b]: [usize; 2]) -> Option<&Block> {
        self.latest[a.max(b)][a.min(b)].map(|place| &self.blocks[place as usize])
    }

    /// The games that two players have in the list.
    pub fn between(&self, players: [usize; 2]) -> u64 {
        self.latest(players).map_or(0, |block| block.rounds.end)
    }

    /// Adds games between two players until they have `games`.
    pub fn fill(&mut self, players @ [a, b]: [usize; 2], games: u64) {
        let rounds = self.between(players)..games;
        if !rounds.is_empty() {
            let players = self.latest(players).map_or(players, |block| block.players);
            let first_index = self.total;
            self.total += rounds.end - rounds.start;
            self.latest[a.max(b)][a.min(b)] = Some(self.blocks.len() as u32);
            self.blocks.push(Block { players, first_index, rounds });
        }
    }

    pub fn get(&self, index: u64) -> Option<Fixture> {
        let before = self.blocks.partition_point(|block| block.first_index <= index);
        let Block { players: [a, b], first_index, rounds } = self.blocks[..before].last()?;
        let round = Some(rounds.start + (index - first_index)).filter(|it| rounds.contains(it))?;
        let players = if round % 2 == 0 { [*a, *b] } else { [*b, *a] };
        Some(Fixture { index, round, players, followers: rounds.end - round - 1 })
    }

    /// The indices of a shard. It never parts the two games of a pair.
    pub fn share(&self, Shard { number, count }: Shard) -> Range<u64> {
        let border = |shards: u32| {
            let index = (u128::from(self.total) * u128::from(shards) / u128::from(count)) as u64;
            index.saturating_sub(self.get(index).map_or(0, |fixture| fixture.round % 2))
        };
        border(number - 1)..border(number)
    }

    /// Each pairing once, in the order of their first games.
    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> {
        self.blocks.iter().filter(|block| block.rounds.start == 0).map(|block| block.players)
    }
}
