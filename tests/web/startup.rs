//! Starting `serve`: its flags, its store and its pages.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::client::{Seat, Server};
use crate::support::{self, Dialogue, assert_refused};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn every_file_of_the_pages_is_in_the_binary() {
    let (server, pages) = (Server::start(&[]), support::repository().join("crates/web/pages"));
    for file in files_in(&pages).iter().filter(|file| !file.ends_with("types.d.ts")) {
        let path = file.strip_prefix(&pages).unwrap().to_str().unwrap().replace('\\', "/");
        let served =
            server.send(&format!("GET /{}", path.trim_end_matches("index.html")), &[], b"");
        assert_eq!(served.body, fs::read_to_string(file).unwrap(), "{path}");
    }
}

#[test]
fn it_prints_its_loopback_address_and_makes_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("new é/tables");
    let mut server = Dialogue::start(&["serve", "--port", "0", "--data", data.to_str().unwrap()]);
    let line = server.line();
    let port = line.strip_prefix("Open http://127.0.0.1:").unwrap().trim_end_matches('/');
    assert!(port.parse::<u16>().unwrap() > 0 && data.join("tables.redb").exists());
}

#[test]
fn it_opens_on_the_rules_of_its_flags_and_solves_those_within_its_memory() {
    let rules = &Server::start(&["--variant", "shisima", "--misere"]).get("server").ok()["rules"];
    assert_eq!((&rules["title"], &rules["misere"]), (&json!("Shisima --misere"), &json!(true)));

    let board = support::data("boards/grid-4x4-6.json");
    for (memory, solvable) in [("128MiB", true), ("1kB", false)] {
        let server = Server::start(&["--variant", &board, "--memory", memory]);
        let named = json!({"variant": server.get("server").ok()["rules"]["variant"]});
        assert_eq!(
            server.post("game", named).ok()["frame"]["legal"][0]["value"].is_string(),
            solvable
        );
    }
}

#[test]
fn a_port_or_a_store_in_use_is_refused_with_the_cure() {
    let (server, spare) = (Server::start(&[]), tempfile::tempdir().unwrap());
    let [used, spare] = [&server.data, &spare].map(|folder| folder.path().to_str().unwrap());
    assert_refused(&["serve", "--port", "0", "--data", used], &["another server", "--data"]);
    assert_refused(&["serve", "--port", &server.port.to_string(), "--data", spare], &["--port"]);
    assert_refused(&["serve", "--max-tables", "0", "--data", spare], &["--max-tables"]);
}

#[test]
fn a_damaged_store_is_refused_and_left_as_it_is() {
    let server = Server::start(&[]);
    server.seat_two(json!({}));
    let data = server.kill();
    let file = data.path().join("tables.redb");
    let sound = fs::read(&file).unwrap();
    let wiped = [&sound[..4096], &vec![0x55; sound.len() - 4096]].concat();
    let cut_short = [0, 100, 5000].map(|length| sound[..length].to_vec());
    for damaged in
        [b"not a store".to_vec(), vec![0; sound.len()], wiped].into_iter().chain(cut_short)
    {
        fs::write(&file, &damaged).unwrap();
        let serve = ["serve", "--port", "0", "--data", data.path().to_str().unwrap()];
        assert_refused(&serve, &["tables.redb", "--data"]);
        assert!(fs::read(&file).unwrap().ends_with(&damaged[damaged.len().min(4096)..]));
    }
}

#[test]
fn a_store_of_the_first_release_opens() {
    let data = tempfile::tempdir().unwrap();
    fs::copy(support::data("released/tables-v1.redb"), data.path().join("tables.redb")).unwrap();
    let server = Server::start_in(data, &["--expire-after", "0"]);
    let opener = |code| Seat::new(code, &format!("{:032}", 1));

    let turn = json!({"game": 2, "ply": 1, "move": "c1c3"});
    let classic = server.act(&opener("57WY"), "move", turn).ok();
    assert_eq!((&classic["you"], &classic["seats"]["o"]["wins"]), (&json!("o"), &json!(1)));
    assert_eq!(classic["moves"], json!(["c3b2", "c1c3"]));

    let custom = server.view(&opener("FT3R")).ok();
    assert_eq!(custom["frame"]["position"], "x.. o 1");
    assert_eq!(custom["frame"]["outcome"]["reason"], "resigned");
    assert_eq!(custom["seats"]["o"]["wants_rematch"], true);
}

#[test]
fn a_store_of_the_second_release_opens() {
    let data = tempfile::tempdir().unwrap();
    fs::copy(support::data("stores/0c38a9c.redb"), data.path().join("tables.redb")).unwrap();
    let server = Server::start_in(data, &["--expire-after", "0"]);
    let seat = |code, number: u8| Seat::new(code, &format!("{number:032}"));
    assert_eq!(server.view(&seat("WWXD", 1)).ok()["frame"]["position"], "...x..o... x 4 5,0");
    // Its jumps came from a layout, and are its rules for good.
    assert_eq!(server.play(&seat("HJ4M", 2), 1, "r1d-r1a").ok()["frame"]["last"]["captured"], "m");
}

#[test]
fn a_table_file_gives_hints_and_reviews_past_the_memory() {
    let (board, folder) = (support::data("boards/grid-4x4-6.json"), tempfile::tempdir().unwrap());
    let table = folder.path().join("grid.table").display().to_string();
    support::text(&["solve", "--variant", &board, "--out", &table]);
    let server = Server::start(&["--variant", &board, "--table", &table, "--memory", "1kB"]);
    let variant = server.get("server").ok()["rules"]["variant"].take();
    let played = server.post("game", json!({"variant": variant, "level": "perfect"})).ok();
    assert!(played["proven"] == true && played["frame"]["legal"][0]["value"].is_string());
    let review = server.post("review", json!({"variant": variant, "moves": played["moves"]})).ok();
    assert_eq!(review["judgements"][0]["blunder"], false);

    let data = folder.path().to_str().unwrap();
    assert_refused(&["serve", "--port", "0", "--data", data, "--table", &table], &["grid.table"]);
}
