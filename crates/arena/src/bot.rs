//! The runner's side of UGI: a running program, and asking it for moves.

use std::fmt::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use ponghauki_formats::record::{MoveInfo, MoveScore};
use ponghauki_protocol::ugi::{Dialect, Go, Info, InfoScore, Reply, Request};
use ponghauki_rules::{Game, Move, Variant, excerpt};

use crate::channel::{Channel, ReadError};
use crate::failure::{Failure, Forfeit, Offence};
use crate::greeting::Greeting;
use crate::program::Learned;
use crate::seed::scramble;

/// How long a bot gets to exit after `quit`.
const QUIT_TIMEOUT: Duration = Duration::from_millis(500);

const REPLY_FORM: &str = "give each reply a line of its own that begins with its word, \
                          in lower case, and ends with a line break";

/// A running program. Dropping it kills it.
pub(crate) struct Bot {
    pub channel: Channel,
    pub greeting: Greeting,
    pub dialect: Dialect,
    pub wants_legal_moves: bool,
    /// What is wrong with its options, as words that follow its name.
    pub objections: Vec<String>,
    /// The moves of the game last shown, and their text, which the next turn only extends.
    shown: (Vec<Move>, String),
    /// The line that came nearest to the awaited reply, and whether it holds the reply's word.
    misread: Option<(String, bool)>,
    learned: Arc<Learned>,
}

impl Bot {
    pub fn new(channel: Channel, learned: Arc<Learned>) -> Self {
        Self {
            learned,
            channel,
            greeting: Greeting::default(),
            dialect: Dialect::Ugi,
            wants_legal_moves: false,
            objections: Vec::new(),
            shown: Default::default(),
            misread: None,
        }
    }

    /// Whether it has no way to learn the rules, although they are not those that every bot knows.
    pub fn must_guess(&self, rules: &Variant) -> bool {
        !self.wants_legal_moves
            && self.greeting.rules_option(rules).is_none()
            && !rules.plays_like(&Variant::classic())
    }

    pub fn send(&mut self, request: Request) {
        self.channel.send(request.spelled(self.dialect));
    }

    /// Sends `isready`, and shows `on_reply` every reply that comes before `readyok`.
    pub fn synchronize(
        &mut self,
        patience: Duration,
        mut on_reply: impl FnMut(Reply),
    ) -> Result<(), Failure> {
        self.send(Request::IsReady);
        self.expect("readyok", (patience, Offence::Hang), |reply, _| {
            let is_ready = reply == Reply::ReadyOk;
            on_reply(reply);
            is_ready.then_some(())
        })
    }

    pub fn new_game(&mut self, patience: Duration) -> Result<(), Failure> {
        self.send(Request::NewGame(self.dialect));
        self.synchronize(patience, |_| {})
    }

    /// Asks for a move and plays it. No answer within `allowed` is the offence `late`.
    pub fn play(
        &mut self,
        game: &mut Game,
        go: Go,
        (allowed, late): (Duration, Offence),
    ) -> Result<MoveInfo, Failure> {
        self.show(game);
        self.send(self.go_request(game, go));
        let answer = self.receive_move(game, (allowed, late))?;
        let elapsed = self.channel.waited();
        if late == Offence::Time && elapsed > allowed {
            game.undo();
            let [took, had] = [elapsed, allowed].map(|time| time.as_secs_f64() * 1e3);
            return Err(Failure::forfeit(late, format!("it took {took:.1} ms, and had {had:.1}")));
        }
        Ok(answer)
    }

    /// Sends the `position` line of a game.
    pub fn show(&mut self, game: &Game) {
        let (moves, text) = &mut self.shown;
        if !game.played().starts_with(moves) {
            moves.clear();
            text.clear();
        }
        for &played in &game.played()[moves.len()..] {
            let gap = if text.is_empty() { "" } else { " " };
            write!(text, "{gap}{}", game.variant().move_text(played)).ok();
            moves.push(played);
        }
        self.channel.skip_unread();
        self.channel.send(position_line(game, text));
    }

