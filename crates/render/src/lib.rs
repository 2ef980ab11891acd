//! SVG boards and web pages that need no server.
//!
//! | To show | Use |
//! |---|---|
//! | A board, a position or a line of moves | [`Figure`] |
//! | The position graph | [`graph_svg`] |
//! | A whole solved game | [`Atlas`] |
//! | Tournaments and exams | [`Report`], [`standings_html`] |
//! | A board in a page of your own | [`Drawing`], [`presentation`] |
//!
//! ```
//! use ponghauki_render::Figure;
//! use ponghauki_rules::Variant;
//!
//! let classic = Variant::classic();
//! assert!(Figure::new(&classic, classic.start()).to_svg().starts_with("<svg"));
//! ```

mod atlas;
mod board;
mod drawing;
mod figure;
mod graph;
mod page;
pub mod presentation;
mod report;
mod standings;

pub use atlas::Atlas;
pub use drawing::Drawing;
pub use figure::Figure;
pub use graph::{GraphTooLarge, graph_svg};
pub use page::STYLES;
pub use report::{Report, Roster};
pub use standings::standings_html;
