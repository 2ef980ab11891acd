//! A thousand online games at once on loopback: latency, memory, and that no move is lost.
//!
//! `cargo bench --bench web`. It needs `ulimit -n 16384`, since the server gives one address a quarter
//! of its connections.

use std::io::{BufRead, BufReader as BlockingReader};
use std::net::Ipv4Addr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

const TABLES: usize = 1_000;
/// Each phase's name, its plies at every table, and the time between two of them.
const PHASES: [(&str, usize, Duration); 2] = [
    ("A move a second at each table", 10, Duration::from_secs(1)),
    ("Every table as fast as it can", 40, Duration::ZERO),
];
const PATIENCE: Duration = Duration::from_secs(300);

/// The real binary, killed without warning when dropped.
struct Server {
    process: Child,
    port: u16,
}

impl Server {
    /// With the top corners joined nobody is ever blocked, so every game runs its 50 plies.
    fn start(data: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ponghauki"));
        command.args(["serve", "--json", "--port", "0", "--join", "a3-c3", "--data"]).arg(data);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BlockingReader::new(process.stdout.take().unwrap()).lines().next();
        let started: Value = serde_json::from_str(&line.unwrap().unwrap()).unwrap();
        Self { process, port: started["port"].as_u64().unwrap() as u16 }
    }

    fn peak_memory(&self) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()));
        let kib = status.ok().and_then(|status| {
            status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()
        });
        kib.map_or("unknown".to_owned(), |kib| format!("{:.0} MiB", kib / 1024.0))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

struct Connection(BufReader<TcpStream>);

impl Connection {
    async fn open(port: u16) -> Self {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await;
        let stream = stream.expect("a connection; if files run out, try `ulimit -n 16384`");
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    async fn send(&mut self, method: &str, route: &str, token: &str, body: &str) {
        let request = format!(
            "{method} /api/{route} HTTP/1.1\r\nHost: localhost\r\n\
             Seat-Token: {token}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        self.0.write_all(request.as_bytes()).await.unwrap();
    }

    /// The rest of the next line that begins with `prefix`.
    async fn line_after(&mut self, prefix: &str) -> String {
        loop {
            let mut line = String::new();
            assert!(
                self.0.read_line(&mut line).await.unwrap() > 0,
                "hung up; try `ulimit -n 16384`"
            );
            if let Some(rest) = line.strip_prefix(prefix) {
                return rest.trim().to_owned();
            }
        }
    }

    async fn call(&mut self, method: &str, route: &str, token: &str, body: &str) -> Value {
        self.send(method, route, token, body).await;
        assert_eq!(self.line_after("HTTP/1.1").await, "200 OK", "{route} {body}");
        let mut answer = vec![0; self.line_after("content-length:").await.parse().unwrap()];
        self.line_after("\r\n").await;
        self.0.read_exact(&mut answer).await.unwrap();
        serde_json::from_slice(&answer).unwrap()
    }

    /// The first pushed view that has as many moves as `moves`, which must be those.
    async fn pushed(&mut self, moves: &[Value]) -> Value {
        loop {
            let view: Value = serde_json::from_str(&self.line_after("data:").await).unwrap();
            let pushed = view["moves"].as_array().unwrap();
            if pushed.len() >= moves.len() {
                assert_eq!(pushed, moves);
                return view;
            }
        }
    }
}

struct Table {
    number: usize,
    route: String,
    tokens: [String; 2],
    requests: Connection,
    events: [Connection; 2],
    moves: Vec<Value>,
    view: Value,
}

impl Table {
    async fn open(port: u16, number: usize) -> Self {
        let tokens = [0, 1].map(|seat| format!("{:032}", 2 * number + seat));
        let mut requests = Connection::open(port).await;
        let opened = requests.call("POST", "tables", &tokens[0], "").await;
        let route = format!("tables/{}", opened["code"].as_str().unwrap());
        let view = requests.call("POST", &format!("{route}/join"), &tokens[1], "").await;
        let mut events = [Connection::open(port).await, Connection::open(port).await];
        for (stream, token) in events.iter_mut().zip(&tokens) {
            stream.send("GET", &format!("{route}/events"), token, "").await;
            stream.pushed(&[]).await;
        }
        Self { number, route, tokens, requests, events, moves: Vec::new(), view }
    }

    /// The time from sending a move until it is acknowledged and the opponent has it too.
    async fn play(&mut self) -> Duration {
        let (ply, legal) = (self.moves.len(), self.view["frame"]["legal"].as_array().unwrap());
        let chosen = legal[(self.number + ply / 2) % legal.len()]["move"].clone();
        let body = json!({"game": 1, "ply": ply, "move": chosen}).to_string();
        self.moves.push(chosen);
        let (route, sent) = (format!("{}/move", self.route), Instant::now());
        self.requests.call("POST", &route, &self.tokens[ply % 2], &body).await;
        self.view = self.events[1 - ply % 2].pushed(&self.moves).await;
        let latency = sent.elapsed();
        self.events[ply % 2].pushed(&self.moves).await;
        latency
    }

    async fn play_phase(mut self, plies: usize, pace: Duration) -> (Self, Vec<Duration>) {
        let first = Instant::now() + pace.mul_f64(self.number as f64 / TABLES as f64);
        let mut latencies = Vec::new();
        for ply in 0..plies {
            tokio::time::sleep_until((first + pace * ply as u32).into()).await;
            latencies.push(self.play().await);
        }
        (self, latencies)
    }
}

async fn measure(data: &Path) {
    let server = Server::start(data);
    println!("Server memory with no table: {}", server.peak_memory());
    let opening: JoinSet<_> = (0..TABLES).map(|number| Table::open(server.port, number)).collect();
    let mut tables = opening.join_all().await;

    for (name, plies, pace) in PHASES {
        let started = Instant::now();
        let playing: JoinSet<_> = tables.into_iter().map(|it| it.play_phase(plies, pace)).collect();
        let latencies: Vec<Vec<Duration>>;
        (tables, latencies) = playing.join_all().await.into_iter().unzip();
        let mut latencies = latencies.concat();
        let rate = latencies.len() as f64 / started.elapsed().as_secs_f64();
        latencies.sort_unstable();
        let [median, slow, worst] =
            [50, 99, 100].map(|at| latencies[(latencies.len() - 1) * at / 100]);
        println!(
            "{name}: {rate:.0} moves a second; to the opponent in {median:.1?} (median), \
             {slow:.1?} (99%), {worst:.1?} (worst)"
        );
    }
    println!("Peak server memory with {TABLES} tables: {}", server.peak_memory());

    drop(server);
    let restarting = Instant::now();
    let server = Server::start(data);
    let restart = restarting.elapsed();
    let mut reader = Connection::open(server.port).await;
    for table in &tables {
        let stored = reader.call("GET", &table.route, &table.tokens[0], "").await;
        assert_eq!((&stored["moves"], &stored["you"]), (&json!(table.moves), &json!("x")));
    }
    let moves: usize = tables.iter().map(|table| table.moves.len()).sum();
    println!("Killed and restarted in {restart:.1?}: all {moves} moves are there");
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    // The system's temporary folder may be in memory, where writing to disk would cost nothing.
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    tokio::time::timeout(PATIENCE, measure(data.path())).await.expect("the games to end");
}
