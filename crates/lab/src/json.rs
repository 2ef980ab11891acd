//! The lab's results as JSON, the same for every front end.

use std::ops::RangeInclusive;

use ponghauki_rules::Variant;
use ponghauki_solver::{Counts, Level, Value};
use serde_json::{Value as Json, json};

use crate::{
    Change, Check, Comparison, Counterexample, Ending, Odds, OddsOptions, Profile, Shape,
    Statement, Trial,
};

/// `{value, plies}`.
pub fn value_json(value: Value) -> Json {
    json!({"value": value.name(), "plies": value.plies()})
}

/// `{total, win, loss, draw}`.
pub fn counts_json(counts: Counts) -> Json {
    json!({"total": counts.total(), "win": counts.win, "loss": counts.loss, "draw": counts.draw})
}

impl Check {
    /// `{variant, property, holds, positions_checked, unproven_from}`, and any `counterexample`.
    pub fn to_json(&self, variant: &Variant, statement: &Statement) -> Json {
        self.added_to(subject(variant, statement), variant)
    }

    /// The result of [`Check::sweep`]: `{variant, property, holds, edits}`.
    pub fn sweep_to_json(
        checks: &[(Trial, Self)],
        variant: &Variant,
        statement: &Statement,
    ) -> Json {
        let entry = |(trial, check): &(Trial, Self)| {
            check.added_to(trial.added_to(json!({"counterexample": null})), &trial.variant)
        };
        let mut all = subject(variant, statement);
        all["holds"] = Self::verdict_of_all(checks.iter().map(|(_, check)| check)).into();
        all["edits"] = checks.iter().map(entry).collect();
        all
    }

    fn added_to(&self, mut all: Json, variant: &Variant) -> Json {
        all["holds"] = self.verdict().into();
        all["positions_checked"] = self.positions.into();
        all["unproven_from"] = self.unproven_from.into();
        if let Some(Counterexample { position, moves, reason, .. }) = &self.counterexample {
            let texts = moves.iter().flatten().map(|&played| variant.move_text(played).to_string());
            all["counterexample"] = json!({
                "position": variant.position_text(*position).to_string(),
                "moves": texts.collect::<Json>(),
                "reachable": moves.is_some(),
                "reason": reason,
                "shortest": moves.is_some() && self.unproven_from.is_none(),
            });
        }
        all
    }
}

fn subject(variant: &Variant, statement: &Statement) -> Json {
    json!({"variant": variant.name(), "property": statement.to_string()})
}

impl Trial {
    fn added_to(&self, mut entry: Json) -> Json {
        entry["edit"] = self.to_string().into();
        entry["alike"] = self.alike.iter().map(|edits| Self::flags(edits)).collect();
        entry
    }
}

impl Odds {
    /// With the arguments that [`Odds::new`] had.
    pub fn to_json(&self, variant: &Variant, levels: [Level; 2], options: &OddsOptions) -> Json {
        let entry = |&Ending { plies, x_wins, o_wins, draws }: &Ending| json!({"plies": plies, "x_wins": x_wins, "o_wins": o_wins, "draws": draws});
        let mut all = self.totals_json(levels, options);
        all["variant"] = variant.name().into();
        all["lengths"] = self.endings.iter().map(entry).collect();
        all
    }

    fn totals_json(&self, [x, o]: [Level; 2], options: &OddsOptions) -> Json {
        let ends = |interval: &RangeInclusive<f64>| [*interval.start(), *interval.end()];
        let sample = self.sample.as_ref().map(|sample| {
            json!({
                "games": sample.games,
                "seed": options.seed,
                "x_wins": ends(&sample.x_wins),
                "o_wins": ends(&sample.o_wins),
                "draws": ends(&sample.draws),
            })
        });
        json!({
            "x": x.name(),
            "o": o.name(),
            "x_wins": self.x_wins,
            "o_wins": self.o_wins,
            "draws": self.draws,
            "unfinished": self.unfinished,
            "mean_plies_decided": self.mean_plies_decided,
            "exact": self.is_exact(),
            "sample": sample,
        })
    }
}

impl Comparison {
    /// The result of [`Comparison::with`]: `{base, other, changed}`.
    pub fn to_json(&self, other: &Profile) -> Json {
        json!({
            "base": self.profile_json(self.base()),
            "other": self.profile_json(other),
            "changed": self.changes_json(other),
        })
    }

    /// The result of [`Comparison::sweep`]: `{base, edits}`.
    pub fn sweep_to_json(&self, trials: &[(Trial, Profile)]) -> Json {
        let entry = |(trial, profile): &(Trial, Profile)| {
            let mut entry = trial.added_to(self.profile_json(profile));
            entry["changed"] = self.changes_json(profile);
            entry
        };
        json!({"base": self.profile_json(self.base()), "edits": trials.iter().map(entry).collect::<Json>()})
    }

    fn profile_json(&self, Profile { variant, summary, odds, .. }: &Profile) -> Json {
        let shape = |shape: &Shape| {
            let texts = shape.positions.iter().map(|&it| variant.position_text(it).to_string());
            json!({"plies": shape.plies, "positions": texts.collect::<Json>()})
        };
        let shapes: Json = summary.losing.shapes.iter().map(shape).collect();
        json!({
            "variant": variant.name(),
            "start": value_json(summary.start),
            "positions": counts_json(summary.positions),
            "reachable": counts_json(summary.reachable),
            "longest_win": summary.positions.longest_win,
            "losing_shapes": {"count": summary.losing.count, "listed": shapes},
            "odds": odds.as_ref().map(|odds| odds.totals_json(self.levels, &self.options)),
        })
    }

    fn changes_json(&self, other: &Profile) -> Json {
        let Some(changes) = &other.changes else { return Json::Null };
        let entry = |change: &Change| {
            json!({
                "position": self.base().variant.position_text(change.position).to_string(),
                "before": value_json(change.before),
                "after": value_json(change.after),
            })
        };
        let listed: Json = changes.listed.iter().map(entry).collect();
        json!({"results": changes.results, "distances": changes.distances, "listed": listed})
    }
}
