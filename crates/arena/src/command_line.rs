//! A program's command line, and why it may not run.

use std::collections::BTreeMap;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use ponghauki_rules::excerpt;
use ponghauki_solver::Level;

use crate::ArenaError;

#[derive(Clone, Debug, Default)]
pub(crate) struct CommandLine {
    /// The program and its arguments; never empty.
    pub words: Vec<String>,
    /// Its working folder; empty for the current one.
    pub folder: PathBuf,
    /// Whether the user has named that folder as this program's own.
    pub owns_folder: bool,
    pub env: BTreeMap<String, String>,
}

impl CommandLine {
    pub fn new(words: Vec<String>, folder: &Path) -> Result<Self, String> {
        if words.first().is_none_or(String::is_empty) {
            return Err("a command is empty; name a program, or level:NAME".to_owned());
        }
        Ok(Self { words, folder: folder.into(), ..Self::default() })
    }

    pub fn parse(line: &str, folder: &Path) -> Result<Self, String> {
        // The path of a file needs no quotes, whatever spaces or backslashes it holds.
        let whole = folder.join(line).is_file().then(|| vec![line.to_owned()]);
        let open_quote = || format!("the command {} has an open quote; close it", excerpt(line));
        Self::new(whole.or_else(|| split(line, cfg!(windows))).ok_or_else(open_quote)?, folder)
    }

    pub fn to_command(&self) -> io::Result<Command> {
        let program = &self.words[0];
        // Systems disagree on whether a relative path starts from the old folder or the new one.
        let mut command = if program.contains(path::is_separator) {
            Command::new(path::absolute(self.folder.join(program))?)
        } else {
            Command::new(program)
        };
        if !self.folder.as_os_str().is_empty() {
            command.current_dir(&self.folder);
        }
        command.args(&self.words[1..]).envs(&self.env);
        Ok(command)
    }

    /// The cause and the cure of a failure to spawn it.
    pub fn launch_error(&self, name: &str, error: &io::Error) -> ArenaError {
        let (program, file) = (&self.words[0], self.folder.join(&self.words[0]));
        let why = match error.kind() {
            _ if !self.folder.join(".").is_dir() => {
                format!("there is no folder {}; check the path", self.folder.display())
            }
            io::ErrorKind::NotFound if !file.is_file() && program.parse::<Level>().is_ok() => {
                format!("there is no such program; for the built-in level write level:{program}")
            }
            io::ErrorKind::NotFound if !file.is_file() => {
                format!("there is no program {}; check the path", file.display())
            }
            io::ErrorKind::NotFound if !program.contains(path::is_separator) => format!(
                "{program} is not on the PATH; write ./{program}, or put its interpreter before it"
            ),
            io::ErrorKind::NotFound => {
                format!("the interpreter on the first line of {program} is missing; correct it")
            }
            _ if cfg!(windows) && file.is_file() => {
                format!("Windows does not run {program} ({error}); put its interpreter before it")
            }
            io::ErrorKind::PermissionDenied => format!(
                "{program} is not executable; use chmod +x, or put its interpreter before it"
            ),
            _ => format!("{error}; check that the command runs in a terminal"),
        };
        ArenaError::Launch { name: name.to_owned(), why }
    }

    /// The refusal of a program that crashed because its interpreter was given no such script.
    pub fn missing_script(&self, name: &str) -> Option<ArenaError> {
        let script = self.words.get(1).filter(|word| !word.starts_with('-'))?;
        let extension = Path::new(script).extension()?.to_str()?;
        let is_path = extension.chars().all(|letter| letter.is_ascii_alphabetic());
        let file = Some(self.folder.join(script)).filter(|file| is_path && !file.exists())?;
        let why = format!("there is no file {}; check the path", file.display());
        Some(ArenaError::Launch { name: name.to_owned(), why })
    }
}

/// Splits as a POSIX shell does, but a backslash stays where it can only be part of a Windows path:
/// before a character that needs no escape, and on Windows everywhere.
fn split(line: &str, on_windows: bool) -> Option<Vec<String>> {
    // No argument can hold this character, so it is free to stand in.
    const KEPT_BACKSLASH: char = '\0';
    let needs_escape =
        |next: &char| !on_windows && !next.is_alphanumeric() && !"_.-".contains(*next);
    let (mut marked, mut letters) = (String::new(), line.chars().peekable());
    while let Some(letter) = letters.next() {
        match (letter == '\\').then(|| letters.next_if(needs_escape)) {
            Some(Some(escaped)) => marked.extend([letter, escaped]),
            Some(None) => marked.push(KEPT_BACKSLASH),
            None => marked.push(letter),
        }
    }
    Some(shlex::split(&marked)?.iter().map(|word| word.replace(KEPT_BACKSLASH, "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        for on_windows in [false, true] {
            let words = split(r#"py bots\ada.py ..\_1\é "C:\My Bots\bo.exe" 'a\b'"#, on_windows);
            let expected = ["py", r"bots\ada.py", r"..\_1\é", r"C:\My Bots\bo.exe", r"a\b"];
            assert_eq!(words.unwrap(), expected);
        }
        assert_eq!(split(r#"\\host\bot "C:\bots\""#, true).unwrap(), [r"\\host\bot", r"C:\bots\"]);
    }

    #[test]
    fn posix_escapes_still_work() {
        let words = split(r#"my\ bot \"a\" b\\c "d\"e" 'f\' \$g it\'s"#, false);
        assert_eq!(words.unwrap(), ["my bot", "\"a\"", r"b\c", "d\"e", r"f\", "$g", "it's"]);
    }
}
