//! A board laid out in a square of 100 by 100 with y pointing down.

use ponghauki_formats::geometry::plane::{At, distance, text};
use ponghauki_formats::geometry::{self, Course, Geometry, Link};
use ponghauki_rules::{Point, PointSet, Side, Variant};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::presentation::{self, Tradition};

const MIDDLE: At = [50.0; 2];

/// A board as it is traditionally drawn, or else as its rules place it.
///
/// It serializes for a page that draws it: `radius`; `points` with `name`, `x` and `y`; `edges`
/// with `ends` and `path`; the other lines as `arrows`, with the only `side` that uses one, and
/// whether it is just for a `jump`; arrow `heads` with `side` and `path`; `goals` with `side` and
/// `point`; and the `decor`, lines that no stone travels. Paths are SVG path data.
#[derive(Clone)]
pub struct Drawing {
    pub(crate) variant: Variant,
    pub(crate) geometry: Geometry,
    pub(crate) lines: Vec<(Link, Course)>,
    tradition: Option<&'static Tradition>,
}

impl Drawing {
    /// The drawing of a variant's board.
    pub fn of(variant: &Variant) -> Self {
        let tradition = presentation::tradition(variant);
        let place = |point| {
            let moved = tradition.and_then(|board| board.points.get(variant.point_name(point)));
            moved.copied().unwrap_or_else(|| variant.coordinates(point))
        };
        let geometry = Geometry::fitted(&variant.points().iter().map(place).collect::<Vec<_>>());
        let bare = Self { variant: variant.clone(), geometry, lines: Vec::new(), tradition };
        let lines = geometry::links(variant).into_iter().map(|link| (link, bare.course(link.ends)));
        Self { lines: lines.collect(), ..bare }
    }

    /// The way that a stone takes from one point to another.
    pub(crate) fn course(&self, ends: [Point; 2]) -> Course {
        let course = self.geometry.course(ends);
        let Some(Tradition { rim, inwards, corners, .. }) = self.tradition else { return course };
        let place = |end| rim.iter().position(|name| name == self.variant.point_name(end));
        let [Some(a), Some(b)] = ends.map(place) else { return course };
        if ![1, rim.len() - 1].contains(&a.abs_diff(b)) {
            return course;
        }
        let depth = distance(course.at(0.5), MIDDLE);
        let is_left_inside = distance(course.bowed(1.0).at(0.5), MIDDLE) < depth;
        let bent = course.bowed(depth * if is_left_inside { *inwards } else { -inwards });
        if *corners { bent.cornered() } else { bent }
    }

    pub(crate) fn decor(&self) -> &str {
        self.tradition.map_or("", |board| &board.decor)
    }

    /// The path of each arrowhead, and the side that it binds unless it binds both.
    pub(crate) fn heads(&self) -> impl Iterator<Item = (Option<Side>, String)> {
        let heads =
            self.lines.iter().flat_map(|(link, course)| self.geometry.arrowheads(link, course));
        heads.map(|(side, corners)| (side, triangle(corners)))
    }

    /// Each point of a goal.
    pub(crate) fn goals(&self) -> impl Iterator<Item = (Side, Point)> {
        Side::BOTH.into_iter().flat_map(|side| {
            let all =
                self.variant.goals(side).iter().fold(PointSet::EMPTY, |all, &goal| all | goal);
            all.iter().map(move |point| (side, point))
        })
    }
}

pub(crate) fn triangle(corners: [At; 3]) -> String {
    format!("M{}Z", corners.map(text).join("L"))
}

impl Serialize for Drawing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |point| self.variant.point_name(point);
        let point = |point| {
            let [x, y] = self.geometry.at(point);
            json!({"name": name(point), "x": x, "y": y})
        };
        let (mut edges, mut arrows) = (Vec::new(), Vec::new());
        for (link, course) in &self.lines {
            let (ends, path) = (link.ends.map(name), course.path());
            if self.variant.neighbours(link.ends[0]).contains(link.ends[1]) {
                edges.push(json!({"ends": ends, "path": path}));
            } else {
                let (side, jump) = (link.owner().map(Side::name), link.is_for_jumps_only());
                arrows.push(json!({"ends": ends, "path": path, "side": side, "jump": jump}));
            }
        }
        let heads =
            self.heads().map(|(side, path)| json!({"side": side.map(Side::name), "path": path}));
        let goals =
            self.goals().map(|(side, point)| json!({"side": side.name(), "point": name(point)}));
        let drawing = json!({
            "radius": self.geometry.radius(),
            "points": self.variant.points().iter().map(point).collect::<Vec<_>>(),
            "edges": edges,
            "arrows": arrows,
            "heads": heads.collect::<Vec<_>>(),
            "goals": goals.collect::<Vec<_>>(),
            "decor": self.decor(),
        });
        drawing.serialize(serializer)
    }
}
