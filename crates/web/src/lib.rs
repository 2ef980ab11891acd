//! Pong Hau K'i in the browser: an HTTP server with its pages embedded, and the atlas as one page.
//!
//! ```no_run
//! use ponghauki_rules::Variant;
//! use ponghauki_web::{Server, Settings};
//!
//! let server = Server::bind(Settings::new(Variant::classic(), "tables".into()))?;
//! println!("{}", server.urls()[0]);
//! server.run();
//! # Ok::<(), ponghauki_web::ServeError>(())
//! ```

mod addresses;
mod api;
mod app;
mod guard;
mod lesson;
mod limits;
mod origin;
mod pages;
mod players;
mod queue;
mod quota;
mod refusal;
mod rooms;
mod server;
mod settings;
mod system;

pub use origin::{BadOrigin, Origin};
pub use ponghauki_render::Atlas;
pub use server::{ServeError, Server};
pub use settings::Settings;
