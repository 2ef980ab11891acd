//! How a game is presented: its title, its story, its place in menus and its traditional board.

use std::collections::HashMap;
use std::sync::LazyLock;

use ponghauki_formats::geometry::{self, At};
use ponghauki_rules::{BuiltIn, Side, Variant};
use serde::Deserialize;

/// With more lines or guards changed than this, a board is no longer the traditional one.
const MOST_CHANGED_LINES: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Catalogue {
    boards: HashMap<String, Tradition>,
    games: HashMap<String, Story>,
}

/// A traditional way to draw a board.
#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Tradition {
    /// The points that lie elsewhere than the rules say, with y pointing up.
    pub points: HashMap<String, At>,
    /// A ring of points around the middle of the board.
    pub rim: Vec<String>,
    /// The share of the way to the middle by which each line of the rim bends inwards.
    pub inwards: f64,
    /// Whether the rim bends at corners rather than in arcs.
    pub corners: bool,
    /// SVG path data of lines that no stone travels.
    pub decor: String,
}

/// What is told of a built-in game.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Story {
    title: String,
    group: String,
    board: Option<String>,
    /// Where it comes from, in a sentence or two.
    pub origin: String,
    /// Which colour is which, where the sides differ.
    pub roles: Option<String>,
    /// What else it is called.
    #[serde(default)]
    pub other_names: Vec<String>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    serde_json::from_str(include_str!("presentation/games.json"))
        .expect("the tests read every story")
});

static GAMES: LazyLock<Vec<(Variant, &Story)>> = LazyLock::new(|| {
    BuiltIn::every().map(|game| (game.variant(), &CATALOGUE.games[game.name()])).collect()
});

/// The story of a built-in game, while its rules are unchanged.
pub fn story(variant: &Variant) -> Option<&'static Story> {
    on_the_same_points(variant).find(|(game, _)| game.plays_like(variant)).map(|found| found.1)
}

/// The variant's name, with that of a built-in game on the same points spelt out at its front:
/// `Pong Hau K'i` for `classic`, and `Shisima --misere` for `shisima --misere`.
pub fn title(variant: &Variant) -> String {
    let spelt_out = |(game, story): &(Variant, &Story)| {
        let rest = variant.name().strip_prefix(game.name())?;
        (rest.is_empty() || rest.starts_with(' ')).then(|| format!("{}{rest}", story.title))
    };
    on_the_same_points(variant).find_map(spelt_out).unwrap_or_else(|| variant.name().to_owned())
}

/// The heading under which menus list a game. The first game's group comes first.
pub fn group(game: BuiltIn) -> &'static str {
    &CATALOGUE.games[game.name()].group
}

/// Names the rules that were `edited` from `base`. An edited built-in game is marked as changed,
/// until an edit leads back to it. Other rules keep their name.
pub fn changed(base: &Variant, edited: &Variant) -> Variant {
    let mut games = GAMES.iter().map(|(game, _)| game);
    match games.find(|game| base.name() == game.name() || base.name() == marked(game.name())) {
        Some(game) if *game == edited.with_name(game.name()) => game.clone(),
        Some(game) => edited.with_name(&marked(game.name())),
        None => edited.clone(),
    }
}

fn marked(name: &str) -> String {
    format!("{name} (changed)")
}

/// The board of the built-in game that `variant` most resembles, if that is close and has one.
pub(crate) fn tradition(variant: &Variant) -> Option<&'static Tradition> {
    let changed_lines = |game: &Variant| {
        let targets = |of: &Variant, from| of.slide_targets(Side::X, from);
        let ends = game.points().iter().map(|from| targets(game, from) ^ targets(variant, from));
        ends.map(|ends| ends.len()).sum::<usize>().div_ceil(2)
            + (game.guarded() ^ variant.guarded()).len()
            + game.lines().len().abs_diff(variant.lines().len())
    };
    let kin = on_the_same_points(variant).filter(|(game, _)| game.jumps() == variant.jumps());
    let (changes, story) =
        kin.map(|(game, story)| (changed_lines(game), story)).min_by_key(|found| found.0)?;
    CATALOGUE.boards.get(story.board.as_ref()?).filter(|_| changes <= MOST_CHANGED_LINES)
}

fn on_the_same_points(
    variant: &Variant,
) -> impl Iterator<Item = &'static (Variant, &'static Story)> {
    GAMES.iter().filter(|(game, _)| {
        game.points() == variant.points()
            && game.points().iter().all(|point| game.point_name(point) == variant.point_name(point))
            && geometry::coordinates(game) == geometry::coordinates(variant)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_game_has_a_story_and_its_own_board() {
        assert_eq!(CATALOGUE.games.len(), GAMES.len());
        for (variant, told) in &*GAMES {
            assert_eq!(
                (title(variant), &story(variant).unwrap().origin),
                (told.title.clone(), &told.origin)
            );
            assert_eq!(tradition(variant).is_some(), told.board.is_some(), "{}", variant.name());
            let names =
                tradition(variant).into_iter().flat_map(|it| it.points.keys().chain(&it.rim));
            assert!(names.into_iter().all(|name| variant.point(name).is_some()));
        }
    }

    #[test]
    fn the_rules_choose_the_board_whatever_they_are_called() {
        let shisima = Variant::built_in("shisima").unwrap();
        let edited = shisima.with_misere(true).cut("a3", "b3").unwrap().with_name("mine");
        assert!(std::ptr::eq(tradition(&edited).unwrap(), &CATALOGUE.boards["octagon"]));
        assert!(story(&edited).is_none());
        let unguarded = ponghauki_rules::Edit::Unguard("b2".into())
            .apply(&Variant::built_in("mu-torere").unwrap());
        assert!(std::ptr::eq(tradition(&unguarded.unwrap()).unwrap(), &CATALOGUE.boards["star"]));
        let impostor = Variant::built_in("achi").unwrap().with_name("shisima --misere");
        assert!(tradition(&impostor).is_none());
        assert_eq!(title(&Variant::classic().with_name("shisima")), "shisima");
    }

    #[test]
    fn edits_mark_a_game_once_until_they_lead_back() {
        let classic = Variant::classic();
        let once = changed(&classic, &classic.with_misere(true));
        let twice = changed(&once, &once.with_max_plies(9));
        assert_eq!([title(&once), title(&twice)], ["Pong Hau K'i (changed)"; 2]);
        assert_eq!(changed(&once, &once.with_misere(false)), classic);
    }
}
