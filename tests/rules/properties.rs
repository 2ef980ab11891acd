//! What holds for every variant that the strategies can make.

use std::collections::BTreeSet;

use ponghauki_formats::variant;
use ponghauki_lab::strategies::{variant_games, variants, variants_with_position};
use ponghauki_rules::{Game, Move, MoveErrorKind, Position, Variant};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::naive::{self, State, Way};
use crate::support::{data, seeded};

/// Every move by its ends alone, as a text gives it.
fn conceivable_moves(variant: &Variant) -> impl Iterator<Item = Move> {
    let points = variant.points();
    let steps =
        points.iter().flat_map(move |to| points.iter().map(move |from| Move::slide(from, to)));
    steps.chain([Move::PASS])
}

fn plain_perft(variant: &Variant, position: Position, depth: u32) -> u64 {
    let deeper = |next| plain_perft(variant, position.after(next), depth - 1);
    if depth == 0 { 1 } else { variant.moves(position).map(deeper).sum() }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn moves_agree_with_a_naive_generator((variant, random) in variants_with_position()) {
        for position in [random, variant.start()] {
            let text = |next| variant.move_text(next).to_string();
            let moves: Vec<Move> = variant.moves(position).collect();
            let (game, ways) = (Game::from_position(&variant.endless(), position), naive::ways(&variant, position));
            let effects: BTreeSet<_> = ways.iter().map(Way::effect).collect();
            prop_assert_eq!(moves.len(), effects.len());
            let mut read = BTreeSet::new();
            for way in &ways {
                let next = game.read_move(&way.text(&variant))?;
                prop_assert_eq!(&State::of(&variant, position.after(next)), &way.after);
                read.insert(next);
            }
            prop_assert_eq!(read, moves.iter().copied().collect());
            let texts: BTreeSet<_> = ways.iter().map(|way| way.text(&variant)).collect();
            for &next in &moves {
                prop_assert_eq!(position.after(next).before(next), position);
                prop_assert!(texts.contains(&text(next)) && variant.is_legal(position, next));
                prop_assert_eq!(game.read_move(&text(next)), Ok(next));
            }
            for next in conceivable_moves(&variant) {
                prop_assert_eq!(game.read_move(&text(next)).is_ok(), texts.contains(&text(next)));
                prop_assert_eq!(variant.is_legal(position, next), moves.contains(&next));
            }
            for (way, point) in ways.iter().flat_map(|way| variant.points().iter().map(move |it| (way, it))) {
                let (name, path) = (variant.point_name(point), way.path.concat());
                for longer in [format!("{path}{name}"), format!("{path}x{name}")] {
                    prop_assert_eq!(game.read_move(&longer).is_ok(), texts.contains(&longer), "{}", longer);
                }
            }
            for skipped in 0..=moves.len() {
                let mut rest = variant.moves(position);
                (0..skipped).for_each(|_| _ = rest.next());
                prop_assert_eq!(rest.clone().count(), moves.len() - skipped);
                let folded = rest.fold(Vec::new(), |moves, next| [moves, vec![next]].concat());
                prop_assert_eq!(&folded[..], &moves[skipped..]);
            }
        }
    }

    #[test]
    fn only_a_banned_move_is_called_banned((variant, random) in variants_with_position()) {
        for position in [random, variant.start()] {
            for next in conceivable_moves(&variant) {
                let refusal = Game::from_position(&variant, position).resolve(&variant.written(next)).err();
                if refusal.is_some_and(|error| error.kind() == MoveErrorKind::Banned) {
                    prop_assert!(position == variant.start() && variant.banned_first_moves().contains(&next));
                }
            }
        }
    }

    #[test]
    fn undo_retraces_a_game_whose_every_state_follows_the_rules(mut game in variant_games()) {
        let (positions, played) = (game.positions().to_vec(), game.played().to_vec());
        let finished = game.outcome();
        for ply in (0..=played.len()).rev() {
            prop_assert_eq!(game.position(), positions[ply]);
            let end = game.outcome().map(|end| (end.winner, end.reason.name()));
            prop_assert_eq!(end, naive::end(game.variant(), game.positions()));
            prop_assert_eq!(game.moves().next().is_none(), game.outcome().is_some());
            let text = game.variant().position_text(positions[ply]).to_string();
            prop_assert_eq!(game.variant().parse_position(&text), Ok(positions[ply]));
            prop_assert_eq!(game.undo(), ply.checked_sub(1).map(|last| played[last]));
        }
        for &next in &played {
            let text = game.variant().move_text(next).to_string();
            prop_assert_eq!(game.play_text(&text), Ok(next));
        }
        prop_assert_eq!((game.positions(), game.outcome()), (&positions[..], finished));
    }

    #[test]
    fn notation_round_trips((variant, position) in variants_with_position(), plies: u32) {
        let position = position.with_plies(plies);
        let text = variant.position_text(position).to_string();
        prop_assert_eq!(variant.parse_position(&text), Ok(position));
        prop_assert_eq!(variant.parse_position(&format!(" /{} ", text.to_uppercase())), Ok(position));
        for next in conceivable_moves(&variant) {
            let text = variant.move_text(next).to_string();
            let read = variant.parse_move(&text)?;
            prop_assert_eq!(&read, &variant.written(next));
            prop_assert_eq!(variant.parse_move(&text.to_uppercase()), Ok(read));
        }
    }

    #[test]
    fn variants_round_trip(variant in variants()) {
        prop_assert_eq!(&variant.to_draft().build()?, &variant);
        prop_assert_eq!(&variant::parse(&variant::to_line(&variant), "")?, &variant);
        prop_assert_eq!(&variant::parse(&variant::to_file(&variant), "")?, &variant);
    }

    #[test]
    fn perft_agrees_with_a_plain_walk(variant in variants(), depth in 0..6_u32) {
        let expected = plain_perft(&variant, variant.start(), depth);
        prop_assert_eq!(variant.perft(variant.start(), depth), Ok(expected));
    }

    #[test]
    fn text_that_is_accepted_reads_back_the_same(text in "[abcxoXO./ 0-3é,-]{0,12}") {
        let classic = Variant::classic();
        if let Ok(next) = classic.parse_move(&text) {
            let names: String = next.points().map(|point| classic.point_name(point)).collect();
            prop_assert_eq!(names, text.trim().replace(['-', 'x', 'X'], ""));
        }
        if let Ok(position) = classic.parse_position(&text) {
            prop_assert_eq!(position.occupied().len(), 4);
        }
    }
}

