//! The CECP adapter: keeps the protocol's modes, and turns commands into calls of the engine.

use std::fmt::Display;
use std::io::{self, Write};

use ponghauki_formats::text::printable;
use ponghauki_rules::{Move, Point, Side, Variant};
use ponghauki_solver::Observer;

use super::clock::TimeControl;
use super::command::Command;
use super::observer::{SearchObserver, Task};
use super::{Board, BoardError, VARIANT};
use crate::Engine;
use crate::input::{Event, Input};
use crate::listener::Listener;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// The engine only follows the moves.
    Force,
    Playing(Side),
    /// `due` says that the position has yet to be analysed to the end.
    Analysis {
        due: bool,
    },
}

pub(super) struct Session<'a> {
    pub engine: Engine,
    pub input: Input,
    pub out: &'a mut dyn Write,
    pub mode: Mode,
    /// The rules that the engine was started with.
    configured: Variant,
    board: Result<Board, BoardError>,
    /// The GUI shows a position or a variant that was refused, so no move is legal.
    out_of_sync: bool,
    time: TimeControl,
    post: bool,
    pub black_out: bool,
    /// The stone that a person has picked up, and the victims that it has stepped on.
    pub lifted: Vec<Point>,
}

pub(crate) fn serve(engine: Engine, input: Input, out: &mut dyn Write) -> io::Result<()> {
    let configured = engine.game().variant().clone();
    let mut session = Session {
        mode: Mode::Playing(!configured.start().turn()),
        board: Board::new(&configured),
        out_of_sync: false,
        time: TimeControl::default(),
        post: false,
        black_out: true,
        lifted: Vec::new(),
        engine,
        input,
        out,
        configured,
    };
    loop {
        match session.input.wait() {
            Event::Line(line) => match Command::parse(&line) {
                Ok(Command::Quit) => return Ok(()),
                Ok(command) => session.execute(command, &line)?,
                Err(kind) => session.refuse(kind, &line)?,
            },
            Event::Unreadable(why) => session.refuse("unreadable line", &why)?,
            Event::End => return Ok(()),
        }
        if session.mode == (Mode::Analysis { due: true }) {
            session.analyse()?;
        }
        session.send_notices()?;
        session.out.flush()?;
    }
}

