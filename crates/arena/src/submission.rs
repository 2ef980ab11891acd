//! A folder of submissions: finding the program in each subfolder, and compiling it.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ponghauki_formats::{Fault, FileError, listed};

use crate::channel::{Channel, ReadError, telling_line};
use crate::command_line::CommandLine;
use crate::error::in_file;
use crate::failure::{Failure, Forfeit, Offence};
use crate::sandbox::holds_results;

const COMPILE_TIMEOUT: Duration = Duration::from_secs(60);
const MOST_MESSAGES: usize = 200;

/// A file that makes a folder a submission, the command that runs it, and the script that compiles
/// it into `/build`. The first that is there counts.
const CONVENTIONS: [(&str, &str, Option<&str>); 6] = [
    ("bot", "./bot", None),
    ("bot.py", "python3 bot.py", None),
    ("bot.js", "node bot.js", None),
    (
        "Bot.java",
        // Java's default heap and threads grow with the machine, and could pass a cap unused.
        "java -XX:+UseSerialGC -Xms16m -cp /build Bot",
        Some("javac -J-XX:+UseSerialGC -J-Xms16m -proc:none -encoding UTF-8 -d /build Bot.java"),
    ),
    ("bot.c", "/build/bot", Some("cc -O2 -o /build/bot ./*.c -lm")),
    ("bot.sh", "bash bot.sh", None),
];

/// What a submission has beyond any other program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Submission {
    pub compiler_script: Option<&'static str>,
    /// Why it cannot even be started.
    pub defect: Option<Forfeit>,
}

/// The name, the command and the rest of each subfolder's program.
pub(crate) fn read_all(folder: &Path) -> Result<Vec<(String, CommandLine, Submission)>, FileError> {
    let mut folders = subfolders(folder).map_err(in_file(folder))?;
    folders.retain(|it| has_program(it) || !holds_results(it));
    if folders.is_empty() {
        let why = "it has no subfolder; give each submission one, such as ada/bot.py";
        return Err(Fault::new(why).in_file(folder));
    }
    Ok(folders.iter().map(|it| program_in(it)).collect())
}

/// Sorted, and without those that tools leave behind, such as `.git` and `__MACOSX`.
fn subfolders(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let (name, path) = entry.map(|it| (it.file_name(), it.path()))?;
        if path.is_dir() && ![".", "__"].iter().any(|it| name.to_string_lossy().starts_with(it)) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

fn has_program(folder: &Path) -> bool {
    CONVENTIONS.iter().any(|(file, ..)| folder.join(file).is_file())
}

fn program_in(folder: &Path) -> (String, CommandLine, Submission) {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    // An unpacked archive often adds a level. A link might lead to a neighbour.
    let folder = match subfolders(folder).as_deref() {
        Ok([only]) if !has_program(folder) && has_program(only) && !only.is_symlink() => {
            only.clone()
        }
        _ => folder.to_owned(),
    };
    let mut present = CONVENTIONS.iter().filter(|(file, ..)| folder.join(file).is_file());
    let usable =
        present.clone().find(|(file, ..)| *file != "bot" || is_executable(&folder.join(file)));
    let (_, command, compiler_script) = *usable.unwrap_or(&CONVENTIONS[0]);
    let defect = match (usable, present.next()) {
        (Some(("bot", ..)), _) if has_windows_first_line(&folder.join("bot")) => Some((
            "the first line of bot ends in a carriage return".to_owned(),
            "save it with Unix line endings",
        )),
        (Some(_), _) => None,
        (None, Some(_)) => Some(("bot is not executable".to_owned(), "run chmod +x bot")),
        (None, None) => Some((
            match fs::read_dir(&folder) {
                Ok(_) => {
                    format!("its folder has no {}", listed(CONVENTIONS.iter().map(|it| it.0), "or"))
                }
                Err(why) => format!("its folder cannot be read: {why}"),
            },
            "give the main file one of the names that are looked for, capitals included",
        )),
    };
    let defect =
        defect.map(|(detail, fix)| Forfeit { offence: Offence::Crash, detail, fix: Some(fix) });
    let words = command.split(' ').map(str::to_owned).collect();
    (
        name,
        CommandLine { words, folder, ..CommandLine::default() },
        Submission { compiler_script, defect },
    )
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok()
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    true
}

/// The system would look for an interpreter whose name ends in that character.
fn has_windows_first_line(file: &Path) -> bool {
    let mut line = Vec::new();
    File::open(file).and_then(|it| BufReader::new(it.take(256)).read_until(b'\n', &mut line)).ok();
    line.starts_with(b"#!") && line.ends_with(b"\r\n")
}

/// Runs a compiler's script by way of `start`. The inner error is the submission's own.
pub(crate) fn compile(
    script: &str,
    start: impl FnOnce(Vec<String>) -> Result<Channel, Failure>,
) -> Result<Result<(), Forfeit>, Failure> {
    let script = format!("{script} 2>&1 && echo compiled");
    let mut compiler = start(vec!["/bin/sh".to_owned(), "-c".to_owned(), script])?;
    let mut messages = Vec::new();
    let compiled = compiler.wait_for(COMPILE_TIMEOUT, |line| {
        if messages.len() < MOST_MESSAGES {
            messages.push(line.to_owned());
        }
        (line == "compiled").then_some(())
    });
    let why = match compiled {
        Ok(()) => return Ok(Ok(())),
        Err(ReadError::Stopped) => return Err(Failure::Stopped),
        Err(ReadError::Late) => format!("that takes more than {} s", COMPILE_TIMEOUT.as_secs()),
        Err(ReadError::OverCap(breach)) => breach.detail,
        Err(ReadError::Gone(_)) => {
            telling_line(messages.iter().map(String::as_str)).unwrap_or_default()
        }
    };
    let (detail, fix) = (format!("it does not compile: {why}"), "mend what the compiler reports");
    Ok(Err(Forfeit { offence: Offence::Crash, detail, fix: Some(fix) }))
}
