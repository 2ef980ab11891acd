//! The chart of ratings: one bar in each row of the standings, all on one scale.

use maud::{Markup, html};
use ponghauki_standings::Ranked;

use crate::board::Ink;

/// The most steps between the labels of the axis.
const MOST_STEPS: f64 = 5.0;

pub struct Scale {
    least: f64,
    most: f64,
    step: f64,
}

impl Scale {
    /// One that holds 0 and every interval.
    pub fn of(players: &[Ranked]) -> Self {
        let ends =
            players.iter().filter(|it| it.tally.games() > 0).flat_map(|it| it.rating_interval);
        let (least, most) =
            ends.fold((-5.0_f64, 5.0_f64), |(low, high), end| (low.min(end), high.max(end)));
        let rough = (most - least) / MOST_STEPS;
        let power = 10_f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= rough).unwrap_or(10.0) * power;
        Self { least, most, step }
    }

    pub fn axis(&self) -> Markup {
        let labels = html! {
            @for tick in self.ticks() {
                text x=(self.place(tick)) y="70%" text-anchor="middle" { (tick) }
            }
        };
        html! { svg aria-hidden="true" { (Ink::Line.fill(labels)) } }
    }

    pub fn bar(&self, player: &Ranked) -> Markup {
        let [low, high] = player.rating_interval.map(|end| self.place(end));
        let grid = html! {
            @for tick in self.ticks() {
                @let x = self.place(tick);
                line x1=(x) x2=(x) y2="100%" opacity=(if tick == 0.0 { ".7" } else { ".2" }) {}
            }
        };
        html! {
            svg aria-hidden="true" {
                (Ink::Line.stroke(grid))
                (Ink::O.stroke(html! { line x1=(low) x2=(high) y1="50%" y2="50%" stroke-width="7" opacity=".5" {} }))
                (Ink::Text.fill(html! { circle cx=(self.place(player.rating)) cy="50%" r="4" {} }))
            }
        }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        let steps = (self.least / self.step).ceil() as i32..=(self.most / self.step).floor() as i32;
        steps.map(|steps| f64::from(steps) * self.step)
    }

    /// With a margin for the labels at the ends.
    fn place(&self, rating: f64) -> String {
        format!("{:.1}%", 6.0 + 88.0 * (rating - self.least) / (self.most - self.least))
    }
}
