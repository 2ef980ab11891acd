//! Games by mouse in a real XBoard.

use ponghauki_formats::variant;
use ponghauki_rules::{Edit, Game, Move, Point, Side, Variant};
use ponghauki_solver::{Judge, Table};

use super::desktop::{Desktop, Running, eventually};
use super::notation;
use super::real::check_records;
use crate::support::BINARY;

/// A person at the board of `ponghauki xboard`.
struct Person {
    _xboard: Running,
    desktop: Desktop,
    game: Game,
    /// The lines of the log that have been looked at.
    heard: usize,
    /// The screen's place of the board's lower left corner, and a square's side.
    corner: [f64; 2],
    square: f64,
    margin: f64,
}

impl Person {
    /// The rules must have a board of three by three squares.
    fn sit_down(rules: &Variant, side: Side) -> Self {
        let (desktop, game) = (Desktop::new(), Game::new(rules));
        let name = "rules.json";
        std::fs::write(desktop.home.path().join(name), variant::to_file(rules)).unwrap();
        let mut launcher = desktop.command(BINARY);
        launcher.args(["xboard", "--variant", name, "--side", side.name(), "--seed", "1"]);
        let printed = launcher.args(["--print", "--json"]).output().unwrap().stdout;
        let printed: serde_json::Value = serde_json::from_slice(&printed).unwrap();
        let words: Vec<String> = serde_json::from_value(printed["command"].clone()).unwrap();
        let mut xboard = desktop.command(&words[0]);
        xboard.args(&words[1..]);
        let xboard = desktop.start(xboard, "");

        let size = words.iter().skip_while(|word| *word != "-size").nth(1).unwrap();
        let placing = game.variant().hand(game.position(), side) > 0;
        let margin = if placing { 2.0 } else { 0.0 };
        let square = size.parse::<f64>().unwrap() * 8.0 / (3.0 + 2.0 * margin);
        let mut person =
            Self { _xboard: xboard, desktop, game, heard: 0, corner: [0.0; 2], square, margin };
        person.hear("<pong ");
        person.corner = eventually("XBoard's window", || person.find_corner());
        person
    }

    /// The board fills the bottom of the window, once that has shrunk to fit it.
    fn find_corner(&self) -> Option<[f64; 2]> {
        let search = "search --onlyvisible --class xboard getwindowgeometry --shell";
        let geometry = self.desktop.xdotool(search)?;
        let value = |key| geometry.lines().find_map(|line| line.strip_prefix(key)?.parse().ok());
        let (x, y, height): (f64, f64, f64) = (value("X=")?, value("Y=")?, value("HEIGHT=")?);
        (60.0..160.0).contains(&(height - 3.0 * self.square)).then_some([x, y + height])
    }

    /// Waits for the next line of the log that begins with `prefix`, and returns the rest of it.
    #[track_caller]
    fn hear(&mut self, prefix: &str) -> String {
        eventually(prefix, || {
            let talk = self.desktop.talk();
            let found = talk.iter().skip(self.heard).position(|line| line.starts_with(prefix))?;
            self.heard += found + 1;
            Some(talk[self.heard - 1][prefix.len()..].to_owned())
        })
    }

    fn mouse(&self, [file, rank]: [f64; 2], action: &str) {
        let x = self.corner[0] + (self.margin + file + 0.5) * self.square;
        let y = self.corner[1] - (rank + 0.5) * self.square;
        self.desktop.xdotool(&format!("mousemove {x:.0} {y:.0} {action} 1")).unwrap();
    }

    fn at(&self, point: Point) -> [f64; 2] {
        self.game.variant().coordinates(point)
    }

    /// Picks the stone up, checks what is marked, tries a square that is no point, and moves.
    fn play(&mut self, chosen: Move) {
        if chosen.is_pass() {
            // Black's clock is on the right, above the message line and the board.
            self.mouse([2.0, 2.5 + 45.0 / self.square], "click");
            return self.await_sending(chosen);
        }
        let reserve = if self.game.position().turn() == Side::X { [4.0, 0.0] } else { [-2.0, 2.0] };
        self.mouse(chosen.from().map_or(reserve, |from| self.at(from)), "click");
        let starts_alike = |next: &Move| !next.is_pass() && next.from() == chosen.from();
        let targets = self.game.moves().filter(starts_alike).count();
        assert_eq!(self.hear("<highlight ").matches(['Y', 'C']).count(), targets);
        if chosen.from().is_some() {
            self.mouse([1.0, 2.0], "click");
        }
        let jumped = self.game.variant().capturing_jumps(chosen).into_iter().map(|jump| jump.over);
        for victim in jumped.chain(chosen.removed()) {
            self.mouse(self.at(victim), "click");
            assert_eq!(self.hear("<highlight ").matches(['Y', 'C']).count(), 1);
        }
        self.mouse(self.at(chosen.target().unwrap()), "click");
        self.await_sending(chosen);
    }

