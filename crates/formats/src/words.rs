//! Counts, shares and lists as people read them.

use std::fmt::Display;

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

/// A count with its noun.
///
/// ```
/// use ponghauki_formats::counted;
///
/// assert_eq!(counted(1, "game"), "1 game");
/// assert_eq!(counted(2_000_050, "game"), "2,000,050 games");
/// ```
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `a`, `a or b`, `a, b or c`.
pub fn listed(items: impl Iterator<Item = impl Display>, joint: &str) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A share as a percentage. One that is not quite 0 or 1 never rounds to it.
///
/// ```
/// use ponghauki_formats::percent;
///
/// let shown = [0.0, 0.0002, 0.25, 0.9998, 1.0].map(|share| percent(share, 1));
/// assert_eq!(shown, ["0.0%", "<0.1%", "25.0%", ">99.9%", "100.0%"]);
/// let finer = [0.00002, 0.0002, 0.99998].map(|share| percent(share, 2));
/// assert_eq!(finer, ["<0.01%", "0.02%", ">99.99%"]);
/// ```
pub fn percent(share: f64, decimals: usize) -> String {
    let step = 0.1_f64.powi(decimals as i32);
    let (sign, shown) = match 100.0 * share {
        low if low > 0.0 && low < step / 2.0 => ("<", step),
        high if (100.0 - step / 2.0..100.0).contains(&high) => (">", 100.0 - step),
        plain => ("", plain),
    };
    format!("{sign}{shown:.decimals$}%")
}
