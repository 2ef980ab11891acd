//! One rule change as a value.

mod text;

use crate::{Draft, Jumping, Side, Switch, Variant, VariantError, VariantErrorKind as Kind};
pub use text::EditForm;

/// One rule change. It displays as the flag that makes it, such as `--join a3-c3`.
///
/// Where a side is optional, `None` means both.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edit {
    /// Removes the edge between these points.
    Cut(String, String),
    /// Adds an edge between these points.
    Join(String, String),
    /// Adds an arrow from the first point to the second.
    Arrow(Option<Side>, String, String),
    /// Adds a goal.
    Goal(Side, Vec<String>),
    /// Adds a mill.
    Mill(Vec<String>),
    /// Guards this point.
    Guard(String),
    /// Lifts the guard of this point.
    Unguard(String),
    /// Bans this first move.
    Ban(String),
    /// Lets both sides jump any stone: along the variant's jumps or, if it lists none, along every
    /// three points that two edges join in a straight line.
    Jump,
    /// As [`Edit::Jump`], but over an enemy stone, which is captured.
    Capture,
    /// Gives a switch this [value](crate::Values).
    Set(Switch, Option<Side>, u32),
    /// Starts from this position.
    Start(String),
    /// Puts the stones of the start in hand.
    Place,
}

impl Edit {
    /// For each pair of points, the edit that joins or cuts it: the joins first.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Edit::each_edge(&Variant::classic())[0].to_string(), "--join a3-c3");
    /// ```
    pub fn each_edge(variant: &Variant) -> Vec<Self> {
        let name = |point| variant.point_name(point).to_owned();
        let mut edits = Vec::new();
        for a in variant.points() {
            let unjoined = (variant.points() - variant.neighbours(a)).iter().filter(|&b| a < b);
            edits.extend(unjoined.map(|b| Self::Join(name(a), name(b))));
        }
        edits.extend(variant.edges().map(|(a, b)| Self::Cut(name(a), name(b))));
        edits
    }

    /// The edits of passing, jumping, capturing, mills, misère and placing that change these rules.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(!Edit::each_switch(&Variant::built_in("do-guti").unwrap()).contains(&Edit::Place));
    /// ```
    pub fn each_switch(variant: &Variant) -> Vec<Self> {
        let set = |&switch: &Switch| {
            switch.swept_values(variant).map(move |value| Self::Set(switch, None, value))
        };
        let mut edits: Vec<_> = Switch::ALL.iter().flat_map(set).collect();
        edits.splice(1..1, [Self::Jump, Self::Capture]);
        edits.push(Self::Place);
        edits.retain(|edit| edit.apply(variant).is_ok_and(|edited| edited != *variant));
        edits
    }

    /// The switch that it sets, for which side, and to what.
    pub fn setting(&self) -> Option<(Switch, Option<Side>, u32)> {
        let jumping = |how: Jumping| (Switch::Jumping, None, how as u32 + 1);
        match *self {
            Self::Jump => Some(jumping(Jumping::Over)),
            Self::Capture => Some(jumping(Jumping::Capture)),
            Self::Set(switch, side, value) => Some((switch, side, value)),
            _ => None,
        }
    }

