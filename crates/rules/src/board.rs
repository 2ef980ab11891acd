//! The board of a variant: its points, where they are drawn, and the ways between them.

use std::f64::consts::TAU;

use crate::{Jump, Point, PointSet, Side, Variant, VariantError, VariantErrorKind};

/// The sine of the sharpest bend that still counts as straight, since people round coordinates.
const STRAIGHT: f64 = 0.02;

impl Variant {
    /// All points of the board.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.points().len(), 5);
    /// ```
    #[inline]
    pub fn points(&self) -> PointSet {
        self.rules().points
    }

    /// The point of this name, in either case.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.point("B2"), Point::new(2));
    /// ```
    #[inline]
    pub fn point(&self, name: &str) -> Option<Point> {
        self.0.names.find(name)
    }

    /// The name of `point` in lower case, or `?` if it is not on this board.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.point_name(Point::new(2).unwrap()), "b2");
    /// ```
    pub fn point_name(&self, point: Point) -> &str {
        self.0.names.list().get(point.index()).map_or("?", String::as_str)
    }

    /// Whether every point is named by a letter and digits, so that a slide needs no dash.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(!Draft::new("words", &["left", "right"], &[]).build()?.has_square_names());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn has_square_names(&self) -> bool {
        !self.0.names.has_words()
    }

    fn place(&self, point: Point) -> Option<[f64; 2]> {
        let given = self.0.drawn_at.get(point.index()).copied().flatten();
        given.or_else(|| self.0.names.square(point))
    }

    /// Whether `point` has a place of its own: one that was given, or the file and rank of its name.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let board = Draft::new("mixed", &["a1", "centre"], &[]).build()?;
    /// assert_eq!(board.points().iter().filter(|&point| board.has_place(point)).count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn has_place(&self, point: Point) -> bool {
        self.place(point).is_some()
    }

    /// Where `point` is drawn, with y pointing up. By default `a1` is at `[0, 0]`. A point with
    /// no place of its own stands where [`Draft::layout`](crate::Draft::layout) says, or on a circle.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.coordinates(classic.point("c3").unwrap()), [2.0, 2.0]);
    /// ```
    pub fn coordinates(&self, point: Point) -> [f64; 2] {
        let laid_out = || self.0.layout.get(point.index()).copied();
        self.place(point).or_else(laid_out).unwrap_or_else(|| {
            let count = self.points().len() as f64;
            let (x, y) = (TAU * point.index() as f64 / count).sin_cos();
            [x, y].map(|along| along * count / 4.0)
        })
    }

    /// The points that share an edge with `point`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.neighbours(classic.point("b2").unwrap()).len(), 4);
    /// ```
    #[inline]
    pub fn neighbours(&self, point: Point) -> PointSet {
        self.rules().neighbours[point.index()]
    }

    /// Each edge once, with its earlier point first.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::classic().edges().count(), 7);
    /// ```
    pub fn edges(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        self.points().iter().flat_map(|a| {
            (self.neighbours(a) - PointSet::first(a.index())).iter().map(move |b| (a, b))
        })
    }

    /// The arrows of `side`, each from its first point to its second. None runs along an edge.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Variant::built_in("hobak-gonu").unwrap().arrows(Side::X).count(), 2);
    /// ```
    pub fn arrows(&self, side: Side) -> impl Iterator<Item = (Point, Point)> + '_ {
        self.rules().sides[side].arrows.iter().copied()
    }

    /// The points from which `side` slides to `to`, along an edge or an arrow.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let hunt = Variant::built_in("hare-and-hounds").unwrap();
    /// assert!(hunt.slide_sources(Side::X, hunt.point("a2").unwrap()).is_empty());
    /// ```
    #[inline]
    pub fn slide_sources(&self, side: Side, to: Point) -> PointSet {
        self.rules().derived.slide_sources[side][to.index()]
    }

    /// The points to which `side` slides from `from`, along an edge or an arrow.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let hunt = Variant::built_in("hare-and-hounds").unwrap();
    /// assert_eq!(hunt.slide_targets(Side::X, hunt.point("a2").unwrap()).len(), 3);
    /// ```
    pub fn slide_targets(&self, side: Side, from: Point) -> PointSet {
        let arrows = self.arrows(side).filter(|&(tail, _)| tail == from);
        self.neighbours(from) | arrows.map(|(_, head)| head).collect()
    }

    /// The triples `[a, over, b]` that a jumping side can follow from either end, with `a` before `b`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Edit::Jump.apply(&Variant::classic())?.jumps().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn jumps(&self) -> &[[Point; 3]] {
        &self.rules().jumps
    }

    /// The jumps that `side` makes, in each direction: none where it slides between the same points.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let kaooa = Variant::built_in("kaooa").unwrap();
    /// assert_eq!(Side::BOTH.map(|side| kaooa.jumps_of(side).len()), [0, 20]);
    /// ```
    #[inline]
    pub fn jumps_of(&self, side: Side) -> &[Jump] {
        &self.rules().derived.jumps[side]
    }

    /// Every three points that two edges join in a straight line. Rules never depend on an
    /// automatic layout, so each joined point needs a place of its own.
    pub(crate) fn straight_triples(&self) -> Result<Vec<[Point; 3]>, VariantError> {
        let is_unplaced =
            |&point: &Point| !self.has_place(point) && !self.neighbours(point).is_empty();
        if let Some(point) = self.points().iter().find(is_unplaced) {
            let message = format!(
                "the point {} has no place, so the board has no straight lines to jump along; \
                 list them as \"straights\" or \"jumps\", such as [\"a-b-c\"], or give each point an \"at\"",
                self.point_name(point)
            );
            return Err(VariantError::new(VariantErrorKind::NoPlaces, message).at("jumps", None));
        }
        let is_straight = |triple: [Point; 3]| {
            let [[ax, ay], [x, y], [bx, by]] = triple.map(|point| self.coordinates(point));
            let (ux, uy, vx, vy) = (x - ax, y - ay, bx - x, by - y);
            (ux * vy - uy * vx).abs() < STRAIGHT * (ux * vx + uy * vy)
        };
        let mut triples = Vec::new();
        for a in self.points() {
            for b in self.points() - PointSet::first(a.index() + 1) {
                // Where edges overlap, two points can lie between; a jump has one.
                let between = (self.neighbours(a) & self.neighbours(b)).iter();
                triples
                    .extend(between.map(|over| [a, over, b]).find(|&triple| is_straight(triple)));
            }
        }
        Ok(triples)
    }
}
