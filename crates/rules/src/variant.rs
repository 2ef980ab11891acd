//! A checked set of rules.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::names::Names;
use crate::{
    Blocked, Chains, Draft, DraftPoint, Edit, Jumping, MillsProtect, Move, MustCapture, Point,
    PointSet, Position, Rules, Side, Switch,
};

/// A checked set of rules: the board, the start and how a game ends. Cloning is cheap.
///
/// It comes from [`Variant::classic`], [`Variant::built_in`] or [`Draft::build`], and each
/// [`Edit`], such as [`Variant::join`], gives a new one.
#[derive(Clone)]
pub struct Variant(pub(crate) Arc<Parts>);

/// The automatic layout aside.
impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.plays_like(other) && self.name() == other.name() && self.0.drawn_at == other.0.drawn_at
    }
}

#[derive(Clone)]
pub(crate) struct Parts {
    pub name: String,
    pub names: Names,
    pub drawn_at: Vec<Option<[f64; 2]>>,
    pub layout: Vec<[f64; 2]>,
    pub rules: Rules,
}

impl Variant {
    /// All of its rules at once.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The same game with other names for its points, as a GUI may have its own.
    ///
    /// # Errors
    /// If a name is no point name, or is given twice.
    pub fn with_point_names(
        &self,
        name: impl Fn(crate::Point) -> String,
    ) -> Result<Self, crate::VariantError> {
        let mut names = Names::default();
        self.points().iter().try_for_each(|point| names.push(&name(point)))?;
        Ok(self.clone().edited(|parts| parts.names = names))
    }

    /// The one way in which rules change, so that what is derived from them stays true.
    pub(crate) fn edited(mut self, edit: impl FnOnce(&mut Parts)) -> Self {
        let parts = Arc::make_mut(&mut self.0);
        edit(parts);
        parts.rules.derive();
        self
    }