    /// Whether the two cannot both hold, such as a cut and a join of one edge.
    pub fn contradicts(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Cut(a, b), Self::Join(c, d)) | (Self::Join(a, b), Self::Cut(c, d)) => {
                (a, b) == (c, d) || (a, b) == (d, c)
            }
            (Self::Guard(a), Self::Unguard(b)) | (Self::Unguard(a), Self::Guard(b)) => a == b,
            _ => (self.setting().zip(other.setting()))
                .is_some_and(|(a, b)| (a.0, a.1) == (b.0, b.1) && a.2 != b.2),
        }
    }

    /// The rules after the change.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let passing = Edit::parse("may-pass", "")?.apply(&Variant::classic())?;
    /// assert_eq!(passing.moves(passing.start()).last(), Some(Move::PASS));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the edit names a point, an edge or a position that the variant does not have, the stones
    /// no longer fit, or it asks for the straight lines of a board whose points have no places.
    pub fn apply(&self, variant: &Variant) -> Result<Variant, VariantError> {
        let mut draft = variant.to_draft();
        match self {
            Self::Cut(a, b) => return variant.cut(a, b),
            Self::Join(a, b) => return variant.join(a, b),
            Self::Start(position) => return variant.with_start(position),
            Self::Arrow(only, a, b) => {
                for side in only.map_or(Side::BOTH, |side| [side; 2]) {
                    draft.arrows[side].push([a.clone(), b.clone()]);
                }
            }
            Self::Goal(side, points) => draft.goals[*side].push(points.clone()),
            Self::Mill(points) => draft.mills.push(points.clone()),
            Self::Guard(name) => draft.guarded.push(name.clone()),
            Self::Unguard(name) => {
                let point = variant.0.names.known(name).map_err(|why| why.at("guarded", None))?;
                draft.guarded = variant.names_of(variant.guarded() - point.into());
            }
            Self::Ban(text) => draft.banned_first_moves.push(text.clone()),
            Self::Place => {
                for side in Side::BOTH {
                    draft.hand[side] += std::mem::take(&mut draft.start[side]).len();
                }
            }
            Self::Jump | Self::Capture | Self::Set(..) => self.set(variant, &mut draft)?,
        }
        draft.build()
    }

    fn set(&self, variant: &Variant, draft: &mut Draft) -> Result<(), VariantError> {
        let Some((switch, side, value)) = self.setting() else { return Ok(()) };
        switch.set(draft, side, value);
        if switch == Switch::Jumping && value > 0 && draft.jumps.is_empty() {
            let name = |point| variant.point_name(point).to_owned();
            draft.jumps = variant.straight_triples()?.iter().map(|jump| jump.map(name)).collect();
        }
        Ok(())
    }

    /// Puts edits in the order in which they apply together, so that their own order does not
    /// matter: the edges before the arrows and jumps that depend on them, a value for both sides
    /// before that for one, and the start before its stones go in hand.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut edits = [Edit::Place, Edit::Jump];
    /// Edit::sort(&mut edits);
    /// assert_eq!(edits, [Edit::Jump, Edit::Place]);
    /// ```
    pub fn sort(edits: &mut [Self]) {
        edits.sort_by_key(|edit| {
            let step = match edit {
                Self::Cut(..) => 0,
                Self::Join(..) => 1,
                Self::Start(_) => 3,
                Self::Set(Switch::Hand, ..) => 4,
                Self::Place => 5,
                Self::Set(Switch::MaxPlies | Switch::Repetitions, ..) => 6,
                _ => 2,
            };
            (step, edit.setting().map(|(switch, side, _)| (switch, side.is_some())))
        });
    }

    /// The rules after all these changes, made in the order of [`Edit::sort`].
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let edits = [Edit::parse("arrow", "a1-c1")?, Edit::parse("cut", "a1-c1")?];
    /// assert_eq!(Edit::apply_all(&edits, &Variant::classic())?.arrows(Side::O).count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Edit::apply`], or if one [contradicts](Edit::contradicts) another.
    pub fn apply_all(edits: &[Self], variant: &Variant) -> Result<Variant, VariantError> {
        Self::in_order(edits)?.iter().try_fold(variant.clone(), |rules, edit| edit.apply(&rules))
    }

    fn in_order(edits: &[Self]) -> Result<Vec<Self>, VariantError> {
        let mut edits = edits.to_vec();
        Self::sort(&mut edits);
        for edit in &edits {
            if let Some(other) = edits.iter().find(|other| edit.contradicts(other)) {
                let message = format!("{edit} and {other} cannot both hold; keep one of the two");
                return Err(VariantError::new(Kind::Contradiction, message));
            }
        }
        Ok(edits)
    }
}

impl Variant {
    /// As [`Edit::apply_all`], with the edits added to its name and named in any error.
    ///
    /// # Errors
    /// As [`Edit::apply_all`].
    pub fn with_edits(&self, edits: &[Edit]) -> Result<Self, VariantError> {
        Edit::in_order(edits)?.into_iter().try_fold(self.clone(), |rules, mut edit| {
            let rules = edit.apply(&rules).map_err(|why| why.within(&edit))?;
            if let Edit::Start(position) = &mut edit {
                *position = rules.position_text(rules.start()).to_string();
            }
            Ok(rules.with_name(&format!("{} {edit}", rules.name())))
        })
    }
}
