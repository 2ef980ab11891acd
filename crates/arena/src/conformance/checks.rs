//! The checks, each with the cure for failing it.

use std::time::{Duration, Instant};

use ponghauki_formats::GameResult;
use ponghauki_protocol::ugi::{Dialect, Go, Query, Request};
use ponghauki_rules::{Game, Side, excerpt};
use serde::Serialize;

use super::candidate::{Candidate, Flaw, Grade, in_context, line_of};
use super::samples;
use crate::control::Clocks;
use crate::failure::{Failure, Offence};
use crate::{ArenaError, Control, TimeControl};

/// A slow program is asked fewer questions, so that no check takes much longer than this.
const CHECK_TIME: Duration = Duration::from_secs(5);
const QUICK_MOVE: Duration = Duration::from_millis(15);

const LEGAL_MOVES: &str = "set up the position afresh for each `position` line, play all its \
                           `moves`, and name a legal move of the side to move, like `bestmove a3b2`";

const STAY_RUNNING: &str = "run it by hand to see why it exits; it must go on reading lines";

/// One check and its result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Check {
    /// One word for what was checked.
    pub name: &'static str,
    /// How it went.
    pub grade: Grade,
    /// What was seen.
    pub detail: String,
    /// What to change, unless it passed.
    pub fix: Option<&'static str>,
}

impl Check {
    /// The names of all checks, in their order.
    pub fn names() -> impl Iterator<Item = &'static str> {
        CHECKS.iter().map(|check| check.name)
    }
}

pub(super) struct Step {
    pub name: &'static str,
    pub run: fn(&mut Candidate) -> Result<String, Flaw>,
    /// The grade and the cure if the program crashes, hangs or is late in this step.
    grade: Grade,
    fix: &'static str,
}

pub(super) const CHECKS: &[Step] = &[
    Step {
        name: "start",
        run: start,
        grade: Grade::Fail,
        fix: "answer `ugi` with `ugiok` and `isready` with `readyok`, and flush after every line",
    },
    Step {
        name: "moves",
        run: |it| moves(it, samples::stages(it.variant)),
        grade: Grade::Fail,
        fix: "read `position startpos moves ...`, and answer `go` with `bestmove` and a flush",
    },
    Step {
        name: "positions",
        run: |it| moves(it, samples::set_ups(it.variant)),
        grade: Grade::Fail,
        fix: "read `position fen POINTS SIDE PLIES`, where POINTS has a letter for each point",
    },
    Step {
        name: "limits",
        run: limits,
        grade: Grade::Fail,
        fix: "answer every form of `go`, and within `movetime` or your own clock, in milliseconds",
    },
    Step {
        name: "queries",
        run: queries,
        grade: Grade::Fail,
        fix: "read every position, even a finished one, and answer `query`",
    },
    Step {
        name: "stop",
        run: stop,
        grade: Grade::Warn,
        fix: "answer `go infinite` with `bestmove` once `stop` has come",
    },
    Step {
        name: "unknown",
        run: unknown,
        grade: Grade::Warn,
        fix: "ignore blank lines, and commands and options that you do not know",
    },
    Step { name: "quit", run: quit, grade: Grade::Warn, fix: "exit on `quit`" },
    Step {
        name: "end-of-input",
        run: end_of_input,
        grade: Grade::Warn,
        fix: "exit when standard input ends",
    },
];

impl Step {
    /// `None` if the work was cancelled.
    pub fn grade(&self, result: Result<String, Flaw>) -> Result<Option<Check>, ArenaError> {
        let (grade, detail, fix) = match result {
            Ok(detail) => (Grade::Pass, detail, None),
            Err(Flaw::Found(grade, detail, fix)) => (grade, detail, Some(fix)),
            Err(Flaw::Failure(Failure::Forfeit(it))) => match it.offence {
                Offence::IllegalMove => (Grade::Fail, it.detail, Some(LEGAL_MOVES)),
                Offence::Crash if self.name == CHECKS[0].name => {
                    (Grade::Fail, it.detail, it.fix.or(Some(STAY_RUNNING)))
                }
                _ => (self.grade, it.detail, it.fix.or(Some(self.fix))),
            },
            Err(Flaw::Failure(Failure::Stopped)) => return Ok(None),
            Err(Flaw::Failure(Failure::Fatal(error))) => return Err(*error),
        };
        Ok(Some(Check { name: self.name, grade, detail, fix }))
    }
}

fn start(candidate: &mut Candidate) -> Result<String, Flaw> {
    let (bot, variant) = (&candidate.bot, candidate.variant);
    let warning = |detail: &str, fix| Err(Flaw::Found(Grade::Warn, detail.to_owned(), fix));
    match &bot.greeting.name {
        _ if !bot.objections.is_empty() => warning(
            &format!("it {}", bot.objections.join(", and it ")),
            "correct the options in the tournament file, or the bot's `option` lines",
        ),
        _ if bot.must_guess(variant) => warning(
            &format!("it cannot be told the rules of {}, so it must know them", variant.name()),
            "offer `option name LegalMoves type check`, and choose among the `searchmoves` of \
             each `go`; or offer `option name Rules type string`, and read its JSON",
        ),
        _ if !bot.greeting.is_tidy => {
            warning("there is more than `ugiok` on its line", "remove the rest, spaces included")
        }
        None => warning("it gives no name", "send `id name NAME` before `ugiok`"),
        Some(name) => Ok(format!("{} answers {} and isready", excerpt(name), bot.dialect.name())),
    }
}

