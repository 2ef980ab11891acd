//! Automatic places, and boards in characters.

use ponghauki_formats::geometry::plane::{At, pairs, spacing};
use ponghauki_formats::geometry::{self, Geometry};
use ponghauki_formats::{diagram, layout, variant};
use ponghauki_rules::{Draft, Edit, Variant};

use crate::support::{data, text};

fn board(count: usize, edges: impl IntoIterator<Item = [usize; 2]>) -> Draft {
    let mut draft = Draft::default();
    draft.points = (0..count).map(|point| point.to_string().as_str().into()).collect();
    draft.edges = edges.into_iter().map(|ends| ends.map(|end| end.to_string())).collect();
    draft
}

fn grid(side: usize) -> Draft {
    let is_edge = |&[a, b]: &[usize; 2]| b == a + side || b == a + 1 && b % side != 0;
    board(side * side, pairs(side * side).filter(is_edge))
}

fn cycle(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).map(move |point| [point, (point + 1) % count])
}

/// The pairs of edges that cross, and the edges that run through a third point.
fn blemishes(variant: &Variant) -> [usize; 2] {
    let (board, edges) = (Geometry::of(variant), variant.edges().collect::<Vec<_>>());
    let side = |a: At, b: At, c: At| (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    let cross = |&[one, other]: &[usize; 2]| {
        let [[a, b], [c, d]] = [edges[one], edges[other]].map(|(a, b)| [board.at(a), board.at(b)]);
        side(a, b, c) * side(a, b, d) < -1.0 && side(c, d, a) * side(c, d, b) < -1.0
    };
    let obstructed = edges.iter().filter(|&&(a, b)| board.is_obstructed([a, b]));
    [pairs(edges.len()).filter(cross).count(), obstructed.count()]
}

#[test]
fn two_ordinary_spellings_of_the_classic_board_get_its_drawing() {
    let classic = Variant::classic();
    for name in ["numbered-points", "neighbour-map"] {
        let file = std::fs::read_to_string(data(&format!("cases/{name}.json"))).unwrap();
        let read = layout::arrange(&variant::parse(&file, name).unwrap());
        let drawn = diagram::draw(&read, read.start());
        assert_eq!(geometry::coordinates(&read), geometry::coordinates(&classic), "{drawn}");
        assert_eq!(drawn.lines().count(), 5, "{drawn}");
    }
}

#[test]
fn planar_boards_come_out_with_no_crossing() {
    let wheel = |rim| board(rim + 1, cycle(rim).chain((0..rim).map(move |point| [point, rim])));
    let tree = board(15, (1..15).map(|point| [(point - 1) / 2, point]));
    let cube = board(8, pairs(8).filter(|[a, b]| (a ^ b).is_power_of_two()));
    let rings = [3, 6, 26].map(|count| board(count, cycle(count)));
    let others = [board(1, []), board(4, []), board(4, pairs(4)), wheel(5), wheel(8), tree, cube];
    for draft in rings.into_iter().chain(others).chain([3, 5, 8].map(grid)) {
        let laid = layout::arrange(&draft.build().unwrap());

        assert_eq!(blemishes(&laid), [0, 0], "{}", diagram::draw(&laid, laid.start()));
    }
}

#[test]
fn rings_within_rings_come_out_with_no_crossing() {
    let file = std::fs::read_to_string(data("cases/rings-without-places.json")).unwrap();
    let nested = |rings: usize, size: usize| {
        let around =
            (0..rings).flat_map(|ring| cycle(size).map(move |it| it.map(|end| end + ring * size)));
        board(rings * size, around.chain((size..rings * size).map(|point| [point - size, point])))
    };
    let others = [nested(2, 5), nested(3, 4), nested(3, 8)].map(|draft| draft.build().unwrap());
    for rules in [variant::parse(&file, "rings").unwrap()].iter().chain(&others) {
        let laid = layout::rearrange(rules);
        assert_eq!(blemishes(&laid), [0, 0], "{}", diagram::draw(&laid, laid.start()));
    }
}

#[test]
fn the_densest_board_gets_distinct_places_and_always_the_same() {
    let dense = board(64, pairs(64)).build().unwrap();
    let laid = layout::arrange(&dense);
    assert!(laid.plays_like(&dense) && spacing(&geometry::coordinates(&laid)) > 0.5);
    assert_eq!(laid, layout::arrange(&dense));
}

#[test]
fn placed_points_stay_and_the_others_go_between_them() {
    let corners = ["a3", "c3", "a1", "c1"];
    let spokes = corners.map(|corner| [corner, "centre"]);
    let rim = [["a3", "a1"], ["a1", "c1"], ["c1", "c3"]];
    let draft = Draft::new("", &["a3", "c3", "centre", "a1", "c1"], &[&spokes[..], &rim].concat());
    let laid = layout::arrange(&draft.build().unwrap());
    assert_eq!(geometry::coordinates(&laid), geometry::coordinates(&Variant::classic()));

    for far in [0.0, 1e-300, 1e9] {
        let mut draft = grid(3);
        (draft.points[0].at, draft.points[8].at) = (Some([-far, 0.0]), Some([far, 0.0]));
        let places = geometry::coordinates(&layout::arrange(&draft.build().unwrap()));
        assert_eq!([places[0], places[8]], [[-far, 0.0], [far, 0.0]]);
        assert!(places.as_flattened().iter().all(|along| along.is_finite()));
    }
}

#[test]
fn wide_names_keep_the_columns_aligned() {
    let draft = Draft::new("", &["左", "中央", "右"], &[["左", "中央"], ["中央", "右"]]);
    let laid = layout::arrange(&draft.build().unwrap());
    assert_eq!(diagram::draw(&laid, laid.start()), ". --- . --- .      左 --中央---右\n");
}

#[test]
fn the_diagram_lists_arrows_and_goals_and_the_status_counts_captures() {
    let edits = [("arrow", "x:a3-c3"), ("goal", "o:a3,c3"), ("cut", "a1-c1"), ("arrow", "c1-a1")];
    let edits = edits.map(|(flag, value)| Edit::parse(flag, value).unwrap());
    let edited = Edit::apply_all(&edits, &Variant::classic()).unwrap();
    let drawn = diagram::draw(&edited, edited.start());
    let legend = "One way: c1>a1\nOne way for x: a3>c3\nClosed to o: a3-c3\nGoal of o: a3-c3\n";
    assert!(drawn.starts_with("x ----- x") && drawn.ends_with(legend), "{drawn}");

    let kaooa = text(&["analyze", "--variant", "kaooa", "--position", "x..o...... x 4 5,0"]);
    assert!(kaooa.contains("x to move; in hand: x 5, o 0; captured: x 1, o 0"), "{kaooa}");
}
