//! A tournament's standings as HTML, for the server's page and for reports.

mod chart;
mod cross;

use maud::{Markup, html};
use ponghauki_formats::text::printable;
use ponghauki_formats::{counted, grouped, percent, phrase};
use ponghauki_standings::{Forfeits, Ranked, Ranking, Standings, Timing};

use chart::Scale;

/// Marks a player that may be no stronger than the next.
const CLOSE: &str = "≈";

/// The standings with a chart of ratings and intervals, what they rest on, the cross table and the
/// forfeits, under `h2` headings. It has no script or inline style, and needs the
/// [`STYLES`](crate::STYLES).
pub fn standings_html(standings: &Standings) -> String {
    sections(standings, &standings.ranking(), &name).into_string()
}

/// A player's name, which cannot turn the text around it.
pub fn name(name: &str) -> Markup {
    html! { bdi { (printable(name)) } }
}

/// `show` writes a player's name.
pub fn sections(standings: &Standings, ranking: &Ranking, show: &dyn Fn(&str) -> Markup) -> Markup {
    let Ranking { players, notes, .. } = ranking;
    let played_out = standings.ranking_without_forfeits();
    html! {
        div.standings {
            section {
                h2 { "Standings" }
                (table("Standings", players, show))
                ul.standings-notes {
                    li {
                        "The rank rests on the Elo rating, which is fitted to all "
                        (counted(standings.games(), "game")) " at once and averages 0. A bar is its 95% interval."
                    }
                    @if players.iter().any(|player| !player.apart_from_next) {
                        li { (CLOSE) " The games cannot tell this player from the next." }
                    }
                    @if players.iter().any(|player| player.standing.accuracy.is_some()) {
                        li { "A blunder gives up a win or a draw, or is an illegal move. The rate is among the turns that offered one." }
                    }
                    @for note in notes { li { (printable(&note.to_string())) } }
                }
            }
            (cross::section(standings, players))
            (times(players, show))
            @if let Some(played_out) = played_out {
                section {
                    h2 { "Forfeits" }
                    ul.standings-forfeits {
                        @for player in players {
                            @for it in standings.forfeits(player.standing) { li { (show(&player.standing.name)) " " (forfeit(&it)) } }
                        }
                    }
                    @if played_out.players.iter().any(|player| player.tally.games() > 0) {
                        details {
                            summary { "Standings without the forfeited games" }
                            (table("Standings without forfeits", &played_out.players, show))
                        }
                    }
                }
            }
        }
    }
}

/// `crashed in 3 games. In game 7: …`.
pub fn forfeit(Forfeits { words, example, .. }: &Forfeits) -> Markup {
    html! {
        (printable(words))
        @if let Some(it) = example { " In game " (it.game) ": " samp { (printable(&it.detail)) } }
    }
}

/// All that a program wrote as it crashed. It may quote the program, so only its author sees it.
pub fn traceback(stderr: &str) -> Markup {
    let lines = stderr.lines().map(|line| printable(&line.replace('\t', "    ")));
    html! { @if !stderr.is_empty() { pre.traceback tabindex="0" { (lines.collect::<Vec<_>>().join("\n")) } } }
}

/// A program's times, as items of a description list.
pub fn timing(timing: &Timing) -> Markup {
    let [median, worst, total, processor] = timing.cells();
    html! {
        @if !timing.is_empty() {
            div { dt { "Median move" } dd { (median) " " small { "worst " (worst) } } }
            div { dt { "Processor time" } dd { (processor) " " small { "in " (total) " of moves" } } }
        }
    }
}

fn times(players: &[Ranked], show: &dyn Fn(&str) -> Markup) -> Markup {
    let timed: Vec<_> =
        players.iter().map(|it| it.standing).filter(|it| !it.time.is_empty()).collect();
    html! {
        @if !timed.is_empty() {
            section.narrow {
                h2 { "Time" }
                p.note { "More processor time than all moves took shows threads, or thinking on the opponent's turn." }
                div.standings-scroll tabindex="0" role="group" aria-label="Time" { table {
                    thead { tr {
                        th.standings-name scope="col" { "Player" }
                        @for heading in Timing::HEADINGS { th scope="col" { (heading) } }
                    } }
                    tbody {
                        @for it in timed {
                            tr { th.standings-name scope="row" { (show(&it.name)) } @for cell in it.time.cells() { td { (cell) } } }
                        }
                    }
                } }
            }
        }
    }
}

/// `+135.0 ±20.5`.
pub fn rating(player: &Ranked) -> Markup {
    let reach = player.rating_interval[1] - player.rating;
    html! { b { (phrase::elo(player.rating)) } " " small { (format!("±{reach:.1}")) } }
}

/// `12.5% 3 of 24`, or a dash if no turn offered a blunder.
pub fn blunders(player: &Ranked) -> Markup {
    let judged = player.standing.accuracy.and_then(|it| Some((it, it.blunder_rate()?)));
    let interval = player.blunder_interval.map(|ends| ends.map(|end| percent(end, 1)).join(" to "));
    html! {
        @if let Some((accuracy, rate)) = judged {
            span title=[interval.map(|ends| format!("95% interval: {ends}"))] { (percent(rate, 1)) }
            " " small { (grouped(accuracy.blunders)) " of " (grouped(accuracy.chances))
                @if accuracy.illegal_moves > 0 { ", " (grouped(accuracy.illegal_moves)) " illegal" }
            }
        } @else { "–" }
    }
}

fn table(label: &str, players: &[Ranked], show: &dyn Fn(&str) -> Markup) -> Markup {
    let (scale, is_judged) =
        (Scale::of(players), players.iter().any(|it| it.standing.accuracy.is_some()));
    let counts = ["Won", "Drawn", "Lost"];
    html! {
        div.standings-scroll tabindex="0" role="group" aria-label=(label) {
            table.standings-table {
                thead { tr {
                    th.standings-rank scope="col" { "#" }
                    th.standings-name scope="col" { "Player" }
                    th.standings-rating scope="col" { "Rating" }
                    td.standings-chart { (scale.axis()) }
                    @for heading in ["Score"].iter().chain(&counts) { th scope="col" { (heading) } }
                    @if is_judged { th scope="col" { "Blunders" } }
                } }
                tbody {
                    @for player @ Ranked { tally, .. } in players {
                        @let has_played = tally.games() > 0;
                        tr {
                            td.standings-rank { (player.rank) @if has_played && !player.apart_from_next { (CLOSE) } }
                            th.standings-name scope="row" { (show(&player.standing.name)) }
                            td.standings-rating { @if has_played { (rating(player)) } @else { "–" } }
                            td.standings-chart { @if has_played { (scale.bar(player)) } }
                            td data-label="Score" { @if has_played { (percent(tally.score(), 1)) } @else { "–" } }
                            @for (label, count) in counts.iter().zip([tally.wins, tally.draws, tally.losses]) {
                                td data-label=(label) { (grouped(count)) }
                            }
                            @if is_judged { td.standings-blunders data-label="Blunders" { (blunders(player)) } }
                        }
                    }
                }
            }
        }
    }
}
