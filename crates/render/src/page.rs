//! What all pages have in common.

use maud::{DOCTYPE, Markup, PreEscaped, html};

const THEME: &str = include_str!("../styles/theme.css");
pub const ATLAS: &str = include_str!("../styles/atlas.css");

pub const STANDINGS: &str = include_str!("../styles/standings.css");
pub const REPORT: &str = include_str!("../styles/report.css");

/// The name and text of each style sheet that this crate's fragments of HTML need.
pub const STYLES: &[(&str, &str)] =
    &[("theme.css", THEME), ("atlas.css", ATLAS), ("standings.css", STANDINGS)];

/// A whole page that needs no other file.
pub fn page(title: &str, styles: &[&str], main: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content="ponghauki";
                title { (title) }
                style { (PreEscaped(THEME)) (PreEscaped(styles.concat())) }
            }
            body { main { (main) } }
        }
    };
    page.into_string() + "\n"
}
