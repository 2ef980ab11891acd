//! Play by hand, in the terminal and in XBoard.

pub mod play;
mod theme;
pub mod xboard;

use ponghauki_rules::Side;

use crate::flags::PlayFlags;

/// Whom a person plays against.
#[derive(clap::Args)]
struct Opponent {
    /// The side that you play, or both for two people [default: the side that moves first]
    #[arg(long, ignore_case = true)]
    side: Option<Seat>,

    #[command(flatten)]
    play: PlayFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Seat {
    X,
    O,
    Both,
}

impl Opponent {
    /// The engine's side in a game that `first` begins.
    fn side(&self, first: Side) -> Option<Side> {
        match self.side {
            None => Some(!first),
            Some(Seat::X) => Some(Side::O),
            Some(Seat::O) => Some(Side::X),
            Some(Seat::Both) => None,
        }
    }
}
