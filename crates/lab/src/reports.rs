//! Checks, odds and comparisons as JSON.

use ponghauki_rules::{Game, Position, Variant};
use ponghauki_solver::Level;
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use crate::changes::Change;
use crate::check::{Check, Statement};
use crate::comparison::{ComparedRules, Comparison};
use crate::json::{OddsJson, SummaryJson, ValueJson};
use crate::odds::Odds;
use crate::selection::Selected;
use crate::shapes::Shape;
use crate::sweep::EditSet;

/// A tree of all edits' JSON would take many times the memory of the sweep.
#[derive(Serialize)]
#[serde(bound = "")]
struct SweepJson<'a, T, F: Fn(&T) -> Json> {
    #[serde(flatten)]
    head: Json,
    #[serde(serialize_with = "one_at_a_time")]
    edits: (&'a [(EditSet, T)], F),
}

fn one_at_a_time<T, S: Serializer>(
    (all, to_json): &(&[(EditSet, T)], impl Fn(&T) -> Json),
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(all.iter().map(|(edits, answer)| {
        let alike: Json = edits.alike.iter().map(EditSet::to_string).collect();
        joined(json!({"edit": edits.to_string(), "alike": alike}), to_json(answer))
    }))
}

fn joined(mut first: Json, mut second: Json) -> Json {
    if let (Json::Object(first), Json::Object(second)) = (&mut first, &mut second) {
        first.append(second);
    }
    first
}

impl Check {
    /// `{variant, property, holds, positions_checked, unproven_from}`, and any `counterexample`.
    pub fn to_json(&self, variant: &Variant, statement: &Statement) -> Json {
        joined(subject(variant, statement, self.verdict()), self.result_json())
    }

    /// The result of [`Check::sweep`]: `{variant, property, holds, edits}`.
    pub fn sweep_to_json(
        checks: &[(EditSet, Self)],
        variant: &Variant,
        statement: &Statement,
    ) -> impl Serialize {
        let head = subject(variant, statement, Self::verdict_of_all(checks.iter().map(|it| &it.1)));
        let entry = |check: &Self| joined(json!({"counterexample": null}), check.result_json());
        SweepJson { head, edits: (checks, entry) }
    }

    fn result_json(&self) -> Json {
        let mut all = json!({"holds": self.verdict(), "positions_checked": self.positions, "unproven_from": self.unproven_from});
        if let Some(found) = &self.counterexample {
            all["counterexample"] = json!({
                "position": found.position_text,
                "moves": found.moves_text.iter().flat_map(|it| it.split_whitespace()).collect::<Json>(),
                "reachable": found.moves.is_some(),
                "reason": found.reason,
                "shortest": found.moves.is_some() && self.unproven_from.is_none(),
            });
        }
        all
    }
}

fn subject(variant: &Variant, statement: &Statement, holds: Option<bool>) -> Json {
    json!({"variant": variant.name(), "property": statement.to_string(), "holds": holds})
}

impl Odds {
    /// [`OddsJson`], with `variant` and `lengths`.
    pub fn to_json(&self, variant: &Variant, levels: [Level; 2]) -> Json {
        joined(
            json!(OddsJson::new(self, levels)),
            json!({"variant": variant.name(), "lengths": self.endings}),
        )
    }
}

impl Comparison {
    /// The result of [`Comparison::with`]: `{base, other, changed}`.
    pub fn to_json(&self, other: &ComparedRules) -> Json {
        json!({"base": self.rules_json(self.base()), "other": self.rules_json(other), "changed": self.changes_json(other)})
    }

    /// The result of [`Comparison::sweep`]: `{base, tried, matching, edits}`.
    pub fn sweep_to_json(&self, found: &Selected<(EditSet, ComparedRules)>) -> impl Serialize {
        let head = json!({"base": self.rules_json(self.base()), "tried": found.tried, "matching": found.matching});
        let entry = |it: &ComparedRules| {
            joined(self.rules_json(it), json!({"changed": self.changes_json(it)}))
        };
        SweepJson { head, edits: (&found.listed[..], entry) }
    }

    fn rules_json(&self, rules: &ComparedRules) -> Json {
        let ComparedRules { variant, summary, traps, losing, odds, .. } = rules;
        let text = |&position: &Position| variant.position_text(position).to_string();
        let shape = |it: &Shape| json!({"plies": it.plies, "positions": it.positions.iter().map(text).collect::<Json>()});
        let all = json!({
            "variant": variant.name(),
            "unsolved": summary.as_ref().err(),
            "start": null, "endless_start": null, "reachable": null, "positions": null,
            "longest_win": summary.iter().find_map(|it| it.reachable?.longest_win),
            "traps": traps,
            "openings": Game::new(variant).moves().count(),
            "losing_openings": summary.iter().find_map(|it| it.losing_openings),
            "losing_shapes": losing.as_ref().map(|it| json!({"count": it.count, "listed": it.shapes.iter().map(shape).collect::<Json>()})),
            "odds": odds.as_ref().map(|odds| OddsJson::new(odds, self.levels)),
        });
        joined(all, json!(summary.as_ref().ok().map(SummaryJson::from)))
    }

    fn changes_json(&self, other: &ComparedRules) -> Json {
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
