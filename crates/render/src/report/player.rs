//! One player's page. It links to nothing, and holds no other player's figures.

use std::cmp::Reverse;

use maud::{Markup, PreEscaped, html};
use ponghauki_formats::text::printable;
use ponghauki_formats::{counted, grouped, percent};
use ponghauki_standings::{Ranked, Tally};

use super::boards::Boards;
use super::dossier::{Dossier, MOST_MISTAKES, Mistake};
use super::{Pages, replay};
use crate::{page, standings};

const MOST_DRAWN_MISTAKES: usize = 8;

impl Pages<'_> {
    pub(super) fn player(&self, name: &str, dossier: &Dossier) -> String {
        let (report, boards) = (self.report, &mut Boards::new(&self.report.variants));
        let ranked = self.ranked.get(name);
        let main = html! {
            header {
                h1 { (standings::name(name)) }
                p.note { (report.title()) }
                (super::warnings(&report.warnings))
                dl.facts {
                    @if let Some(ranked) = ranked { (self.facts(ranked)) }
                    @for exam in &report.exams { (exam.fact(name)) }
                }
                @for it in dossier.submissions() {
                    p.note { "What ran: " code { (printable(&it.to_string())) } ". SHA-256 of the submission: " code { (it.sha256) } }
                }
                @if ranked.is_some_and(|it| self.is_close_to_a_neighbour(it)) {
                    p.note { "The games cannot tell this player from a neighbour in the standings." }
                }
            }
            @if let Some(ranked) = ranked {
                (self.forfeits(ranked))
                (self.mistakes(ranked, dossier, boards))
                (self.losses(ranked, dossier, boards))
            }
            @for exam in &report.exams { (exam.paper(name, boards)) }
            @if ranked.is_some() { (self.opponents(name)) }
            (boards.definitions())
            @if !dossier.losses.is_empty() { script type="module" { (PreEscaped(replay::SCRIPT)) } }
        };
        let title = format!("{}: {}", printable(name), report.title());
        page::page(&title, &[page::STANDINGS, page::REPORT], &main)
    }

    fn facts(&self, player @ Ranked { tally, .. }: &Ranked) -> Markup {
        let Tally { wins, draws, losses, .. } = *tally;
        html! {
            div { dt { "Rank" } dd { (player.rank) " " small { "of " (self.ranking.players.len()) } } }
            div { dt { "Rating, 95% interval" } dd { (standings::rating(player)) } }
            div {
                dt { "Score" }
                dd { (percent(tally.score(), 1)) " " small { "in " (counted(tally.games(), "game")) } }
            }
            div { dt { "Won, drawn, lost" } dd { ([wins, draws, losses].map(grouped).join(" / ")) } }
            div { dt { "Blunders" } dd { (standings::blunders(player)) } }
            (standings::timing(&player.standing.time))
        }
    }

    fn is_close_to_a_neighbour(&self, player: &Ranked) -> bool {
        let mut close = self.ranking.players.array_windows().filter(|[it, _]| !it.apart_from_next);
        close.any(|pair| pair.iter().any(|it| it.standing.name == player.standing.name))
    }

    fn forfeits(&self, player: &Ranked) -> Markup {
        let forfeits = self.standings.forfeits(player.standing);
        html! {
            section {
                h2 { "Forfeits" }
                @if forfeits.is_empty() { p { "None." } } @else { ul {
                    @for it in forfeits {
                        li { "It " (standings::forfeit(&it)) @if let Some(first) = it.example { (standings::traceback(&first.stderr)) } }
                    }
                } }
            }
        }
    }

    fn mistakes(&self, player: &Ranked, dossier: &Dossier, boards: &mut Boards) -> Markup {
        let illegal = player.standing.accuracy.map_or(0, |it| it.illegal_moves);
        let mut mistakes: Vec<&Mistake> = dossier.mistakes.values().collect();
        mistakes.sort_by_key(|it| {
            (Reverse(it.times), it.source.run, it.source.number, it.step.before.plies())
        });
        html! {
            section {
                h2 { "Most common mistakes" }
                @if dossier.unjudged > 0 {
                    p { "The moves of " (counted(dossier.unjudged, "game")) " were not judged, for want of a table." }
                } @else if mistakes.is_empty() && illegal == 0 {
                    p { "None was found." }
                }
                @if illegal > 0 {
                    p { "It played " (counted(illegal, "illegal move")) ". Each counts as a blunder; the first is under Forfeits." }
                }
                @if !mistakes.is_empty() {
                    p.note {
                        "A mistake gives up a win or a draw. " (replay::LEGEND)
                        @if mistakes.len() == MOST_MISTAKES {
                            " Only the first " (grouped(MOST_MISTAKES as u64)) " different ones were counted."
                        } @else if mistakes.len() > MOST_DRAWN_MISTAKES {
                            " These are " (MOST_DRAWN_MISTAKES) " of " (grouped(mistakes.len() as u64)) " different ones."
                        }
                    }
                    div.cards { @for it in mistakes.iter().take(MOST_DRAWN_MISTAKES) { (self.mistake(it, boards)) } }
                }
            }
        }
    }

    fn mistake(&self, &Mistake { source, step, times }: &Mistake, boards: &mut Boards) -> Markup {
        let variant = &self.report.variants[source.variant];
        let marks = boards.marks(source.variant, |board| step.arrows(board));
        html! {
            article.card.mistake {
                h3 { @if times == 1 { "Once" } @else { (counted(times, "time")) } }
                (boards.picture(source.variant, step.before, &marks))
                p { (step.words(variant)) }
                p.note { "First in " (self.report.cite(source)) ": " code { (variant.position_text(step.before)) } }
            }
        }
    }

    fn losses(&self, player: &Ranked, dossier: &Dossier, boards: &mut Boards) -> Markup {
        let (lost, shown) =
            (player.tally.losses, dossier.losses.iter().map(|it| it.times).sum::<u64>());
        let unplayed = lost.saturating_sub(dossier.played_losses);
        html! {
            section {
                h2 { "Lost games" }
                @if lost == 0 { p { "None." } } @else {
                    p.note {
                        @if shown > 0 {
                            @if shown < dossier.played_losses { "These are " (grouped(shown)) " of " (grouped(lost)) ". " }
                            "A game opens on the move that lost it, where one is known. "
                        }
                        @if unplayed > 0 { "It forfeited " (counted(unplayed, "game")) " before its first move." }
                    }
                    div.cards { @for loss in &dossier.losses { (self.report.replay(loss, boards)) } }
                }
            }
        }
    }

    /// By name, since the order of the ranking is the other players' business.
    fn opponents(&self, name: &str) -> Markup {
        let met =
            self.report.players.keys().map(|other| (other, self.standings.between(name, other)));
        html! {
            section.narrow {
                h2 { "Against each opponent" }
                div.standings-scroll tabindex="0" role="group" aria-label="Against each opponent" { table {
                    thead { tr {
                        th.standings-name scope="col" { "Opponent" }
                        @for heading in ["Won", "Drawn", "Lost"] { th scope="col" { (heading) } }
                    } }
                    tbody {
                        @for (other, tally) in met.filter(|it| it.1.games() > 0) {
                            tr {
                                th.standings-name scope="row" { (standings::name(other)) }
                                @for count in [tally.wins, tally.draws, tally.losses] { td { (grouped(count)) } }
                            }
                        }
                    }
                } }
            }
        }
    }
}
