//! A server on loopback, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{BINARY, Dialogue};

/// Only turns a hang into a failure; no test measures time.
const PATIENCE: Duration = Duration::from_secs(120);

/// From the classic start: x's a1c1 loses, o's b2a1 loses in return, and x blocks.
pub const X_WINS: [&str; 7] = ["a3b2", "a1a3", "b2a1", "c1b2", "a1c1", "b2a1", "c3b2"];

pub struct Server {
    pub process: Dialogue,
    pub port: u16,
    pub data: TempDir,
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Response {
    #[track_caller]
    pub fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{self:?}");
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(self, status: u16, part: &str) {
        assert_eq!(self.status, status, "{self:?}");
        let refusal: Value = serde_json::from_str(&self.body).unwrap();
        assert!(refusal["error"].is_string(), "{self:?}");
        assert!(refusal["message"].as_str().unwrap().contains(part), "no {part:?} in {self:?}");
    }
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::start_in(TempDir::new().unwrap(), flags)
    }

    pub fn start_in(data: TempDir, flags: &[&str]) -> Self {
        Self::start_by(Command::new(BINARY), data, flags)
    }

    /// `launcher` takes the binary's arguments last.
    pub fn start_by(mut launcher: Command, data: TempDir, flags: &[&str]) -> Self {
        let serve = ["serve", "--json", "--port", "0", "--data", data.path().to_str().unwrap()];
        launcher.args(serve).args(flags);
        let mut process = Dialogue::with(launcher);
        let started: Value = serde_json::from_str(&process.line()).unwrap();
        Self { process, port: started["port"].as_u64().unwrap() as u16, data }
    }

    /// Ends it as `kill -9` does, and returns its data.
    pub fn kill(self) -> TempDir {
        drop(self.process);
        self.data
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// Sends a request such as `GET /`. HTTP/1.0 keeps chunks out of the answer.
    pub fn begin(&self, request: &str, headers: &[&str], body: &[u8]) -> TcpStream {
        let mut head = format!("{request} HTTP/1.0\r\n");
        headers.iter().for_each(|header| head += &format!("{header}\r\n"));
        if !body.is_empty() {
            head += &format!("Content-Length: {}\r\n", body.len());
        }
        let mut stream = self.connect();
        stream.write_all(&[head.as_bytes(), b"\r\n", body].concat()).unwrap();
        stream
    }

    pub fn send(&self, request: &str, headers: &[&str], body: &[u8]) -> Response {
        read_response(self.begin(request, headers, body))
    }

    pub fn get(&self, route: &str) -> Response {
        self.send(&format!("GET /api/{route}"), &[], b"")
    }

    pub fn post(&self, route: &str, body: Value) -> Response {
        self.send(&format!("POST /api/{route}"), &[], body.to_string().as_bytes())
    }

    /// The names of the built-in games that it solves.
    pub fn solved_games(&self) -> Vec<String> {
        let names = ponghauki_rules::BuiltIn::every().map(|game| game.name().to_owned());
        let is_solved =
            |name: &String| self.post("rules", json!({"variant": name})).ok()["solvable"] == true;
        names.filter(is_solved).collect()
    }

    /// The seats of x and o at a new table.
    pub fn seat_two(&self, opening: Value) -> [Seat; 2] {
        let host = Seat::from(self.post("tables", opening).ok());
        let guest = Seat::from(self.post(&format!("tables/{}/join", host.code), json!({})).ok());
        [host, guest]
    }

    pub fn act(&self, seat: &Seat, action: &str, body: Value) -> Response {
        let request = format!("POST /api/tables/{}/{action}", seat.code);
        self.send(&request, &[&seat.header], body.to_string().as_bytes())
    }

    /// A move of the first game.
    pub fn play(&self, seat: &Seat, ply: usize, text: &str) -> Response {
        self.act(seat, "move", json!({"game": 1, "ply": ply, "move": text}))
    }

    pub fn view(&self, seat: &Seat) -> Response {
        self.send(&format!("GET /api/tables/{}", seat.code), &[&seat.header], b"")
    }

    /// The views that are pushed to a seat.
    pub fn follow(&self, seat: &Seat) -> impl Iterator<Item = Value> + use<> {
        let request = format!("GET /api/tables/{}/events", seat.code);
        let lines = BufReader::new(self.begin(&request, &[&seat.header], b"")).lines();
        // Heartbeats would keep the socket's own timeout from ever ending a wait.
        let patient = lines.map(Result::unwrap).scan(0, |beats, line| {
            *beats += usize::from(line == ":");
            assert!(*beats < 10, "nothing was pushed");
            Some(line)
        });
        patient.filter_map(|line| Some(serde_json::from_str(line.strip_prefix("data:")?).unwrap()))
    }
}

pub fn read_response(mut stream: TcpStream) -> Response {
    let mut bytes = Vec::new();
    // A server that refuses a request unread may reset the connection after its answer.
    stream.read_to_end(&mut bytes).ok();
    let text = String::from_utf8(bytes).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").expect("an answer");
    let status = head.split(' ').nth(1).unwrap().parse().unwrap();
    Response { status, head: head.to_owned(), body: body.to_owned() }
}

pub struct Seat {
    pub code: String,
    pub header: String,
}

impl Seat {
    pub fn new(code: &str, token: &str) -> Self {
        Self { code: code.to_owned(), header: format!("Seat-Token: {token}") }
    }
}

impl From<Value> for Seat {
    fn from(view: Value) -> Self {
        Self::new(view["code"].as_str().unwrap(), view["token"].as_str().unwrap())
    }
}
