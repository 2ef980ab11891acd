//! The cross table: each player's points against each other.

use maud::{Markup, html};
use ponghauki_standings::{Ranked, Standings, Tally};

use super::name;

/// A wider table could not be read.
const MOST_CROSSED: usize = 100;

pub fn section(standings: &Standings, players: &[Ranked]) -> Markup {
    let names = || (1..).zip(players.iter().map(|player| &player.standing.name));
    html! {
        section {
            h2 { "Cross table" }
            @if players.len() > MOST_CROSSED {
                p.note { "A cross table is drawn for up to " (MOST_CROSSED) " players." }
            } @else {
                p.note { "The points of each row's player against the column's, and below them the games." }
                div.standings-scroll tabindex="0" role="group" aria-label="Cross table" {
                    table.standings-cross {
                        thead { tr {
                            th scope="col" { "Player" }
                            @for (place, other) in names() { th scope="col" title=(other) { (place) } }
                        } }
                        tbody {
                            @for (place, player) in names() {
                                tr {
                                    th scope="row" { small { (place) } " " (name(player)) }
                                    @for (_, other) in names() { (cell(standings.between(player, other))) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn cell(tally @ Tally { wins, draws, losses, .. }: Tally) -> Markup {
    let class = ["loss", "draw", "win"][(wins.cmp(&losses) as i8 + 1) as usize];
    html! {
        @if tally.games() == 0 {
            td { "–" }
        } @else {
            td class=(class) title={ (wins) " won, " (draws) " drawn, " (losses) " lost" } {
                (tally.points()) " " small { "of " (tally.games()) }
            }
        }
    }
}
