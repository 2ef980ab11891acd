//! Checking a draft.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::names::Names;
use crate::rules::{Derived, Rules, SideRules, UNJOINED};
use crate::variant::Parts;
use crate::{
    Draft, DraftPoint, Move, MoveErrorKind, Point, PointSet, Position, Side, Variant, VariantError,
    VariantErrorKind as Kind, chain_limit, excerpt,
};

type Checked<T> = Result<T, VariantError>;

impl Draft {
    /// Checks the draft. Names ignore case, and an edge, arrow, line, goal or ban that is listed
    /// twice counts once.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let mut draft = Variant::classic().to_draft();
    /// draft.start[Side::X].push("a1".to_owned());
    /// assert_eq!(draft.build().unwrap_err().kind(), VariantErrorKind::Duplicate);
    /// ```
    ///
    /// # Errors
    /// If a name is malformed, unknown or used twice, two jumps have the same ends, or the stones
    /// do not fit on the board.
    pub fn build(&self) -> Result<Variant, VariantError> {
        let names = self.names()?;
        let rules = self.rules(&names)?;
        let drawn_at = self.points.iter().map(|point| point.at).collect();
        // Only a variant reads moves.
        let (name, layout) = (self.name.clone(), self.layout.clone());
        let unbanned = Variant(Arc::new(Parts { name, names, drawn_at, layout, rules }));
        let banned = sorted_list("banned_first_moves", &self.banned_first_moves, |text| {
            let written = unbanned.parse_move(text).map_err(|error| match error.kind() {
                MoveErrorKind::UnknownPoint => VariantError::new(Kind::UnknownPoint, error),
                _ => VariantError::new(Kind::Malformed, error),
            })?;
            if written.removed.is_some() || !written.via.is_empty() {
                let message = "names more than a move's ends; ban it by its first and last point";
                return Err(VariantError::new(
                    Kind::Malformed,
                    format!("{} {message}", excerpt(text)),
                ));
            }
            Ok(written.to.map_or(Move::PASS, |to| Move::slide(written.from.unwrap_or(to), to)))
        })?;
        let variant = unbanned.edited(|parts| parts.rules.banned_first_moves = banned);
        chain_limit::check(variant.rules()).map(|()| variant)
    }

    fn names(&self) -> Checked<Names> {
        let count = self.points.len();
        if !(1..=Point::LIMIT).contains(&count) {
            let message = format!("the board has {count} points; list from 1 to {}", Point::LIMIT);
            return Err(VariantError::new(Kind::PointCount, message).at("points", None));
        }
        let mut names = Names::default();
        let add = |DraftPoint { name, at }: &DraftPoint| {
            names.push(name)?;
            if at.iter().flatten().all(|value| value.abs() <= 1e9) {
                return Ok(());
            }
            let message = "is drawn too far out; keep its coordinates within 1e9";
            Err(VariantError::new(Kind::Malformed, format!("{} {message}", excerpt(name))))
        };
        read_list("points", &self.points, add).map(|()| names)
    }

    fn rules(&self, names: &Names) -> Checked<Rules> {
        let points = PointSet::first(self.points.len());
        let start = self.start_position(names, points)?;
        let mut neighbours = UNJOINED;
        let straights: Vec<Vec<Point>> = read_list("straights", &self.straights, |row| {
            point_set(names, "a straight", row)?;
            row.iter().map(|name| names.known(name)).collect()
        })?;
        let edges: Vec<_> = read_list("edges", &self.edges, |edge| ends(names, "an edge", edge))?;
        let along = straights.iter().flat_map(|row| row.array_windows().map(|&[a, b]| (a, b)));
        for (a, b) in edges.into_iter().chain(along) {
            neighbours[a.index()] |= b.into();
            neighbours[b.index()] |= a.into();
        }
        let sides = [self.side(names, start, Side::X)?, self.side(names, start, Side::O)?];
        let (stones, count) = (sides[0].stones.saturating_add(sides[1].stones), points.len());
        if stones > count {
            let message =
                format!("{stones} stones do not fit on {count} points; put fewer stones in hand");
            return Err(VariantError::new(Kind::TooManyStones, message).at("hand", None));
        }
        Ok(Rules {
            points,
            neighbours,
            sides,
            start,
            jumps: self.jumps(names, &straights)?,
            mills: sorted_list("mills", &self.mills, |mill| point_set(names, "a mill", mill))?,
            mills_protect: self.mills_protect,
            chains: self.chains,
            must_capture: self.must_capture,
            lines: sorted_list("lines", &self.lines, |line| point_set(names, "a line", line))?,
            guarded: read_list("guarded", &self.guarded, |name| names.known(name))?,
            banned_first_moves: Vec::new(),
            blocked: self.blocked,
            may_pass: self.may_pass,
            misere: self.misere,
            max_plies: self.max_plies,
            repetitions: self.repetitions,
            derived: Derived::default(),
        })
    }

