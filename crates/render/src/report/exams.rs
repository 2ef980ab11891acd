//! An exam in a report: everybody's marks, and one player's wrong answers.

use std::cmp::Reverse;

use maud::{Markup, html};
use ponghauki_formats::phrase::Voice;
use ponghauki_formats::text::printable;
use ponghauki_formats::{counted, grouped, listed, percent};
use ponghauki_rules::Move;
use ponghauki_standings::{ExamPaper, Question};

use super::boards::Boards;
use super::{Exam, replay};
use crate::board::Ink;
use crate::{presentation, standings};

const MOST_DRAWN_ANSWERS: usize = 8;

impl Exam {
    pub fn paper_of(&self, name: &str) -> Option<&ExamPaper> {
        self.results.players.iter().find(|paper| paper.name == name)
    }

    /// `show` writes a player's name.
    pub fn marks(&self, show: &dyn Fn(&str) -> Markup) -> Markup {
        let mut papers: Vec<&ExamPaper> = self.results.players.iter().collect();
        papers.sort_by_key(|paper| (Reverse(paper.correct()), &paper.name));
        html! {
            section.narrow {
                (self.heading())
                div.standings-scroll tabindex="0" role="group" aria-label=(self.name) { table {
                    thead { tr {
                        th.standings-name scope="col" { "Player" }
                        th scope="col" { "Correct" }
                        th scope="col" colspan="2" { "Mark" }
                        th scope="col" { "95% interval" }
                    } }
                    tbody {
                        @for paper in papers {
                            tr {
                                th.standings-name scope="row" { (show(&paper.name)) }
                                td { (grouped(paper.correct() as u64)) }
                                td { meter value=(paper.correct()) max=(paper.asked()) aria-hidden="true" {} }
                                td { (percent(paper.mark(), 1)) }
                                td { (interval(paper)) }
                            }
                        }
                    }
                } }
            }
        }
    }

    /// A player's mark, as an item of a description list.
    pub fn fact(&self, name: &str) -> Markup {
        html! {
            @if let Some(paper) = self.paper_of(name) {
                div {
                    dt { "Exam: " (printable(&self.name)) }
                    dd { (percent(paper.mark(), 1)) " " small { (paper.correct()) " of " (paper.asked()) } }
                }
            }
        }
    }

    /// Nothing for a player that did not sit the exam.
    pub fn paper(&self, name: &str, boards: &mut Boards) -> Markup {
        let Some(paper) = self.paper_of(name) else { return html! {} };
        let answers =
            || self.results.questions.iter().zip(&paper.answers).filter(|it| !it.1.correct);
        let mut wrong: Vec<_> =
            answers().filter_map(|(asked, it)| Some((asked, it.chosen?))).collect();
        wrong.sort_by_key(|(question, _)| question.depth);
        html! {
            section {
                (self.heading())
                p { b { (paper.correct()) " of " (paper.asked()) " correct" } " (" (percent(paper.mark(), 1)) ", with a 95% interval of " (interval(paper)) ")." }
                dl.facts { (standings::timing(&paper.timing())) }
                @for (words, first) in paper.forfeits() {
                    p { "It " (printable(&words)) " " samp { (printable(&first.detail)) } }
                    (standings::traceback(&first.stderr))
                }
                @if !wrong.is_empty() {
                    p.note {
                        "The wrong answers that show soonest come first. " (replay::LEGEND)
                        @if wrong.len() > MOST_DRAWN_ANSWERS { " These are " (MOST_DRAWN_ANSWERS) " of " (wrong.len()) "." }
                    }
                    div.cards {
                        @for &(question, chosen) in wrong.iter().take(MOST_DRAWN_ANSWERS) {
                            (self.wrong_answer(question, chosen, boards))
                        }
                    }
                }
            }
        }
    }

    fn heading(&self) -> Markup {
        let asked = self.results.questions.len();
        let by_chance = self.results.correct_by_chance() / asked.max(1) as f64;
        html! {
            h2 { "Exam: " (printable(&self.name)) }
            p.note {
                (counted(asked as u64, "position")) " of " (printable(&presentation::title(&self.results.variant)))
                ", each with a wrong move"
                @if let Some(limits) = self.results.limits { ", under " (limits) }
                ". Random moves would score " (percent(by_chance, 1)) "."
            }
        }
    }

    fn wrong_answer(&self, question: &Question, chosen: Move, boards: &mut Boards) -> Markup {
        let (variant, Question { position, value, right, .. }) = (&self.results.variant, question);
        let marks = boards.marks(self.variant, |board| {
            html! { @for &better in right { (board.arrow(better, Ink::Win)) } (board.arrow(chosen, Ink::Loss)) }
        });
        html! {
            article.card.wrong-answer {
                (boards.picture(self.variant, *position, &marks))
                p {
                    (Voice::Page.side(position.turn())) " plays " (variant.move_text(chosen)) ", where "
                    (listed(right.iter().map(|&better| variant.move_text(better)), "or")) " keeps the " (value.name()) "."
                }
                code { (variant.position_text(*position)) }
            }
        }
    }
}

fn interval(paper: &ExamPaper) -> String {
    paper.mark_interval().map(|end| percent(end, 1)).join(" to ")
}
