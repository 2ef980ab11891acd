//! The secret that a seat belongs to.

use ponghauki_api::{Answer, Kind};
use rand::distr::{Alphanumeric, SampleString};
use sha2::{Digest, Sha256};

const SHORTEST: usize = 32;
const LONGEST: usize = 128;

#[derive(Clone)]
pub struct Token {
    pub secret: String,
    /// What is stored and compared, so that neither the file nor timing gives a seat away.
    pub digest: String,
}

impl Token {
    pub fn random() -> Self {
        Self::new(Alphanumeric.sample_string(&mut rand::rng(), SHORTEST))
    }

    /// A visitor may bring a token, so that a request whose answer was lost can be sent again.
    pub fn parse(secret: &str) -> Answer<Self> {
        if !(SHORTEST..=LONGEST).contains(&secret.len()) {
            return Err(Kind::NoSeat.because(format!("a token has {SHORTEST} to {LONGEST} bytes")));
        }
        Ok(Self::new(secret.to_owned()))
    }

    fn new(secret: String) -> Self {
        Self { digest: format!("{:x}", Sha256::digest(&secret)), secret }
    }
}
