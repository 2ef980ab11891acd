//! A store with one changed byte, after the server was killed.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;
use tempfile::TempDir;

use super::client::{Server, X_WINS};
use crate::support;

/// The byte of redb's header that says which of its two commits is the newer, and a byte of each.
const HEADER_BYTES: [usize; 3] = [9, 64 + 20, 192 + 20];

fn folder_with_flipped_bit(store: &[u8], place: usize) -> TempDir {
    let (data, mut damaged) = (TempDir::new().unwrap(), store.to_vec());
    damaged[place] ^= 1;
    fs::write(data.path().join("tables.redb"), damaged).unwrap();
    data
}

fn places_of(store: &[u8], text: &str) -> Vec<usize> {
    (0..store.len()).filter(|&place| store[place..].starts_with(text.as_bytes())).collect()
}

/// What a server says on standard error until it listens or gives up.
fn complaints(data: &TempDir) -> String {
    let log = data.path().join("log");
    let mut command = support::command(&["serve", "--port", "0", "--expire-after", "0", "--data"]);
    command.arg(data.path()).stdout(Stdio::piped()).stderr(File::create(&log).unwrap());
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().ok();
    support::wait(&mut child);
    fs::read_to_string(log).unwrap()
}

#[test]
fn an_acknowledged_move_is_kept_or_its_damage_refused() {
    let server = Server::start(&[]);
    let seats = server.seat_two(json!({}));
    for (ply, text) in X_WINS[..4].iter().enumerate() {
        server.play(&seats[ply % 2], ply, text).ok();
    }
    let store = fs::read(server.kill().path().join("tables.redb")).unwrap();

    let last_move = places_of(&store, X_WINS[3]);
    assert!(!last_move.is_empty());
    for place in last_move {
        let data = folder_with_flipped_bit(&store, place);
        let serve = ["serve", "--port", "0", "--data", data.path().to_str().unwrap()];
        support::assert_refused(&serve, &["tables.redb", "damaged"]);
    }
    for place in HEADER_BYTES {
        let server = Server::start_in(folder_with_flipped_bit(&store, place), &[]);
        assert_eq!(server.view(&seats[0]).ok()["moves"], json!(X_WINS[..4]), "byte {place}");
    }
}

/// That release wrote each change once, so there redb can only go back to the commit before.
#[test]
fn damage_to_the_last_change_of_the_first_release_is_reported() {
    let store = fs::read(support::data("released/tables-v1.redb")).unwrap();
    let sound = TempDir::new().unwrap();
    fs::write(sound.path().join("tables.redb"), &store).unwrap();
    assert_eq!(complaints(&sound), "");
    let reported = places_of(&store, r#""wants_rematch":true"#)
        .into_iter()
        .filter(|&place| complaints(&folder_with_flipped_bit(&store, place)).contains("damaged"));
    assert_eq!(reported.count(), 1);
}
