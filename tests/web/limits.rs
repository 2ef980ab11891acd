//! What the server refuses, and that a classroom meets none of it.

use std::io::Write;
use std::net::Shutdown;

use serde_json::json;

use super::client::{Seat, Server, read_response};
use crate::support;

/// A well-formed code that is not `taken`.
fn other_code(taken: &str) -> &'static str {
    if taken == "2222" { "3333" } else { "2222" }
}

#[test]
fn a_class_of_forty_behind_one_address_meets_no_limit() {
    let server = Server::start(&[]);
    let first = Seat::from(server.post("tables", json!({})).ok());
    for _ in 0..40 * 5 {
        server.get(&format!("tables/{}", other_code(&first.code))).assert_refused(404, "no table");
    }
    let _idle: Vec<_> = (0..40 * 5).map(|_| server.connect()).collect();
    let seats: Vec<Seat> = (0..20 * 5).flat_map(|_| server.seat_two(json!({}))).collect();
    let mut pushes: Vec<_> = seats[..40].iter().map(|seat| server.follow(seat)).collect();
    assert!(pushes.iter_mut().all(|pushed| pushed.next().is_some()));
}

#[test]
fn guessing_codes_ends_for_that_address_but_not_for_its_seats() {
    let server = Server::start(&["--behind-proxy"]);
    let [x, _] = server.seat_two(json!({}));
    let from = |address: &str, code: &str, more: &[&str]| {
        let forwarded = format!("X-Forwarded-For: {address}");
        server.send(&format!("GET /api/tables/{code}"), &[&[&*forwarded], more].concat(), b"")
    };
    for guess in 0..300 {
        let made_up_first = format!("198.51.100.{}, 192.0.2.1", guess % 200);
        from(&made_up_first, other_code(&x.code), &[]).assert_refused(404, "no table");
    }
    for code in [other_code(&x.code), &x.code] {
        from("192.0.2.1", code, &[]).assert_refused(429, "too many wrong codes");
    }
    from("192.0.2.1", &x.code, &[&x.header]).ok();
    from("192.0.2.2", &x.code, &[]).ok();
}

#[test]
fn tables_are_limited_by_address_and_in_all() {
    let open = |server: &Server, host: u8| {
        server.send("POST /api/tables", &[&format!("X-Forwarded-For: 192.0.2.{host}")], b"").status
    };
    let proxied = Server::start(&["--max-tables", "4", "--behind-proxy"]);
    assert_eq!([1, 1, 2, 3, 4, 5].map(|host| open(&proxied, host)), [200, 429, 200, 200, 200, 429]);
    let restarted = Server::start_in(proxied.kill(), &["--max-tables", "4", "--behind-proxy"]);
    assert_eq!(open(&restarted, 6), 429);
    let direct = Server::start(&["--max-tables", "4"]);
    assert_eq!([1, 2].map(|host| open(&direct, host)), [200, 429]);
}

#[test]
fn connections_past_the_limit_are_turned_away_and_the_others_served() {
    let server = Server::start(&["--max-connections", "8"]);
    let [mut first, _second] = [server.connect(), server.connect()];
    read_response(server.connect()).assert_refused(503, "too many connections");
    first.write_all(b"GET /api/server HTTP/1.0\r\n\r\n").unwrap();
    read_response(first).ok();
}

#[test]
fn large_bodies_are_refused_before_they_are_read() {
    let server = Server::start(&[]);
    for (route, length) in [("game", 65_537), ("tables", 65_537), ("tournament", 16_777_217)] {
        let (request, declared) =
            (format!("POST /api/{route}"), format!("Content-Length: {length}"));
        server.send(&request, &[&declared], b"").assert_refused(413, "takes up to");
    }
    server.send("POST /api/game", &[], &[b' '; 65_536]).ok();

    let mut chunked = server.connect();
    let head = "POST /api/game HTTP/1.1\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n";
    write!(chunked, "{head}10001\r\n{}", " ".repeat(0x10001)).unwrap();
    read_response(chunked).assert_refused(413, "takes up to");
    server.post("game", json!({"moves": vec!["b2"; 2001]})).assert_refused(413, "2000 plies");
    let wordy = json!({"name": "n".repeat(16_384), "points": ["a1"], "edges": []});
    server.post("tables", json!({"variant": wordy})).assert_refused(413, "a table's rules");
}