    /// Its name.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::built_in("horseshoe").unwrap().name(), "classic");
    /// ```
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Whether both play and write their moves alike, whatever their names and drawings.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert!(classic.with_name("mine").plays_like(&classic) && !classic.endless().plays_like(&classic));
    /// ```
    #[inline]
    pub fn plays_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.rules() == other.rules() && self.0.names == other.0.names
    }

    /// Feeds `state` all that affects play, with points by their index. A switch that the other
    /// rules leave nothing to change counts as off.
    pub fn hash_rules(&self, state: &mut impl Hasher) {
        let is_idle = |it: &&Switch| it.value(self, Side::X) > 0 && !it.applies_to(self);
        let without = |idle: &Switch| Edit::Set(*idle, None, 0).apply(self).ok();
        match Switch::ALL.iter().find(is_idle).and_then(without) {
            Some(plainer) => plainer.hash_rules(state),
            None => self.rules().hash(state),
        }
    }

    /// Whether both sides have the same number of stones, arrows, jumping, flying, goals and fewest stones.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(Variant::classic().sides_are_alike() && !Variant::built_in("kaooa").unwrap().sides_are_alike());
    /// ```
    pub fn sides_are_alike(&self) -> bool {
        self.rules().sides[Side::X] == self.rules().sides[Side::O]
    }

    /// The position in which a game begins.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.position_text(classic.start()).to_string(), "xx.oo x 0");
    /// ```
    #[inline]
    pub fn start(&self) -> Position {
        self.rules().start
    }

    /// How `side` jumps, if it does.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::built_in("kaooa").unwrap().jumping(Side::O), Some(Jumping::Capture));
    /// ```
    #[inline]
    pub fn jumping(&self, side: Side) -> Option<Jumping> {
        self.rules().sides[side].jumping
    }

    /// The sets of points that win for the side that holds all of one, in ascending order.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::built_in("tic-tac-toe").unwrap().lines().len(), 8);
    /// ```
    #[inline]
    pub fn lines(&self) -> &[PointSet] {
        &self.rules().lines
    }

    /// The sets of points whose closing removes an enemy stone, in ascending order.
    #[inline]
    pub fn mills(&self) -> &[PointSet] {
        &self.rules().mills
    }

    /// Whether a stone in a mill is safe from removal.
    #[inline]
    pub fn mills_protect(&self) -> MillsProtect {
        self.rules().mills_protect
    }

    /// With an empty hand and at most this many stones, `side` may fly. 0 turns the rule off.
    #[inline]
    pub fn flying(&self, side: Side) -> usize {
        self.rules().sides[side].flying
    }

    /// Whether a stone captures again after a capturing jump.
    #[inline]
    pub fn chains(&self) -> Chains {
        self.rules().chains
    }

    /// Whether a side that has a capturing jump must make one.
    #[inline]
    pub fn must_capture(&self) -> MustCapture {
        self.rules().must_capture
    }

    /// The lines that count for `side` alone, in ascending order.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let hunt = Variant::built_in("hare-and-hounds").unwrap();
    /// assert_eq!(hunt.goals(Side::O), [hunt.point("a2").unwrap().into()]);
    /// ```
    #[inline]
    pub fn goals(&self, side: Side) -> &[PointSet] {
        &self.rules().sides[side].goals
    }

    /// With fewer stones than this, its hand included, `side` has lost. 0 turns the rule off.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::built_in("bagh-chal").unwrap().fewest(Side::X), 16);
    /// ```
    #[inline]
    pub fn fewest(&self, side: Side) -> usize {
        self.rules().sides[side].fewest
    }

    /// What a side with no move does.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::built_in("tic-tac-toe").unwrap().blocked(), Blocked::Draws);
    /// ```
    #[inline]
    pub fn blocked(&self) -> Blocked {
        self.rules().blocked
    }

    /// Whether a side may pass on any turn.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(Edit::parse("may-pass", "")?.apply(&Variant::classic())?.may_pass());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn may_pass(&self) -> bool {
        self.rules().may_pass
    }

    /// Whether a side may pass at will, or does so when it is blocked.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let rules = Edit::parse("blocked", "passes")?.apply(&Variant::classic())?;
    /// assert!(rules.can_pass() && !rules.may_pass());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn can_pass(&self) -> bool {
        self.rules().derived.can_pass
    }

    /// The points that a stone may slide to only from a point next to an enemy stone.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let star = Variant::built_in("mu-torere").unwrap();
    /// assert_eq!(star.guarded(), star.point("b2").unwrap().into());
    /// ```
    #[inline]
    pub fn guarded(&self) -> PointSet {
        self.rules().guarded
    }

    /// The moves that are illegal in the start position on ply 0. Each stands for all moves with its ends.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let gonu = Variant::built_in("umul-gonu").unwrap();
    /// assert_eq!(gonu.moves_text(gonu.banned_first_moves()).to_string(), "a3b2");
    /// ```
    pub fn banned_first_moves(&self) -> &[Move] {
        &self.rules().banned_first_moves
    }

    /// Whether winner and loser are swapped.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(!Variant::classic().is_misere());
    /// ```
    #[inline]
    pub fn is_misere(&self) -> bool {
        self.rules().misere
    }

    /// The number of plies after which the game is drawn, if that rule is on.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().max_plies(), Some(50));
    /// ```
    #[inline]
    pub fn max_plies(&self) -> Option<u32> {
        Some(self.rules().max_plies).filter(|&plies| plies > 0)
    }

    /// How often a position must have stood for a draw, if that rule is on.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::built_in("diagonal").unwrap().repetitions(), Some(3));
    /// ```
    #[inline]
    pub fn repetitions(&self) -> Option<u32> {
        Some(self.rules().repetitions).filter(|&times| times > 0)
    }

    pub(crate) fn names_of(&self, points: PointSet) -> Vec<String> {
        points.iter().map(|point| self.point_name(point).to_owned()).collect()
    }

    /// These rules as a draft that builds to an equal variant, for edits of any kind.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut draft = Variant::classic().to_draft();
    /// draft.jumps.push(["a3", "a1", "c1"].map(str::to_owned));
    /// draft.jumping[Side::X] = Some(Jumping::Over);
    /// assert_eq!(draft.build()?.jumps_of(Side::X).len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_draft(&self) -> Draft {
        let name = |point| self.point_name(point).to_owned();
        let pair = |(a, b): (Point, Point)| [name(a), name(b)];
        let sets = |sets: &[PointSet]| sets.iter().map(|&set| self.names_of(set)).collect();
        let start = self.start();
        let points = self.0.names.list().iter().zip(&self.0.drawn_at);
        let banned = self.banned_first_moves().iter();
        Draft {
            name: self.name().to_owned(),
            points: points.map(|(name, &at)| DraftPoint { name: name.clone(), at }).collect(),
            layout: self.0.layout.clone(),
            edges: self.edges().map(pair).collect(),
            arrows: Side::BOTH.map(|side| self.arrows(side).map(pair).collect()),
            jumps: self.jumps().iter().map(|triple| triple.map(name)).collect(),
            jumping: Side::BOTH.map(|side| self.jumping(side)),
            start: Side::BOTH.map(|side| self.names_of(start.stones(side))),
            start_turn: start.turn(),
            start_plies: start.plies(),
            hand: Side::BOTH.map(|side| self.hand(start, side)),
            straights: Vec::new(),
            lines: sets(self.lines()),
            mills: sets(self.mills()),
            mills_protect: self.mills_protect(),
            flying: Side::BOTH.map(|side| self.flying(side)),
            chains: self.chains(),
            must_capture: self.must_capture(),
            goals: Side::BOTH.map(|side| sets(self.goals(side))),
            fewest: Side::BOTH.map(|side| self.fewest(side)),
            blocked: self.blocked(),
            may_pass: self.may_pass(),
            guarded: self.names_of(self.guarded()),
            banned_first_moves: banned.map(|&banned| self.move_text(banned).to_string()).collect(),
            misere: self.is_misere(),
            max_plies: self.rules().max_plies,
            repetitions: self.rules().repetitions,
        }
    }
}

/// Short enough to read in a failed property test: rules that are off are left out.
impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn chains(chains: &[impl AsRef<[String]>]) -> String {
            chains.iter().map(|chain| chain.as_ref().join("-")).collect::<Vec<_>>().join(" ")
        }
        let draft = self.to_draft();
        let mut shown = f.debug_struct("Variant");
        let mut show = |name: &str, value: String| {
            if !value.is_empty() {
                shown.field(name, &value);
            }
        };
        show("name", draft.name);
        show("points", self.0.names.list().join(" "));
        show("edges", chains(&draft.edges));
        show("start", self.position_text(self.start()).to_string());
        for side in Side::BOTH {
            show(&format!("{side}_arrows"), chains(&draft.arrows[side]));
            show(&format!("{side}_goals"), chains(&draft.goals[side]));
        }
        show("jumps", chains(&draft.jumps));
        show("lines", chains(&draft.lines));
        show("mills", chains(&draft.mills));
        show("guarded", draft.guarded.join(" "));
        show("banned_first_moves", draft.banned_first_moves.join(" "));
        for switch in Switch::ALL {
            match Side::BOTH.map(|side| switch.value(self, side)) {
                [0, 0] => {}
                [x, o] if x == o => show(switch.key(), switch.text(x)),
                [x, o] => show(switch.key(), format!("x:{} o:{}", switch.text(x), switch.text(o))),
            }
        }
        shown.finish()
    }
}