fn moves(candidate: &mut Candidate, mut games: Vec<Game>) -> Result<String, Flaw> {
    let mut go = Go::default();
    go.move_time = Some(QUICK_MOVE);
    let (patience, mut asked) = (candidate.control.timeout, 0);
    // The shortest game that shows a fault is the easiest to follow.
    games.sort_by_key(|game| game.played().len());
    games.dedup_by(|a, b| a.positions() == b.positions());
    for game in for_a_while(games.iter().filter(|game| game.outcome().is_none())) {
        candidate.ask_move(game, &go, (patience, Offence::Hang))?;
        asked += 1;
    }
    Ok(format!("it gave one legal move in each of {asked} positions"))
}

fn limits(candidate: &mut Candidate) -> Result<String, Flaw> {
    let (game, time) = (Game::new(candidate.variant), Duration::from_millis);
    if game.outcome().is_some() {
        return Ok("the start leaves no move to make".to_owned());
    }
    let none =
        Control { clock: None, move_time: None, depth: None, nodes: None, ..candidate.control };
    let clock = Some(TimeControl { base: time(1000), increment: time(10), moves: None });
    for control in [
        Control { move_time: Some(time(200)), ..none },
        Control { clock, ..none },
        Control { depth: Some(2), ..none },
        Control { nodes: Some(1000), ..none },
    ] {
        let mut clocks = Clocks::shared(control);
        let side = game.position().turn();
        // The margin covers one late move, but not a habit.
        for _ in 0..if control.move_time.is_some() { 3 } else { 1 } {
            let time = candidate.ask_move(&game, &clocks.go(side), clocks.allowance(side))?;
            clocks.charge(side, time);
        }
    }
    Ok("it moves in time under movetime, a clock, depth and nodes".to_owned())
}

fn queries(candidate: &mut Candidate) -> Result<String, Flaw> {
    let (variant, mut asked) = (candidate.variant, 0);
    if candidate.bot.dialect == Dialect::Uci {
        return Ok("UCI has no queries".to_owned());
    }
    if candidate.bot.wants_legal_moves {
        return Ok("it is sent the legal moves, so it need not know the rules".to_owned());
    }
    for game in for_a_while(samples::stages(variant).iter().chain(&samples::set_ups(variant))) {
        let result = game.outcome().map_or("none", |end| GameResult::of_winner(end.winner).name());
        let truths = [
            (
                Query::P1Turn,
                (game.position().turn() == Side::X).to_string(),
                "answer true when x is to move, whoever began",
            ),
            (
                Query::GameOver,
                game.outcome().is_some().to_string(),
                "end the game on a line, a goal, captures, a block, the ply limit and repetition, \
                 as the rules have them",
            ),
            (
                Query::Result,
                result.to_owned(),
                "answer p1win if x has won, p2win if o has, draw or none; a block beats the ply limit",
            ),
        ];
        let shown = line_of(game);
        candidate.bot.show(game);
        for (query, truth, fix) in truths {
            let Some(answer) = candidate.ask(query).map_err(|why| in_context(why, &shown))? else {
                let fix =
                    "answer with `response`; tournaments here never ask, but other runners do";
                let detail = format!("it ignores `query {}`", query.name());
                return Err(Flaw::Found(Grade::Warn, detail, fix));
            };
            if answer != truth {
                let status = game.outcome().map_or(String::new(), |end| format!(" ({end})"));
                let (query, answer) = (query.name(), excerpt(&answer));
                let detail = format!("after `{shown}`, {query} is {truth}{status}, not {answer}");
                return Err(Flaw::Found(Grade::Fail, detail, fix));
            }
        }
        asked += 1;
    }
    Ok(format!("it knows the turn, the end and the result in {asked} positions"))
}

fn stop(candidate: &mut Candidate) -> Result<String, Flaw> {
    let mut game = Game::new(candidate.variant);
    if game.outcome().is_some() {
        return Ok("the start leaves no move to make".to_owned());
    }
    let mut go = Go::default();
    go.infinite = true;
    candidate.bot.show(&game);
    candidate.bot.send(candidate.bot.go_request(&game, go));
    candidate.bot.send(Request::Stop);
    let patience = candidate.optional_timeout();
    candidate.bot.receive_move(&mut game, (patience, Offence::Hang))?;
    Ok("it ends `go infinite` with a move".to_owned())
}

fn unknown(candidate: &mut Candidate) -> Result<String, Flaw> {
    for line in ["", "no-such-command 1", "setoption name No Such Option value 1", "stop"] {
        candidate.bot.channel.send(line);
        let patience = candidate.control.timeout;
        candidate.bot.synchronize(patience, |_| {}).map_err(|why| in_context(why, line))?;
    }
    Ok("it survives lines that it does not know".to_owned())
}

fn quit(candidate: &mut Candidate) -> Result<String, Flaw> {
    candidate.bot.send(Request::Quit);
    candidate.exit("on `quit`")
}

fn end_of_input(candidate: &mut Candidate) -> Result<String, Flaw> {
    candidate.bot.channel.close_input();
    candidate.exit("when its input ends")
}

fn for_a_while<T>(all: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let started = Instant::now();
    all.take_while(move |_| started.elapsed() < CHECK_TIME)
}
