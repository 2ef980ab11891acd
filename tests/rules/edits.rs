//! Rule changes as values.

use ponghauki_lab::strategies::variants_with_edit;
use ponghauki_rules::{Edit, Side, Switch, Variant, VariantErrorKind};
use proptest::prelude::*;

use crate::support::{assert_refused, data, json, seeded, text};

/// Reads edits as a command line gives them.
pub fn parse(flags: &str) -> Vec<Edit> {
    let read = |flag: &str| {
        let (name, value) = flag.split_once(' ').unwrap_or((flag, ""));
        Edit::parse(name, value.trim().trim_matches('\'')).unwrap()
    };
    flags.split("--").skip(1).map(read).collect()
}

pub fn edited(rules: &str) -> Variant {
    let (name, flags) = rules.split_once(' ').unwrap_or((rules, ""));
    Edit::apply_all(&parse(flags), &Variant::built_in(name).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_edit_reads_back_from_its_text((_, edit) in variants_with_edit()) {
        prop_assert_eq!(parse(&edit.to_string()), [edit]);
    }
}

#[test]
fn edits_lead_from_one_built_in_game_to_another() {
    for (rules, other) in [
        ("diagonal --place", "do-guti"),
        ("achi --hand 3", "three-mens-morris"),
        ("three-mens-morris --ban b2", "three-mens-morris-no-centre"),
        ("diagonal --ban a3b2 --start 'xo.xo x'", "umul-gonu"),
        ("mu-torere --unguard B2", "shisima"),
    ] {
        let (edited, other) = (edited(rules), Variant::built_in(other).unwrap());
        assert_eq!(edited.guarded(), other.guarded());
        assert_eq!(edited.plays_like(&other), !rules.starts_with("mu-torere"), "{rules}");
    }
}

#[test]
fn an_arrow_changes_nothing_along_an_edge_and_outlives_its_cut() {
    assert_eq!(edited("classic --arrow a1-c1"), Variant::classic());
    assert_eq!(edited("classic --arrow a3-c3 --arrow x:a3-c3"), edited("classic --arrow a3-c3"));
    let one_way = edited("classic --arrow a1-c1 --cut a1-c1");
    assert_eq!(Side::BOTH.map(|side| one_way.arrows(side).count()), [1, 1]);
}

#[test]
fn jumps_follow_the_straight_lines_unless_they_are_listed() {
    let jumps = |variant: &Variant| variant.to_draft().jumps;
    assert_eq!(jumps(&edited("classic --jump")), [["a3", "b2", "c1"], ["c3", "b2", "a1"]]);
    assert_eq!(jumps(&edited("classic --jump --cut a3-b2")), [["c3", "b2", "a1"]]);
    assert_eq!(jumps(&edited("kaooa --jump --cut a1-b1")).len(), 10);
    for name in ["kaooa", "tsoro-yematatu", "bagh-chal"] {
        let (listed, mut draft) = (edited(name), edited(name).to_draft());
        draft.jumps.clear();
        assert_eq!(Edit::Capture.apply(&draft.build().unwrap()).unwrap().jumps(), listed.jumps());
    }
}

#[test]
fn a_new_start_keeps_the_hand_only_where_there_was_one() {
    let hands = |variant: Variant| Side::BOTH.map(|side| variant.hand(variant.start(), side));
    assert_eq!(hands(edited("do-guti --start 'x.... o'")), [1, 2]);
    assert_eq!(hands(edited("kaooa --start 'xx...o.... x 0 3,0'")), [3, 0]);
    assert_eq!(hands(edited("classic --place --start 'x..oo x'")), [1, 2]);
    let sliding = edited("classic --start 'x..oo o 7'");
    assert_eq!(Side::BOTH.map(|side| sliding.stone_count(side)), [1, 2]);
    assert_eq!((sliding.start().turn(), sliding.start().plies()), (Side::O, 7));
}

#[test]
fn a_faulty_edit_has_its_kind() {
    for (flag, kind) in [
        ("--cut a3-c3", VariantErrorKind::NoSuchEdge),
        ("--arrow a3-d4", VariantErrorKind::UnknownPoint),
        ("--unguard d4", VariantErrorKind::UnknownPoint),
        ("--goal x:a1,a1", VariantErrorKind::Duplicate),
        ("--hand 1", VariantErrorKind::TooManyStones),
        ("--start 'xx x'", VariantErrorKind::Malformed),
    ] {
        assert_eq!(parse(flag)[0].apply(&Variant::classic()).unwrap_err().kind(), kind, "{flag}");
    }
}

#[test]
fn every_edit_is_a_flag() {
    let flags = "--cut a1-c1 --join a3-c3 --arrow o:c1-a1 --goal x:a1,c1 --mill a3,c3 \
        --guard b2 --unguard a1 \
        --ban b2 --capture --fewest x:1 --blocked draws --may-pass --mills-protect never --flying o:3 \
        --chains may --must-capture most --no-misere --hand x:1 --place \
        --max-plies 9 --repetitions 2";
    let printed = json(&[&["variants"], &flags.split(' ').collect::<Vec<_>>()[..]].concat());
    let name = format!("classic {flags}");
    let read = ponghauki_formats::variant::parse(&printed.to_string(), "").unwrap();
    assert_eq!(read, edited(&name).with_name(&name));

    assert_refused(&["perft", "1", "--jump", "--capture"], &["--jump", "--capture", "both"]);
    assert_refused(&["perft", "1", "--goal", "a1"], &["x:a1,c1"]);
    assert_refused(&["perft", "1", "--arrow", "red:a1-c3"], &["x or o"]);
    assert_refused(&["perft", "1", "--blocked", "sulks"], &["loses, draws, passes or wins"]);
    assert_refused(&["--arrow", "a3-c3", "perft", "1", "--arrow", "c3-a3"], &["one side"]);
}

#[test]
fn jumps_never_come_from_an_automatic_layout() {
    let rings = data("cases/rings-without-places.json");
    assert_refused(
        &["perft", "1", "--variant", &rings, "--capture"],
        &["--capture", "no place", "straights"],
    );
    let printed = text(&["variants", &rings]);
    let again = ponghauki_formats::variant::parse(&printed, "").unwrap();
    assert_eq!(Edit::Jump.apply(&again).unwrap_err().kind(), VariantErrorKind::NoPlaces);
}

#[test]
fn every_switch_is_an_edit_and_a_key_under_one_name() {
    let base = edited("do-guti --hand 1 --repetitions 0");
    for &switch in Switch::ALL {
        for value in 0..switch.words().map_or(3, |words| words.len() as u32) {
            let rules =
                Edit::parse(switch.key(), &switch.text(value)).unwrap().apply(&base).unwrap();
            assert_eq!(Side::BOTH.map(|side| switch.value(&rules, side)), [value; 2]);
            let file = ponghauki_formats::variant::to_value(&rules);
            assert_eq!(file.get(switch.key()).is_some(), value > 0, "{file}");
            assert_eq!(ponghauki_formats::variant::from_value(&file, "").unwrap(), rules);
        }
    }
}

#[test]
fn a_sweep_tries_the_switches_that_can_change_play() {
    let tried = |rules| {
        Edit::each_switch(&edited(rules)).iter().map(Edit::to_string).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(tried("classic"), "--may-pass --jump --capture --misere --place");
    assert_eq!(
        tried("do-guti --capture --chains may --may-pass"),
        "--no-may-pass --jump --chains never --chains must --must-capture any --must-capture most --misere"
    );
}