    fn side(&self, names: &Names, start: Position, side: Side) -> Checked<SideRules> {
        let (arrows, goals) = (["arrows.x", "arrows.o"][side], ["goals.x", "goals.o"][side]);
        Ok(SideRules {
            stones: start.stones(side).len().saturating_add(self.hand[side]),
            arrows: sorted_list(arrows, &self.arrows[side], |arrow| {
                ends(names, "an arrow", arrow)
            })?,
            jumping: self.jumping[side],
            flying: self.flying[side],
            goals: sorted_list(goals, &self.goals[side], |goal| point_set(names, "a goal", goal))?,
            fewest: self.fewest[side],
        })
    }

    fn start_position(&self, names: &Names, points: PointSet) -> Checked<Position> {
        let mut taken = PointSet::EMPTY;
        let mut read_stone = |name: &String| {
            let point = names.known(name)?;
            if taken.contains(point) {
                let name = &names.list()[point.index()];
                let message = format!("two stones start on {name}; give each a point of its own");
                return Err(VariantError::new(Kind::Duplicate, message));
            }
            taken |= point.into();
            Ok(point)
        };
        let x = read_list("start.x", &self.start[Side::X], &mut read_stone)?;
        let o = read_list("start.o", &self.start[Side::O], &mut read_stone)?;
        Ok(Position::new(points, [x, o], self.start_turn).with_plies(self.start_plies))
    }

    fn jumps(&self, names: &Names, straights: &[Vec<Point>]) -> Checked<Vec<[Point; 3]>> {
        let mut by_ends = BTreeMap::new();
        let mut add = |[a, over, b]: [Point; 3], may_repeat: bool| {
            let known = by_ends.insert((a.min(b), a.max(b)), over);
            if known.is_none_or(|known| may_repeat && known == over) {
                return Ok(());
            }
            let [a, b] = [a, b].map(|end| &names.list()[end.index()]);
            let message =
                format!("two jumps lead between {a} and {b}; keep one, which serves both ways");
            Err(VariantError::new(Kind::Duplicate, message))
        };
        read_list::<_, _, ()>("jumps", &self.jumps, |triple| {
            point_set(names, "a jump", triple)?;
            let [a, over, b] = triple;
            add([names.known(a)?, names.known(over)?, names.known(b)?], false)
        })?;
        read_list::<_, _, ()>("straights", straights, |row| {
            row.array_windows().try_for_each(|&triple| add(triple, true))
        })?;
        Ok(by_ends.into_iter().map(|((a, b), over)| [a, over, b]).collect())
    }
}

/// The two different points that `what`, an edge or an arrow, leads between.
pub(crate) fn ends(
    names: &Names,
    what: &str,
    [a, b]: &[impl AsRef<str>; 2],
) -> Checked<(Point, Point)> {
    let (a, b) = (names.known(a.as_ref())?, names.known(b.as_ref())?);
    if a == b {
        let name = &names.list()[a.index()];
        let message = format!("{what} leads from {name} to itself; name two different points");
        return Err(VariantError::new(Kind::Duplicate, message));
    }
    Ok((a, b))
}

fn point_set(names: &Names, what: &str, written: &[String]) -> Checked<PointSet> {
    let set: PointSet = written.iter().map(|name| names.known(name)).collect::<Checked<_>>()?;
    let (kind, fault) = if set.is_empty() {
        (Kind::Malformed, "is empty; list its points or remove it")
    } else if set.len() < written.len() {
        (Kind::Duplicate, "names a point twice; list each of its points once")
    } else {
        return Ok(set);
    };
    Err(VariantError::new(kind, format!("{what} {fault}")))
}

fn read_list<Item, Read, List: FromIterator<Read>>(
    key: &'static str,
    items: &[Item],
    mut read: impl FnMut(&Item) -> Checked<Read>,
) -> Checked<List> {
    let read_item = |(index, item)| read(item).map_err(|error| error.at(key, Some(index)));
    items.iter().enumerate().map(read_item).collect()
}

fn sorted_list<Item, Read: Ord>(
    key: &'static str,
    items: &[Item],
    read: impl FnMut(&Item) -> Checked<Read>,
) -> Checked<Vec<Read>> {
    let mut list: Vec<Read> = read_list(key, items, read)?;
    list.sort_unstable();
    list.dedup();
    Ok(list)
}