/// Otherwise the properties above could pass without meeting a rule.
#[test]
fn the_generated_games_meet_every_kind_of_move_and_end() {
    let (mut runner, mut met) = (TestRunner::new(seeded(0)), BTreeSet::new());
    for _ in 0..1000 {
        let game = variant_games().new_tree(&mut runner).unwrap().current();
        met.extend(game.outcome().map(|end| end.reason.name()));
        for (position, next) in game.positions().iter().zip(game.played()) {
            let (variant, side) = (game.variant(), position.turn());
            met.insert(match (next.from(), next.target()) {
                (_, None) => "pass",
                _ if next.removed().is_some() => "removal",
                _ if next.taken().len() > 1 => "chain",
                _ if next.taken().len() == 1 => "capture",
                (None, _) => "placement",
                (Some(from), Some(to)) if variant.neighbours(from).contains(to) => "slide",
                (Some(from), Some(to)) if variant.slide_targets(side, from).contains(to) => "arrow",
                _ if variant.flying(side) == 0 => "jump",
                _ if variant.jumping(side).is_none() => "flight",
                _ => continue,
            });
        }
    }
    let kinds = "arrow blocked capture captured chain flight goal jump line max-plies pass placement \
                 removal repetition slide";
    assert_eq!(met, kinds.split(' ').collect());
}

/// Random boards are too small for long chains and for mills that protect.
#[test]
fn games_on_real_boards_agree_with_the_naive_generator() {
    let mut random = rand::rngs::StdRng::seed_from_u64(1);
    for (board, flags) in [
        ("nine-mens-morris", ""),
        ("six-mens-morris", "--mills-protect always --flying 4 --capture --chains may"),
        ("alquerque", "--must-capture never --chains may"),
        ("alquerque", "--must-capture most"),
        ("lau-kata-kati", "--must-capture never --flying 5"),
    ] {
        let base = variant::read(data(&format!("boards/{board}.json")).as_ref()).unwrap();
        let rules = base.with_edits(&super::edits::parse(flags)).unwrap().with_max_plies(80);
        for _ in 0..8 {
            let mut game = Game::new(&rules);
            while let Some(next) = game.moves().choose(&mut random) {
                let after = |next| State::of(&rules, game.position().after(next));
                let ways = naive::ways(&rules, game.position());
                let effects: BTreeSet<_> = ways.iter().map(Way::effect).collect();
                assert_eq!(game.moves().count(), effects.len(), "{board} {flags}");
                assert!(
                    ways.iter()
                        .all(|way| after(game.read_move(&way.text(&rules)).unwrap()) == way.after)
                );
                game.play(next).unwrap();
            }
        }
    }
}
