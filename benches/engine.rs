//! Move generation, solving, searching, and a move's round trip through real pipes.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};
use ponghauki_formats::variant;
use ponghauki_rules::{Game, Position, Variant};
use ponghauki_solver::{Limits, PositionIndex, Score, Search, Table, Value};

const REQUEST: &str = "position startpos moves a3b2 a1a3 b2a1 c1b2 c3c1 b2c3 c1b2 c3c1\n\
                       go p1time 1000 p2time 1000 p1inc 10 p2inc 10\n";

fn rules(name: &str) -> Variant {
    let board = format!("{}/tests/data/boards/{name}.json", env!("CARGO_MANIFEST_DIR"));
    Variant::built_in(name).unwrap_or_else(|| variant::read(board.as_ref()).unwrap())
}

/// Makes every move, where `Variant::perft` would merge positions and count the last ply in bulk.
fn leaves(variant: &Variant, position: Position, depth: u32) -> u64 {
    let below = |next| leaves(variant, black_box(position.after(next)), depth - 1);
    if depth == 0 { 1 } else { variant.moves(position).map(below).sum() }
}

fn move_generation(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("moves");
    for (name, depth) in [("classic", 30), ("three-mens-morris", 6), ("grid-7x7-20", 5)] {
        let variant = rules(name);
        let moves = (1..=depth).map(|plies| variant.perft(variant.start(), plies).unwrap()).sum();
        let expected = variant.perft(variant.start(), depth).unwrap();
        group.throughput(Throughput::Elements(moves)).bench_function(name, |bencher| {
            bencher.iter(|| assert_eq!(leaves(&variant, variant.start(), depth), expected));
        });
    }
}

fn solving(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    for (name, won) in
        [("classic", 8), ("achi", 628), ("wheel-20-10", 4_460_300), ("grid-4x5-9", 6_096_412)]
    {
        let variant = rules(name);
        group.sample_size(20).bench_function(name, |bencher| {
            bencher.iter(|| assert_eq!(Table::solve(&variant).unwrap().counts().win, won));
        });
    }
}

fn looking_up(criterion: &mut Criterion) {
    let table = Table::solve(&Variant::classic()).unwrap();
    let positions: Vec<_> = PositionIndex::new(table.variant()).unwrap().positions().collect();
    let is_draw = |&&position: &&Position| table.value(black_box(position)).unwrap() == Value::Draw;
    let mut group = criterion.benchmark_group("look-up");
    group.throughput(Throughput::Elements(60)).bench_function("classic", |bencher| {
        bencher.iter(|| assert_eq!(positions.iter().filter(is_draw).count(), 48));
    });
}

fn searching(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search-14");
    for (name, won) in [("classic", false), ("achi", true), ("grid-7x7-20", false)] {
        let (game, mut search) = (Game::new(&rules(name)), Search::default());
        group.sample_size(10).bench_function(name, |bencher| {
            bencher.iter(|| {
                let report = search.run(&game, &Limits::to_depth(14), &mut ()).unwrap();
                assert_eq!(matches!(report.score(), Score::Exact(Value::Win(_))), won);
            });
        });
    }
}

/// A process that gets [`REQUEST`] and answers with lines, the last of which has a known start.
struct Peer {
    child: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    last_line: &'static str,
    line: String,
}

impl Peer {
    fn start(program: &str, last_line: &'static str) -> Self {
        let mut child =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (requests, answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        Self { child, requests, answers, last_line, line: String::new() }
    }

    fn round_trip(&mut self) {
        self.requests.write_all(REQUEST.as_bytes()).unwrap();
        self.line.clear();
        while !self.line.starts_with(self.last_line) {
            self.line.clear();
            assert!(self.answers.read_line(&mut self.line).unwrap() > 0, "the process has ended");
        }
    }

    fn time_round_trips(&mut self) -> Duration {
        let started = Instant::now();
        (0..500).for_each(|_| self.round_trip());
        started.elapsed()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn round_trip(criterion: &mut Criterion) {
    let mut engine = Peer::start(env!("CARGO_BIN_EXE_ponghauki"), "bestmove ");
    let mut cat = Peer::start("cat", "go ");
    let mut group = criterion.benchmark_group("round-trip");
    group.bench_function("cat", |bencher| bencher.iter(|| cat.round_trip()));
    group.bench_function("engine", |bencher| bencher.iter(|| engine.round_trip()));

    // Waking a process costs more than either one's work, and drifts. Taking turns cancels that.
    let ratio = |_| engine.time_round_trips().div_duration_f64(cat.time_round_trips());
    let mut ratios: Vec<f64> = (0..101).map(ratio).collect();
    ratios.sort_by(f64::total_cmp);
    println!(
        "round-trip/engine ÷ cat: {:.2} (median of 101 turns; the target is 1.5 at most)",
        ratios[50]
    );
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for benchmark in [move_generation, solving, looking_up, searching, round_trip] {
        benchmark(&mut criterion);
    }
    criterion.final_summary();
}
