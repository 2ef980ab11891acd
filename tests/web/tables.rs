//! Online games: the referee, the push and the store.

use std::thread;

use serde_json::json;

use super::client::{Seat, Server, X_WINS, read_response};

const STRANGER: &str = "a token that no seat belongs to!";

#[test]
fn only_the_right_seat_moves_and_only_once() {
    let server = Server::start(&[]);
    let x = Seat::from(server.post("tables", json!({})).ok());
    server.play(&x, 0, "a3b2").assert_refused(409, "nobody has taken the other seat");
    assert_eq!(server.act(&x, "join", json!({})).ok()["seats"]["o"]["taken"], false);

    let typed = format!("%20{}%20{}", &x.code[..2], &x.code[2..]).to_lowercase();
    let o = Seat::from(server.post(&format!("tables/{typed}/join"), json!({})).ok());
    let watcher = Seat::new(&x.code, STRANGER);
    let watching = server.act(&watcher, "join", json!({})).ok();
    assert!(watching["you"].is_null() && watching.get("token").is_none());

    let before = server.view(&x).ok();
    server.play(&o, 0, "a1b2").assert_refused(409, "not your turn");
    server.play(&x, 0, "a3c3").assert_refused(400, "c3 is not empty");
    server.play(&watcher, 0, "a3b2").assert_refused(403, "can only watch");
    server.act(&watcher, "resign", json!({"game": 1})).assert_refused(403, "can only watch");
    server
        .post(&format!("tables/{}/resign", x.code), json!({"game": 1}))
        .assert_refused(403, "Seat-Token");
    server.act(&x, "rematch", json!({"game": 1})).assert_refused(409, "not over");
    assert_eq!(server.view(&x).ok(), before);

    let (request, body) =
        (format!("POST /api/tables/{}/move", x.code), br#"{"game":1,"ply":0,"move":"A3-B2"}"#);
    let at_once = [(); 8].map(|()| server.begin(&request, &[&x.header], body));
    let statuses = at_once.map(|sent| read_response(sent).status);
    assert_eq!(statuses.iter().filter(|&&status| status == 200).count(), 1, "{statuses:?}");
    server.play(&o, 1, "a1a3").ok();
    server.play(&x, 0, "b2a1").assert_refused(409, "at ply 2");
    assert_eq!(server.view(&watcher).ok()["moves"], json!(["a3b2", "a1a3"]));
}

#[test]
fn moves_and_presence_are_pushed_and_no_token_is() {
    let server = Server::start(&[]);
    let [x, o] = server.seat_two(json!({}));
    let mut pushed = server.follow(&o);
    assert_eq!(pushed.next().unwrap()["seats"]["x"]["online"], false);
    let x_follows = server.follow(&x);
    assert_eq!(pushed.next().unwrap()["seats"]["x"]["online"], true);
    server.play(&x, 0, "c3b2").ok();
    let view = pushed.next().unwrap();
    assert_eq!((&view["you"], &view["frame"]["position"]), (&json!("o"), &json!("x.xoo o 1")));
    assert!(view.get("token").is_none());
    drop(x_follows);
    assert_eq!(pushed.next().unwrap()["seats"]["x"]["online"], false);
}

#[test]
fn a_rematch_needs_both_and_swaps_sides() {
    let server = Server::start(&[]);
    let [o, x] = server.seat_two(json!({"side": "o"}));
    for (ply, text) in X_WINS.iter().enumerate() {
        server.play([&x, &o][ply % 2], ply, text).ok();
    }
    server.act(&o, "resign", json!({"game": 1})).assert_refused(409, "over");
    for _ in 0..2 {
        assert_eq!(server.act(&o, "rematch", json!({"game": 1})).ok()["game"], 1);
    }
    let second = server.act(&x, "rematch", json!({"game": 1})).ok();
    assert_eq!((&second["you"], &second["seats"]["o"]["wins"]), (&json!("o"), &json!(1)));
    server.play(&o, 0, "a3b2").assert_refused(409, "at game 2");
    server.act(&x, "resign", json!({"game": 1})).assert_refused(409, "at game 2");

    let resigned = server.act(&o, "resign", json!({"game": 2})).ok();
    let outcome = json!({"result": "p2win", "winner": "o", "reason": "resigned", "side": "x"});
    assert_eq!(
        (&resigned["frame"]["outcome"], &resigned["frame"]["legal"]),
        (&outcome, &json!([]))
    );
    assert_eq!(resigned["seats"]["o"]["wins"], 2);
}

#[test]
fn every_acknowledged_move_survives_a_kill() {
    let mut server = Server::start(&["--join", "a3-c3"]);
    let seats = server.seat_two(json!({}));
    for (ply, text) in X_WINS.iter().enumerate() {
        let acknowledged = server.play(&seats[ply % 2], ply, text).ok();
        // Other rule flags after the restart do not reach a table that is open.
        server = Server::start_in(server.kill(), &["--variant", "achi"]);
        assert_eq!(server.view(&seats[ply % 2]).ok(), acknowledged);
    }
    assert_eq!(server.view(&seats[1]).ok()["frame"]["legal"][0]["move"], "a3c3");

    let stored = std::fs::read(server.kill().path().join("tables.redb")).unwrap();
    let token = seats[0].header.rsplit(' ').next().unwrap();
    assert!(!stored.windows(token.len()).any(|bytes| bytes == token.as_bytes()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_refuses_moves_only_until_it_has_room() {
    // Without the signal, a limit on the size of files fails writes as a full disk does.
    let mut launcher = std::process::Command::new("sh");
    launcher.args(["-c", r#"trap '' XFSZ; exec "$@""#, "sh", crate::support::BINARY]);
    let server = Server::start_by(launcher, tempfile::tempdir().unwrap(), &[]);
    let (id, files) = (server.process.child.id() as i32, rlimit::Resource::FSIZE);
    let (usual, most) = files.get().unwrap();
    let allow = |bytes| rlimit::prlimit(id, files, Some((bytes, most)), None).unwrap();
    let [x, o] = server.seat_two(json!({}));
    let before = server.play(&x, 0, "a3b2").ok();

    allow(0);
    server.play(&o, 1, "a1a3").assert_refused(500, "could not save");
    server.post("tables", json!({})).assert_refused(500, "could not save");
    assert_eq!(server.view(&x).ok(), before);

    allow(usual);
    let after = server.play(&o, 1, "a1a3").ok();
    assert_eq!(Server::start_in(server.kill(), &[]).view(&o).ok(), after);
}

#[test]
fn a_sender_who_hangs_up_leaves_memory_and_disk_agreeing() {
    let server = Server::start(&[]);
    let tables = [(); 10].map(|()| server.seat_two(json!({})));
    let views = tables.each_ref().map(|[x, _]| {
        let request = format!("POST /api/tables/{}/move", x.code);
        drop(server.begin(&request, &[&x.header], br#"{"game":1,"ply":0,"move":"a3b2"}"#));
        assert!([200, 409].contains(&server.play(x, 0, "c3b2").status));
        server.view(x).ok()
    });
    let server = Server::start_in(server.kill(), &[]);
    assert_eq!(tables.map(|[x, _]| server.view(&x).ok()), views);
}

#[test]
fn an_idle_table_expires_for_good() {
    let server = Server::start(&[]);
    let [x, _] = server.seat_two(json!({}));
    let server = Server::start_in(server.kill(), &["--expire-after", "1", "--max-tables", "1"]);
    server.follow(&x).for_each(drop);
    server.view(&x).assert_refused(404, "expired");
    // Its place is free again once it has left the disk.
    let is_free = |_| {
        thread::sleep(std::time::Duration::from_millis(100));
        server.post("tables", json!({})).status == 200
    };
    assert!((0..1200).any(is_free));
    Server::start_in(server.kill(), &["--expire-after", "0"])
        .view(&x)
        .assert_refused(404, "no table");
}

#[test]
fn a_seat_token_leaves_the_authorization_header_to_a_proxy() {
    let server = Server::start(&[]);
    let opened = server.post("tables", json!({})).ok();
    let token = format!("Seat-Token: {}", opened["token"].as_str().unwrap());
    let request = format!("GET /api/tables/{}", opened["code"].as_str().unwrap());
    for proxy in ["Authorization: Basic YTpi", "Authorization: Bearer of-the-proxy"] {
        assert_eq!(server.send(&request, &[&token, proxy], b"").ok()["you"], "x");
    }
}

#[test]
fn only_the_host_frees_a_seat_and_the_game_goes_on_with_the_next_to_join() {
    let server = Server::start(&[]);
    let [host, guest] = server.seat_two(json!({"side": "o"}));
    server.play(&guest, 0, "a3b2").ok();
    server.act(&guest, "free", json!({"game": 1})).assert_refused(403, "opened the table");
    let server = Server::start_in(server.kill(), &[]);
    assert_eq!(server.act(&host, "free", json!({"game": 1})).ok()["seats"]["x"]["taken"], false);

    let next = Seat::new(&host.code, STRANGER);
    assert_eq!(server.act(&next, "join", json!({})).ok()["you"], "x");
    server.play(&host, 1, "a1a3").ok();
    server.play(&guest, 2, "b2a1").assert_refused(403, "can only watch");
    server.play(&next, 2, "b2a1").ok();
}
