//! Pong Hau K'i in the browser: an HTTP server with its pages embedded.

mod addresses;
mod app;
mod guard;
mod limits;
mod origin;
mod pages;
mod queue;
mod quota;
mod refused;
mod rooms;
mod routes;
mod server;
mod settings;

pub use origin::Origin;
pub use server::{ServeError, Server};
pub use settings::Settings;
