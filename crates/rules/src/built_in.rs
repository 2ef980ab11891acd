//! The games that come with the crate.

mod drafts;

use crate::{Draft, Variant};
use drafts::{DIAMETERS, horseshoe, sides, three_in_a_row, wheel, words};

/// A game that comes with the crate.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    name: &'static str,
    aliases: &'static [&'static str],
    summary: &'static str,
    draft: fn() -> Draft,
}

/// The games that are solved in a moment, `classic` first.
const SMALL: &[BuiltIn] = &[
    BuiltIn {
        name: "classic",
        aliases: &["horseshoe", "sua-tok-tong"],
        summary: "Pong Hau K'i: top against bottom",
        draft: || Draft { start: sides("a3 c3", "a1 c1"), max_plies: 50, ..horseshoe() },
    },
    BuiltIn {
        name: "diagonal",
        aliases: &[],
        summary: "Pong Hau K'i from opposite corners",
        draft: || Draft { start: sides("a3 c1", "c3 a1"), repetitions: 3, ..horseshoe() },
    },
    BuiltIn {
        name: "umul-gonu",
        aliases: &["gang-gonu"],
        summary: "Left against right, with the instant win banned",
        draft: || Draft {
            start: sides("a3 a1", "c3 c1"),
            banned_first_moves: words("a3b2"),
            repetitions: 3,
            ..horseshoe()
        },
    },
    BuiltIn {
        name: "do-guti",
        aliases: &[],
        summary: "The five-point board, with the stones placed first",
        draft: || Draft { hand: [2, 2], repetitions: 3, ..horseshoe() },
    },
    BuiltIn {
        name: "mu-torere",
        aliases: &[],
        summary: "Four a side on a star with a guarded centre",
        draft: || Draft {
            start: sides("a3 b3 c3 c2", "c1 b1 a1 a2"),
            guarded: words("b2"),
            ..wheel()
        },
    },
    BuiltIn {
        name: "shisima",
        aliases: &[],
        summary: "Three in a row through the centre of an octagon",
        draft: || Draft {
            start: sides("a3 b3 c3", "a1 b1 c1"),
            lines: DIAMETERS.map(words).into(),
            ..wheel()
        },
    },
    BuiltIn {
        name: "achi",
        aliases: &[],
        summary: "Place four a side, then slide, for three in a row",
        draft: || three_in_a_row(4),
    },
    BuiltIn {
        name: "three-mens-morris",
        aliases: &[],
        summary: "Place three a side, then slide, for three in a row",
        draft: || three_in_a_row(3),
    },
    BuiltIn {
        name: "three-mens-morris-no-centre",
        aliases: &[],
        summary: "Three Men's Morris without the centre as first move",
        draft: || Draft { banned_first_moves: words("b2"), ..three_in_a_row(3) },
    },
    BuiltIn {
        name: "madelinette",
        aliases: &[],
        summary: "Three a side on seven points, until one is blocked",
        draft: drafts::madelinette,
    },
    BuiltIn {
        name: "hobak-gonu",
        aliases: &[],
        summary: "Leave home by a one-way line, and block the other side",
        draft: drafts::hobak_gonu,
    },
    BuiltIn {
        name: "hare-and-hounds",
        aliases: &[],
        summary: "Three hounds that never go back must trap the hare",
        draft: drafts::hare_and_hounds,
    },
    BuiltIn {
        name: "tsoro-yematatu",
        aliases: &[],
        summary: "Three in a row on a triangle, with jumps",
        draft: drafts::tsoro_yematatu,
    },
    BuiltIn {
        name: "kaooa",
        aliases: &[],
        summary: "Seven crows against a vulture that captures, on a star",
        draft: drafts::kaooa,
    },
    BuiltIn {
        name: "tic-tac-toe",
        aliases: &[],
        summary: "Place for three in a row; a full board is a draw",
        draft: drafts::tic_tac_toe,
    },
];

const LARGE: &[BuiltIn] = &[
    BuiltIn {
        name: "teeko",
        aliases: &[],
        summary: "Four in a row or a square on a 5×5 grid",
        draft: drafts::teeko,
    },
    BuiltIn {
        name: "bagh-chal",
        aliases: &[],
        summary: "Twenty goats against four tigers that capture",
        draft: drafts::bagh_chal,
    },
    BuiltIn {
        name: "six-mens-morris",
        aliases: &[],
        summary: "Six a side on two squares, where a row removes a stone",
        draft: drafts::six_mens_morris,
    },
    BuiltIn {
        name: "nine-mens-morris",
        aliases: &[],
        summary: "Nine a side on three squares, and the last three fly",
        draft: drafts::nine_mens_morris,
    },
    BuiltIn {
        name: "lau-kata-kati",
        aliases: &[],
        summary: "Nine a side on two triangles, with forced chains of captures",
        draft: drafts::lau_kata_kati,
    },
];

impl BuiltIn {
    /// Every game: `classic` first, and the large ones last.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(BuiltIn::every().any(|game| game.name() == "teeko"));
    /// ```
    pub fn every() -> impl Iterator<Item = Self> + Clone {
        Self::small().chain(Self::large())
    }

    /// The games that are solved in a moment.
    pub fn small() -> impl Iterator<Item = Self> + Clone {
        SMALL.iter().copied()
    }

    /// The others, which take a table on request or real search.
    pub fn large() -> impl Iterator<Item = Self> + Clone {
        LARGE.iter().copied()
    }

    /// The game with this name or alias, in either case.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(BuiltIn::find("Horseshoe").map(BuiltIn::name), Some("classic"));
    /// ```
    pub fn find(name: &str) -> Option<Self> {
        let matches = |known: &&str| known.eq_ignore_ascii_case(name);
        Self::every().find(|game| matches(&game.name) || game.aliases.iter().any(matches))
    }

    /// The game that [plays like](Variant::plays_like) `variant`, whatever that is called.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let renamed = Variant::classic().with_name("mine");
    /// assert_eq!(BuiltIn::playing_like(&renamed).map(BuiltIn::name), Some("classic"));
    /// ```
    pub fn playing_like(variant: &Variant) -> Option<Self> {
        Self::every().find(|game| game.variant().plays_like(variant))
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Other names that [`BuiltIn::find`] knows it by.
    pub const fn aliases(self) -> &'static [&'static str] {
        self.aliases
    }

    /// What sets it apart, in a few words.
    pub const fn summary(self) -> &'static str {
        self.summary
    }

    /// Its rules.
    pub fn variant(self) -> Variant {
        let draft = Draft { name: self.name.to_owned(), ..(self.draft)() };
        draft.build().expect("the tests build every built-in game")
    }
}

impl Variant {
    /// Pong Hau K'i: top against bottom, drawn at 50 plies.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.moves(classic.start()).count(), 2);
    /// ```
    pub fn classic() -> Self {
        SMALL[0].variant()
    }

    /// The built-in game with this name or alias.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert!(Variant::built_in("achi").is_some() && Variant::built_in("chess").is_none());
    /// ```
    pub fn built_in(name: &str) -> Option<Self> {
        BuiltIn::find(name).map(BuiltIn::variant)
    }
}