#[test]
fn a_broken_body_is_not_taken_for_a_large_one() {
    let server = Server::start(&[]);
    for rest in ["Transfer-Encoding: chunked\r\n\r\nzz\r\n", "Content-Length: 9\r\n\r\n{"] {
        let mut broken = server.connect();
        let request = format!("POST /api/game HTTP/1.1\r\nConnection: close\r\n{rest}");
        broken.write_all(request.as_bytes()).unwrap();
        broken.shutdown(Shutdown::Write).unwrap();
        read_response(broken).assert_refused(400, "cut short or its chunks are malformed");
    }
}

#[test]
fn large_boards_are_played_but_not_solved() {
    let server = Server::start(&[]);
    for board in ["grid-4x4-6", "grid-7x7-20"] {
        let variant =
            std::fs::read_to_string(support::data(&format!("boards/{board}.json"))).unwrap();
        server.post("atlas", json!({"variant": variant})).assert_refused(413, "studies up to");
        let pairing = json!({"variant": variant, "x": "random", "o": "random"});
        server.post("odds", pairing).assert_refused(413, "studies up to");
        let played = server.post("game", json!({"variant": variant, "level": "perfect"})).ok();
        assert_eq!(played["frame"]["plies"], 1);
        assert!(played["frame"]["legal"][0].get("value").is_none());
        assert!(server.post("review", json!({"variant": variant})).ok()["judgements"].is_null());
    }
}

#[test]
fn other_sites_cannot_use_the_server_through_a_browser() {
    let server = Server::start(&[]);
    let (host, origin) = ("Host: localhost:8057", "Origin: http://localhost:8057");
    let open = |headers: &[&str]| server.send("POST /api/tables", headers, b"{}");
    for foreign in [
        "Origin: http://example.org",
        "Origin: http://localhost:9",
        "Origin: null",
        "Sec-Fetch-Site: cross-site",
        "Sec-Fetch-Site: same-site",
    ] {
        open(&[host, foreign]).assert_refused(403, "other web sites");
    }
    let rebound = ["Host: example.org", "Origin: http://example.org"];
    open(&rebound).assert_refused(403, "only as localhost");
    open(&[host, origin]).ok();
    open(&["Host: [::1]:8057", "Sec-Fetch-Site: same-origin"]).ok();

    let linked = server.send("GET /", &["Sec-Fetch-Site: cross-site"], b"");
    assert!(linked.status == 200 && linked.head.contains("default-src 'self'"), "{linked:?}");
    let proxied = Server::start(&["--behind-proxy"]);
    proxied
        .send("POST /api/tables", &["Host: example.org", "Origin: https://example.org"], b"")
        .ok();
}

#[test]
fn only_an_allowed_origin_may_call_from_its_own_page() {
    let sites = ["HTTP://Localhost:3000/", "https://example.org:443"];
    let server = Server::start(&sites.map(|site| ["--allow-origin", site]).concat());
    let from = |origin: &str, request: &str, more: &[&str]| {
        let headers = [&format!("Origin: {origin}"), "Sec-Fetch-Site: cross-site"];
        server.send(request, &[&headers, more].concat(), b"")
    };
    for origin in ["http://localhost:3000", "https://example.org"] {
        let asked = from(origin, "OPTIONS /api/game", &["Access-Control-Request-Method: POST"]);
        assert!(asked.status == 200 && asked.head.contains("seat-token"), "{asked:?}");
        for answer in ["POST /api/game", "GET /api/tables/2222"].map(|it| from(origin, it, &[])) {
            let permission = format!("access-control-allow-origin: {origin}\r\n");
            assert!(answer.status != 403 && answer.head.contains(&permission), "{answer:?}");
        }
    }
    for origin in ["http://localhost:3001", "http://example.org", "null"] {
        from(origin, "POST /api/game", &[]).assert_refused(403, "other web sites");
    }
    for wrong in ["*", "null", "localhost:3000", "http://localhost/page.html", "http://*.org"] {
        support::assert_refused(&["serve", "--allow-origin", wrong], &["is no origin"]);
    }
}
