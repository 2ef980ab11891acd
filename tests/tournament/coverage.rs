//! Simulated tournaments between players of known strength: how often the intervals hold the truth.

use ponghauki_formats::GameResult;
use ponghauki_formats::record::Record;
use ponghauki_rules::{Game, Variant};
use ponghauki_standings::Standings;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

#[derive(Clone, Copy, Debug)]
struct Field {
    players: usize,
    is_gauntlet: bool,
    /// From the weakest to the strongest, in Elo.
    spread: f64,
    /// The share of draws between equals.
    draws: f64,
    games: usize,
    openings: usize,
    /// How many of the players use chance. Two that do not repeat themselves.
    with_chance: usize,
}

const DUEL: Field = Field {
    players: 2,
    is_gauntlet: false,
    spread: 100.0,
    draws: 0.5,
    games: 100,
    openings: 1,
    with_chance: 2,
};

impl Field {
    fn strength(self, player: usize) -> f64 {
        self.spread * (player as f64 / (self.players - 1) as f64 - 0.5)
    }

    /// The result for x of a game with this luck, which is uniform from 0 to 1. Moving first helps.
    fn result(self, [x, o]: [usize; 2], luck: f64) -> GameResult {
        let fair = 1.0 / (1.0 + 10_f64.powf((self.strength(o) - self.strength(x)) / 400.0));
        let score = fair + 0.2 * fair.min(1.0 - fair);
        let half_draws = self.draws * score.min(1.0 - score);
        match luck {
            _ if luck < score - half_draws => GameResult::P1Win,
            _ if luck < score + half_draws => GameResult::Draw,
            _ => GameResult::P2Win,
        }
    }

    /// The luck of x where nobody uses chance. Often it comes from the opening, which may favour
    /// one side, or suit one player against everybody.
    fn fixed_luck(rng: &mut StdRng, opening: f64, [x, o]: [f64; 2]) -> f64 {
        match rng.random_range(0..4) {
            0 => opening,
            1 => rng.random(),
            _ => 0.5 + (x - o) * (1.0 - (x - o).abs() / 2.0),
        }
    }

    /// Only the result tells two games from one opening apart, so most recur by luck.
    fn play(self, rng: &mut StdRng) -> Standings {
        let (rules, mut standings) = (Variant::classic().endless(), Standings::default());
        let mut record = Record::new([String::new(), String::new()], Game::new(&rules));
        let opening = |ply| rules.parse_position(&format!("xx.oo x {ply}")).unwrap();
        let openings: Vec<_> = (0..self.openings).map(opening).collect();
        let mut draw = |_| (0..self.openings).map(|_| rng.random()).collect::<Vec<f64>>();
        let (bias, suits) = (draw(0), (0..self.players).map(draw).collect::<Vec<_>>());
        let hosts = if self.is_gauntlet { 1 } else { self.players };
        for (a, b) in (0..hosts).flat_map(|a| (a + 1..self.players).map(move |b| (a, b))) {
            let sides = [[a, b], [b, a]];
            let fixed = |at: usize| {
                sides.map(|it| Self::fixed_luck(rng, bias[at], it.map(|player| suits[player][at])))
            };
            let fixed: Vec<[f64; 2]> = (0..self.openings).map(fixed).collect();
            for round in 0..self.games {
                let (at, players) = (round / 2 % self.openings, sides[round % 2]);
                let luck = if a < self.with_chance { rng.random() } else { fixed[at][round % 2] };
                record.game.restart(openings[at]);
                record.players = players.map(|player| player.to_string());
                record.result = self.result(players, luck);
                standings.add(&record, None);
            }
        }
        standings
    }

    /// The share of the intervals that hold the truth, and their width beside the ideal one.
    fn measure(self) -> (f64, f64) {
        let (mut rng, runs) = (StdRng::seed_from_u64(1), (1_000 / self.players).clamp(150, 400));
        let (mut held, mut squared_errors, mut widths) = (0.0, 0.0, 0.0);
        for _ in 0..runs {
            for player in self.play(&mut rng).ranking().players {
                let truth = self.strength(player.standing.name.parse().unwrap());
                let [low, high] = player.rating_interval;
                held += f64::from((low..=high).contains(&truth));
                squared_errors += (player.rating - truth).powi(2);
                widths += high - low;
            }
        }
        let count = (runs * self.players) as f64;
        (held / count, widths / count / (2.0 * 1.96 * (squared_errors / count).sqrt()))
    }

    #[track_caller]
    fn assert_covered(self, widest: f64) {
        let (coverage, width) = self.measure();
        println!("{:.1}% covered at {width:.2} of the ideal width: {self:?}", 100.0 * coverage);
        assert!(coverage >= 0.93 && width < widest, "{coverage}, {width}: {self:?}");
    }
}

#[test]
fn intervals_hold_the_truth_for_players_that_use_chance_and_are_no_wider_than_they_need_be() {
    DUEL.assert_covered(1.2);
    Field { draws: 0.0, openings: 10, ..DUEL }.assert_covered(1.2);
    Field { games: 10, spread: 300.0, ..DUEL }.assert_covered(1.8);
    Field { draws: 0.95, spread: 10.0, ..DUEL }.assert_covered(2.0);
    let four = Field { players: 4, with_chance: 4, spread: 400.0, games: 60, ..DUEL };
    Field { is_gauntlet: true, ..four }.assert_covered(1.3);
    Field { games: 21, openings: 48, ..four }.assert_covered(1.4);
    Field { players: 12, with_chance: 12, games: 2, ..four }.assert_covered(1.3);
}

#[test]
fn intervals_hold_the_truth_for_players_that_repeat_themselves() {
    let duel = Field { with_chance: 0, ..DUEL };
    duel.assert_covered(2.5);
    Field { openings: 5, ..duel }.assert_covered(1.6);
    Field { openings: 48, games: 200, ..duel }.assert_covered(1.2);
    let six = Field { players: 6, spread: 400.0, games: 40, ..duel };
    Field { games: 6, ..six }.assert_covered(1.8);
    Field { players: 12, games: 4, ..six }.assert_covered(1.8);
    Field { openings: 3, games: 12, ..six }.assert_covered(1.8);
    Field { openings: 10, ..six }.assert_covered(1.5);
    Field { openings: 10, is_gauntlet: true, ..six }.assert_covered(1.5);
    Field { openings: 10, with_chance: 2, ..six }.assert_covered(1.6);
    Field { players: 12, openings: 10, games: 20, ..six }.assert_covered(1.6);
}

#[test]
fn intervals_hold_the_lead_of_a_duel_of_any_length() {
    for games in [3, 10, 20, 60, 100, 200] {
        for (draws, spread) in [(0.0, 0.0), (0.5, 100.0), (0.5, 300.0), (0.9, 0.0)] {
            let (duel, mut rng) =
                (Field { games, draws, spread, ..DUEL }, StdRng::seed_from_u64(1));
            let holds = |_: &u32| {
                let standings = duel.play(&mut rng);
                let best = &standings.ranking().players[0];
                let [low, high] = best.lead.elo_interval;
                if games < 100 {
                    assert_eq!(best.apart_from_next, best.lead.los > 0.975, "{duel:?}");
                }
                (low..=high).contains(&(2.0 * duel.strength(best.standing.name.parse().unwrap())))
            };
            let coverage = (0..1_000).filter(holds).count() as f64 / 1e3;
            println!("{:.1}% of leads covered: {duel:?}", 100.0 * coverage);
            assert!(coverage >= 0.93, "{coverage}: {duel:?}");
        }
    }
}
