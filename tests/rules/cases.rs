//! Single cases of the rules and their notation.

use ponghauki_formats::variant;
use ponghauki_rules::{
    BuiltIn, Draft, Game, MoveErrorKind, Outcome, Point, PositionErrorKind, Reason, Side, Variant,
};

use super::edits::edited;
use crate::support::data;

fn played(variant: &Variant, position: &str, moves: &str) -> Game {
    let mut game = Game::from_position(variant, variant.parse_position(position).unwrap());
    moves.split_whitespace().for_each(|text| _ = game.play_text(text).unwrap());
    game
}

#[test]
fn built_in_games_equal_their_files() {
    assert_eq!(std::fs::read_dir(data("variants")).unwrap().count(), BuiltIn::small().count());
    for game in BuiltIn::small() {
        let file = data(&format!("variants/{}.json", game.name()));
        assert_eq!(variant::read(file.as_ref()).unwrap(), game.variant());
    }
    for game in BuiltIn::large() {
        let file = data(&format!("boards/{}.json", game.name()));
        assert_eq!(variant::read(file.as_ref()).ok(), Variant::built_in(game.name()));
    }
    for (alias, name) in
        [("horseshoe", "classic"), ("Sua-Tok-Tong", "classic"), ("gang-gonu", "umul-gonu")]
    {
        assert_eq!(Variant::built_in(alias).unwrap().name(), name);
    }
}

#[test]
fn a_block_on_the_last_ply_is_a_win() {
    let classic = Variant::classic();
    let blocked = Outcome { winner: Some(Side::X), reason: Reason::Blocked(Side::O) };
    assert_eq!(played(&classic, "xo.xo x 49", "a3b2").outcome(), Some(blocked));
    let capped = Outcome { winner: None, reason: Reason::MaxPlies };
    assert_eq!(played(&classic, "xo.xo x 49", "a1b2").outcome(), Some(capped));
}

#[test]
fn the_first_position_counts_towards_repetition() {
    let mut draft = Draft::new("pairs", &["a1", "a2", "b1", "b2"], &[["a1", "a2"], ["b1", "b2"]]);
    (draft.start, draft.repetitions) = ([vec!["a1".into()], vec!["b1".into()]], 2);
    let mut game = played(&draft.build().unwrap(), "x.o. x", "a1a2 b1b2 a2a1 b2b1");
    assert_eq!(game.outcome().map(|end| end.reason), Some(Reason::Repetition));
    game.undo();
    assert_eq!(game.outcome(), None);
}

#[test]
fn an_illegal_move_is_explained_and_changes_nothing() {
    use MoveErrorKind::*;
    for (rules, position, text, kind, cause) in [
        ("classic", "xx.oo x", "a1b2", NoStone, "has no stone on a1"),
        ("classic", "xx.oo x", "a3a1", Occupied, "a1 is not empty"),
        ("classic", "x.xoo x", "a3c3", NotJoined, "no line joins a3 and c3"),
        ("classic", "xx.oo x", "b2", EmptyHand, "no stone to place"),
        ("classic", "xx.oo x 50", "a3b2", GameOver, "the game is over"),
        ("classic", "xx.oo x", "a3d4", UnknownPoint, "no point \"d4\""),
        ("classic", "xx.oo x", "a3a3", Malformed, "two different points"),
        ("classic", "xx.oo x", "pass", CannotPass, "allow no pass"),
        ("classic --blocked passes", "xx.oo x", "PASS", CannotPass, "only when it has no move"),
        ("classic --arrow c3-a3", "x.xoo x", "a3c3", NotJoined, "from c3 to a3 only"),
        ("classic --arrow o:a3-c3", "x.xoo x", "a3c3", NotJoined, "only o may go"),
        ("classic --capture", "xoxo. x", "a3c1", NothingToJump, "no enemy stone on b2"),
        ("do-guti", "xo... x", "a3b2", MustPlace, "must place"),
        ("umul-gonu", "xo.xo x", "a3b2", Banned, "banned"),
        ("mu-torere", "xxxo.xooo x", "b3b2", Guarded, "next to an enemy"),
    ] {
        let mut game = played(&edited(rules), position, "");
        let error = game.play_text(text).unwrap_err();
        assert!(error.kind() == kind && error.reason().contains(cause), "{error:?}");
        assert_eq!(game.positions().len(), 1);
    }
}

#[test]
fn the_sixty_fourth_point_is_a_point_like_any_other() {
    let names: Vec<String> = (1..=Point::LIMIT).map(|rank| format!("a{rank}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut draft =
        Draft::new("tower", &names, &names.array_windows().copied().collect::<Vec<_>>());
    draft.start = [vec!["a63".into()], vec!["a62".into()]];
    let mut game = Game::new(&draft.build().unwrap());
    game.play_text("a63a64").unwrap();
    game.play_text("a62a63").unwrap();
    assert_eq!(game.outcome().and_then(|end| end.winner), Some(Side::O));

    draft.points.push("a65".into());
    assert!(draft.build().unwrap_err().to_string().contains("65 points"));
}

#[test]
fn a_position_states_its_hands_where_the_board_cannot() {
    let kaooa = edited("kaooa");
    let game = played(&kaooa, ".......... x", "b1 a1 a2 a1b2");
    assert_eq!(kaooa.position_text(game.position()).to_string(), ".x....o... x 4 5,0");
    assert_eq!(format!("{:?}", game.position()), ".x....o... x 4 (lost 1,0)");

    let read = |text| kaooa.parse_position(text).map_err(|error| error.kind());
    assert_eq!(read(".x....o... x 5,0"), Ok(game.position().with_plies(0)));
    assert_eq!(read(".x....o... x 4"), read(".x....o... x 4 6,0"));
    assert!(!read(".x....o... x 4").unwrap().repeats(game.position()));
    assert_eq!(read(".x....o... x 4 7,0"), Err(PositionErrorKind::Hand));
    assert_eq!(read(".x........ x 4 6,0"), Err(PositionErrorKind::Hand));
    assert_eq!(read(".x....o... x 4 5,"), Err(PositionErrorKind::Malformed));

    let sliding = edited("classic --capture");
    let game = played(&sliding, "xxoo. x", "a3c1");
    assert_eq!(sliding.position_text(game.position()).to_string(), ".x.ox o 1");
}

#[test]
fn a_slide_goes_before_a_jump_between_the_same_points() {
    let rules = edited("classic --capture --arrow x:a3-c1");
    let captured = |position| played(&rules, position, "a3c1").played()[0].taken().iter().next();
    assert_eq!([captured("xxoo. x"), captured("ooxx. o")], [None, rules.point("b2")]);
}

#[test]
fn each_new_end_has_its_reason_and_winner() {
    for (rules, position, moves, end) in [
        ("classic --goal x:b2", "xx.oo x", "a3b2", "x wins: x has reached its goal"),
        ("classic --goal x:b2 --misere", "xx.oo x", "a3b2", "o wins: x has reached its goal"),
        ("classic --capture --fewest 2", "xxoo. x", "a3c1", "x wins: o has too few stones"),
        ("classic --blocked draws --misere", "xo.xo x", "a3b2", "draw: o is blocked"),
        (
            "diagonal --may-pass",
            "xo.xo x",
            "pass pass pass pass",
            "draw: the position has repeated",
        ),
    ] {
        assert_eq!(played(&edited(rules), position, moves).outcome().unwrap().to_string(), end);
    }
}