impl Session<'_> {
    fn execute(&mut self, command: Command, line: &str) -> io::Result<()> {
        let (turn, plies) = (self.turn(), self.engine.game().played().len());
        match command {
            Command::Protover => self.send_features()?,
            Command::New => {
                self.begin(&self.configured.clone());
                self.time.new_game();
            }
            Command::Variant(name) => self.choose_variant(name, line)?,
            Command::SetBoard(fen) => self.set_board(fen)?,
            Command::Force | Command::Result | Command::Exit => self.mode = Mode::Force,
            Command::Go => {
                self.mode = Mode::Playing(turn);
                self.advance()?;
            }
            Command::PlayOther => self.mode = Mode::Playing(!turn),
            Command::Move(text) => self.take_move(text)?,
            Command::Undo(count) if count > plies => self.refuse("command not legal now", line)?,
            Command::Undo(count) => {
                (0..count).for_each(|_| _ = self.engine.undo());
                self.note_new_position();
            }
            Command::Draw => self.consider_draw()?,
            Command::Level { moves, base, increment } => {
                self.time.set_level(moves, base, increment, plies);
            }
            Command::MoveTime(time) => self.time.set_move_time(time),
            Command::Depth(depth) => self.time.depth = Some(depth),
            Command::Time(remaining) => self.time.remaining = Some(remaining),
            Command::Ping(number) => {
                // The GUI waits for the answer before it starts a clock.
                self.until_interrupted(Engine::prepare_briefly)?;
                self.send_notices()?;
                self.say(format_args!("pong {number}"))?;
            }
            Command::Post(post) => self.post = post,
            Command::Analyze => self.mode = Mode::Analysis { due: true },
            Command::Hint => self.hint()?,
            Command::Book => self.list_values()?,
            Command::Lift(square) => self.highlight(square)?,
            Command::Option { name, value } => self.set_option(name, value)?,
            Command::MoveNow | Command::Status | Command::Quit | Command::Ignored => {}
        }
        Ok(())
    }

    pub fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.out, "{}", printable(&line.to_string()))
    }

    fn refuse(&mut self, kind: &str, line: &str) -> io::Result<()> {
        self.say(format_args!("Error ({kind}): {}", shortened(line)))
    }

    pub fn tell_user_error(&mut self, why: impl Display) -> io::Result<()> {
        self.say(format_args!("tellusererror {why}"))
    }

    fn send_notices(&mut self) -> io::Result<()> {
        let notices = self.engine.take_notices();
        notices.iter().try_for_each(|notice| self.say(format_args!("telluser {notice}")))
    }

    /// Does `work` that `?` and `quit` cut short.
    pub fn until_interrupted<T>(
        &mut self,
        work: impl FnOnce(&mut Engine, &mut dyn Observer) -> T,
    ) -> io::Result<T> {
        let interrupts =
            |line: &str| matches!(Command::parse(line), Ok(Command::MoveNow | Command::Quit));
        Listener::new(&mut self.input, self.out)
            .run_until(interrupts, |observer| work(&mut self.engine, observer))
    }

    pub fn turn(&self) -> Side {
        self.engine.game().position().turn()
    }

    /// The board, while the GUI and the engine have the same game.
    pub fn board(&self) -> Option<Board> {
        self.board.as_ref().ok().filter(|_| !self.out_of_sync).cloned()
    }

    /// Starts a game, in which the engine has Black unless it is analysing.
    fn begin(&mut self, variant: &Variant) {
        self.engine.set_variant(variant);
        (self.board, self.out_of_sync) = (Board::new(variant), false);
        self.mode = match self.mode {
            Mode::Analysis { .. } => Mode::Analysis { due: true },
            _ => Mode::Playing(!self.turn()),
        };
    }

    fn choose_variant(&mut self, name: &str, line: &str) -> io::Result<()> {
        let configured = name.eq_ignore_ascii_case(VARIANT).then(|| self.configured.clone());
        let Some(variant) = configured.or_else(|| Variant::built_in(name)) else {
            self.out_of_sync = true;
            return self.refuse("unsupported variant", line);
        };
        let forced = self.mode == Mode::Force;
        self.begin(&variant);
        if forced {
            self.mode = Mode::Force;
        }
        match self.board.clone() {
            Ok(board) => self.say(board.setup(self.black_out)),
            Err(why) => self.tell_user_error(why),
        }
    }

    fn set_board(&mut self, fen: &str) -> io::Result<()> {
        let board = self.board.as_ref().map_err(BoardError::to_string);
        let position = board.and_then(|board| board.read_position(fen));
        self.out_of_sync = position.is_err();
        self.note_new_position();
        match position {
            Ok(position) => self.engine.game_mut().restart(position),
            Err(why) => self.tell_user_error(format_args!("Illegal position: {why}"))?,
        }
        Ok(())
    }

    fn note_new_position(&mut self) {
        self.lifted.clear();
        if let Mode::Analysis { due } = &mut self.mode {
            *due = true;
        }
    }

    fn take_move(&mut self, text: &str) -> io::Result<()> {
        let board = self.board().ok_or_else(|| "no legal position is set up".to_owned());
        match board.and_then(|board| board.play(self.engine.game_mut(), text)) {
            Ok(()) => self.advance(),
            Err(why) => self.say(format_args!("Illegal move ({why}): {}", shortened(text))),
        }
    }

    /// Moves if it is the engine's turn, and claims the result if the game is over.
    fn advance(&mut self) -> io::Result<()> {
        let Some(board) = self.board() else {
            let why = self.board.as_ref().err().map(BoardError::to_string);
            return self
                .tell_user_error(why.as_deref().unwrap_or("Illegal position: set up another"));
        };
        if self.mode == Mode::Playing(self.turn())
            && let Some(chosen) = self.think(&board)?
        {
            self.engine.game_mut().play(chosen).map_err(io::Error::other)?;
            board
                .announcement(chosen)
                .iter()
                .try_for_each(|leg| self.say(format_args!("move {leg}")))?;
        }
        self.note_new_position();
        match (self.engine.game().outcome(), self.mode) {
            // A claim would throw the GUI out of analysis.
            (None, _) | (_, Mode::Analysis { .. }) => Ok(()),
            (Some(outcome), _) => self.say(board.claim(outcome)),
        }
    }

    fn think(&mut self, board: &Board) -> io::Result<Option<Move>> {
        let limits = self.time.limits(self.engine.game().played().len(), self.engine.overhead());
        let listener = Listener::new(&mut self.input, self.out);
        let mut observer = SearchObserver::new(listener, board, Task::Move { post: self.post });
        let choice = self.engine.think(&limits, &mut observer);
        let abandoned = observer.finish()?;
        let Some(choice) = choice.filter(|_| !abandoned) else { return Ok(None) };
        if self.post {
            self.post_table_lines(board, &limits, &choice)?;
        }
        Ok(Some(choice.chosen))
    }
}

/// As much of a faulty line as is worth sending back.
fn shortened(line: &str) -> &str {
    &line[..line.floor_char_boundary(80)]
}