    fn drag(&mut self, chosen: Move) {
        self.mouse(self.at(chosen.from().unwrap()), "mousedown");
        self.hear("<highlight ");
        self.mouse(self.at(chosen.target().unwrap()), "mouseup");
        self.await_sending(chosen);
    }

    fn await_sending(&mut self, chosen: Move) {
        // The log has a second time stamp between the command and its move.
        let line = self.hear(">usermove ");
        let sent = line.rsplit(' ').next().unwrap();
        assert_eq!(notation::play(&mut self.game, sent), chosen, "{sent}");
    }

    fn await_answer(&mut self) {
        if self.game.outcome().is_none() {
            let mut answer = self.hear("<move ");
            if answer.ends_with(',') {
                answer += &self.hear("<move ");
            }
            notation::play(&mut self.game, &answer);
        }
    }

    /// Plays the worst moves to the end, and checks the game that XBoard saves.
    fn play_to_the_end(&mut self) {
        let (table, mut moves) = (Table::solve(self.game.variant()).unwrap(), Vec::new());
        while self.game.outcome().is_none() {
            Judge::new(&table).moves(&self.game, &mut moves).unwrap();
            self.play(moves.iter().min_by_key(|&&(_, value)| value).unwrap().0);
            self.await_answer();
        }
        let score = self.hear(">result ").split(' ').next().unwrap().to_owned();
        let is_saved = || self.desktop.read("games.pgn").trim_end().ends_with(&score);
        eventually("the saved game", || is_saved().then_some(()));
        check_records(&self.desktop, std::slice::from_ref(&self.game));
    }
}

#[test]
#[ignore = "needs xboard, xvfb and xdotool"]
fn a_person_drags_takes_a_move_back_and_finishes_a_game_by_mouse() {
    let mut person = Person::sit_down(&Variant::classic(), Side::X);
    person.drag(person.game.moves().last().unwrap());
    person.await_answer();
    person.desktop.xdotool("key ctrl+x").unwrap();
    person.hear(">remove");
    person.game = Game::new(&Variant::classic());
    person.play_to_the_end();
}

#[test]
#[ignore = "needs xboard, xvfb and xdotool"]
fn a_person_places_from_the_reserve_as_the_second_player() {
    let mut person = Person::sit_down(&Variant::built_in("do-guti").unwrap(), Side::O);
    person.await_answer();
    person.play_to_the_end();
}

#[test]
#[ignore = "needs xboard, xvfb and xdotool"]
fn a_person_captures_by_way_of_the_victim_and_passes_on_the_clock() {
    let edits =
        [Edit::Capture, Edit::parse("may-pass", "").unwrap(), Edit::Start("x.oxo x".into())];
    let rules = Edit::apply_all(&edits, &Variant::classic()).unwrap();
    let mut person = Person::sit_down(&rules, Side::X);
    person.play(person.game.moves().find(|next| !next.taken().is_empty()).unwrap());
    person.await_answer();
    person.play(Move::PASS);
    person.await_answer();
    person.play_to_the_end();
}

#[test]
#[ignore = "needs xboard, xvfb and xdotool"]
fn a_person_clicks_a_chain_and_a_removal() {
    let rules = r#"{"points": ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "c3"], "chains": "must",
        "straights": [["a1", "b1", "c1"], ["c1", "c2", "c3"], ["a3", "c3"], ["a2", "a3"], ["a2", "b2"], ["b2", "c1"]],
        "mills": [["a2", "a3"]], "jumping": {"x": "capture"}, "max_plies": 6,
        "start": {"x": ["a1", "a2"], "o": ["b1", "c2", "b2"]}}"#;
    let mut person = Person::sit_down(&variant::parse(rules, "mine").unwrap(), Side::X);
    person.play(person.game.read_move("a1c1c3").unwrap());
    person.await_answer();
    person.play(person.game.read_move("c3a3xc1").unwrap());
    person.play_to_the_end();
}