    /// The request to move in `game`, with the legal moves if it wants them. Their order depends on
    /// the seed and the position alone: the rules' own can give the answer away, and a new one on
    /// each turn would make every bot look as if it used chance.
    pub fn go_request(&self, game: &Game, mut go: Go) -> Request<'static> {
        if self.wants_legal_moves {
            go.search_moves =
                game.moves().map(|it| game.variant().move_text(it).to_string()).collect();
            let key = scramble(scramble(self.channel.context.seed) ^ game.position().hash_key());
            go.search_moves
                .sort_by_cached_key(|it| scramble(key ^ u64::from(crc32fast::hash(it.as_bytes()))));
        }
        Request::Go(go)
    }

    /// Waits for `bestmove`, and plays it.
    pub fn receive_move(
        &mut self,
        game: &mut Game,
        allowance: (Duration, Offence),
    ) -> Result<MoveInfo, Failure> {
        let (mut answer, dialect, variant) = (MoveInfo::default(), self.dialect, game.variant());
        let chosen = self.expect("bestmove", allowance, |reply, line| match reply {
            Reply::BestMove(Some(text)) => {
                Some(variant.parse_move(text).map_err(|it| it.to_string()))
            }
            Reply::BestMove(None) => Some(Err(format!("{} names no move", excerpt(line.trim())))),
            Reply::Info(info) => {
                note(&mut answer, &info, dialect);
                None
            }
            _ => None,
        })?;
        let played = chosen.and_then(|chosen| {
            game.resolve(&chosen).and_then(|it| game.play(it)).map_err(|it| it.to_string())
        });
        answer.time = Some(self.channel.waited());
        played.map(|_| answer).map_err(|why| {
            let position = game.variant().position_text(game.position());
            Failure::forfeit(Offence::IllegalMove, format!("in {position}, {why}"))
        })
    }

    fn expect<T>(
        &mut self,
        awaited: &str,
        allowance: (Duration, Offence),
        wanted: impl FnMut(Reply, &str) -> Option<T>,
    ) -> Result<T, Failure> {
        self.misread = None;
        let heard = self.listen(awaited, allowance.0, wanted);
        heard.map_err(|why| self.explain(why, awaited, allowance))
    }

    /// Reads replies until `wanted` makes something of one, which begins with `awaited`.
    pub fn listen<T>(
        &mut self,
        awaited: &str,
        patience: Duration,
        mut wanted: impl FnMut(Reply, &str) -> Option<T>,
    ) -> Result<T, ReadError> {
        let (misread, learned) = (&mut self.misread, &self.learned);
        self.channel.wait_for(patience, |line| {
            let reply = Reply::parse(line);
            if let Some(Reply::Note(text)) = reply
                && text.contains("searching")
                && text.contains("table")
            {
                learned.notice.get_or_init(|| text[..text.floor_char_boundary(300)].to_owned());
            }
            let is_chatter = reply.is_none();
            let found = reply.and_then(|reply| wanted(reply, line));
            if found.is_none() {
                let is_near = mentions(line, awaited);
                if is_near || (is_chatter && !matches!(misread, Some((_, true)))) {
                    *misread = Some((excerpt(line), is_near));
                }
            }
            found
        })
    }

    pub fn explain(&self, why: ReadError, awaited: &str, allowed: (Duration, Offence)) -> Failure {
        let (patience, late) = allowed;
        let how = match why {
            ReadError::Late => format!("no {awaited} within {} ms", patience.as_millis()),
            ReadError::Gone(how) => {
                let crash = Forfeit::new(Offence::Crash, format!("no {awaited}: {how}"));
                return Failure::Forfeit(Forfeit { stderr: self.channel.errors(), ..crash });
            }
            ReadError::OverCap(breach) => return Failure::Forfeit(breach),
            ReadError::Stopped => return Failure::Stopped,
        };
        let unfinished = self.channel.unfinished_line();
        let (seen, is_near) = match &self.misread {
            _ if mentions(&unfinished, awaited) => {
                (format!("; it wrote {} with no line break", excerpt(&unfinished)), true)
            }
            Some((line, true)) => {
                (format!("; it wrote {line}, but the line must begin with `{awaited}`"), true)
            }
            Some((line, false)) => (format!("; its last line was {line}"), false),
            None => (String::new(), false),
        };
        let fix = is_near.then_some(REPLY_FORM);
        Failure::Forfeit(Forfeit { fix, ..Forfeit::new(late, how + &seen) })
    }

    /// Whether it exits within `patience`.
    pub fn exits(&mut self, patience: Duration) -> Result<bool, Failure> {
        match self.channel.wait_for(patience, |_| None::<()>) {
            Err(ReadError::Stopped) => Err(Failure::Stopped),
            read => Ok(matches!(read, Err(ReadError::Gone(_) | ReadError::OverCap(_)))),
        }
    }

    /// Lets it exit by itself, and kills what is left.
    pub fn dismiss(mut self) {
        self.send(Request::Quit);
        self.channel.close_input();
        self.exits(QUIT_TIMEOUT).ok();
    }
}

/// Takes in an `info` line, unless that is about a second-best move.
fn note(answer: &mut MoveInfo, info: &Info, dialect: Dialect) {
    let score = info.score.and_then(|score| match score {
        InfoScore::Centipawns(points) => Some(MoveScore::Estimate(points)),
        // UCI counts the mover's own moves, and a win ends on one of them.
        InfoScore::Mate(moves) if dialect == Dialect::Uci => {
            Some(MoveScore::Mate(moves.saturating_mul(2) - i64::from(moves > 0)))
        }
        InfoScore::Mate(plies) => Some(MoveScore::Mate(plies)),
        _ => None,
    });
    if info.multipv.is_none_or(|rank| rank <= 1) {
        (answer.score, answer.depth) = (score.or(answer.score), info.depth.or(answer.depth));
    }
}

fn mentions(line: &str, word: &str) -> bool {
    line.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}

/// The request that sets up a game whose moves are `moves`.
pub(crate) fn position_line<'a>(game: &'a Game, moves: &'a str) -> impl fmt::Display + 'a {
    fmt::from_fn(move |f| {
        let (variant, first) = (game.variant(), game.positions()[0]);
        let fen = (first != variant.start()).then(|| variant.position_text(first).to_string());
        write!(f, "{}", Request::Position { fen: fen.as_deref(), moves })
    })
}
