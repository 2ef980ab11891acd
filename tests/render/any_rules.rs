//! Whatever the rules, the pictures and the words agree with them.

use ponghauki_formats::phrase::Voice;
use ponghauki_formats::{diagram, geometry};
use ponghauki_lab::strategies::{variant_games, variants};
use ponghauki_render::{Atlas, Figure};
use ponghauki_rules::Side;
use ponghauki_solver::{PositionIndex, SolveOptions, Table};
use proptest::prelude::*;

use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_lines_and_their_marks_tell_exactly_who_may_slide_where(variant in variants()) {
        let links = geometry::links(&variant);
        for side in Side::BOTH {
            for from in variant.points() {
                let is_open = |link: &&geometry::Link| {
                    let binds = |way: &(Option<Side>, _)| way.0 != Some(!side) && way.1 != from;
                    link.ends.contains(&from)
                        && !link.is_for_jumps_only()
                        && link.owner() != Some(!side)
                        && !link.one_ways().iter().any(binds)
                };
                let shown = links.iter().filter(is_open).map(|link| link.other_end(from));
                prop_assert_eq!(variant.slide_targets(side, from), shown.collect());
            }
        }
    }

    #[test]
    fn any_game_has_a_figure_a_diagram_and_words(game in variant_games()) {
        let (variant, position) = (game.variant(), game.position());
        let svg = Figure::strip(&game).to_svg();
        prop_assert!(roxmltree::Document::parse(&svg).is_ok() && !svg.contains("NaN"));
        let drawn = diagram::draw_with(variant, position, |_| "#".to_owned());
        prop_assert_eq!(drawn.matches('#').count(), position.occupied().len());
        prop_assert!(Voice::Page.rules(variant).iter().all(|part| part.ends_with('.')));
        let shape = Voice::Page.shape(variant, position);
        prop_assert_eq!(shape.is_some(), variant.decision(position).is_some());
    }

    #[test]
    fn every_board_of_an_atlas_plays_as_its_value_says(variant in variants()) {
        prop_assume!(PositionIndex::count(&variant) < 5_000);
        let table = Table::solve(&variant.endless()).unwrap();
        let page = Atlas::new(&table, &SolveOptions::default()).unwrap().body();
        prop_assert!(!page.contains("NaN"));
        for anchor in page.split("data-position=\"").skip(1) {
            let parts: Vec<_> = anchor.splitn(4, '"').collect();
            let value = table.value(variant.parse_position(parts[0]).unwrap()).unwrap();
            prop_assert_eq!(value.name(), parts[2], "{}", parts[0]);
        }
    }
}
