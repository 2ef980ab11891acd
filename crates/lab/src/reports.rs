//! Checks, odds and comparisons as JSON.

use ponghauki_rules::Variant;
use ponghauki_solver::Level;
use serde_json::{Value as Json, json};

use crate::json::{OddsJson, SummaryJson, ValueJson};
use crate::{Change, Check, Comparison, Counterexample, Odds, Profile, Shape, Statement, Trial};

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
    /// [`OddsJson`], with `variant` and `lengths`.
    pub fn to_json(&self, variant: &Variant, levels: [Level; 2]) -> Json {
        let mut all = json!(OddsJson::new(self, levels));
        all["variant"] = variant.name().into();
        all["lengths"] = json!(self.endings);
        all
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

    fn profile_json(&self, Profile { variant, summary, losing, odds, .. }: &Profile) -> Json {
        let shape = |shape: &Shape| {
            let texts = shape.positions.iter().map(|&it| variant.position_text(it).to_string());
            json!({"plies": shape.plies, "positions": texts.collect::<Json>()})
        };
        let shapes: Json = losing.shapes.iter().map(shape).collect();
        let mut all = json!({"variant": variant.name()});
        all.as_object_mut()
            .into_iter()
            .zip(json!(SummaryJson::from(summary)).as_object_mut())
            .for_each(|(all, more)| all.append(more));
        all["longest_win"] = summary.reachable.and_then(|it| it.longest_win).into();
        all["losing_shapes"] = json!({"count": losing.count, "listed": shapes});
        all["odds"] = json!(odds.as_ref().map(|odds| OddsJson::new(odds, self.levels)));
        all
    }

    fn changes_json(&self, other: &Profile) -> Json {
        let Some(changes) = &other.changes else { return Json::Null };
        let entry = |change: &Change| {
            json!({
                "position": self.base().variant.position_text(change.position).to_string(),
                "before": ValueJson::from(change.before),
                "after": ValueJson::from(change.after),
            })
        };
        let listed: Json = changes.listed.iter().map(entry).collect();
        json!({"results": changes.results, "distances": changes.distances, "listed": listed})
    }
}
