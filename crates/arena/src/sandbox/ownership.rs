//! Which files are a program's own, and so hidden from all others.

use std::io;
use std::path::{self, Component, Path, PathBuf};

use ponghauki_standings::{EXAM_FILE, RECORDS_FILE};

use super::mounts::{Mounts, is_too_wide, on_search_path};
use crate::ArenaError;
use crate::command_line::CommandLine;
use crate::error::require;
use crate::system::entries;

/// How deep in a program's folder the results of earlier runs are looked for.
const RESULTS_DEPTH: u32 = 2;
const MOST_ENTRIES: usize = 1_000;

/// All paths here are absolute, and as the command spells them.
pub(crate) struct OwnFiles {
    pub working_folder: PathBuf,
    /// The folder that it was given, or else that of its script.
    folder: PathBuf,
    /// The first file of its command that is no interpreter.
    script: Option<PathBuf>,
    /// Whether that is not in a folder that is shown.
    script_is_apart: bool,
    /// The file of its first word, unless its author has chosen that.
    executable: Option<PathBuf>,
}

impl OwnFiles {
    /// For a program that lies in `root`, and runs in a folder there.
    pub fn of_submission(root: &Path, working_folder: &Path) -> Self {
        let (working_folder, folder) = (working_folder.to_owned(), root.to_owned());
        Self { working_folder, folder, script: None, script_is_apart: false, executable: None }
    }

    /// It fails if there is no such program.
    pub fn of(program: &CommandLine, installed: &Mounts) -> io::Result<Self> {
        let working_folder = path::absolute(program.folder.join("."))?;
        let first = &program.words[0];
        let is_path = first.contains('/');
        let executable =
            if is_path { Some(working_folder.join(first)) } else { on_search_path(first) };
        let Some(executable) = executable.filter(|it| it.is_file() && working_folder.is_dir())
        else {
            return Err(io::ErrorKind::NotFound.into());
        };
        // Only one file counts, so that no argument can open a way to other files.
        let words = program.words[usize::from(!is_path)..].iter().filter(|it| !it.is_empty());
        let mut files = words
            .map(|word| working_folder.join(word))
            .filter(|file| file.exists() && !installed.shows(&real_place(file)));
        let script = files.next().map(|file| match file == executable && is_in_bin(&file) {
            true => files.next().unwrap_or(file),
            false => file,
        });
        let folder = match &script {
            _ if program.owns_folder => &working_folder,
            Some(script) if script.is_dir() => script,
            Some(script) => script.parent().unwrap_or(script),
            None => &working_folder,
        };
        let script_is_apart = script.as_ref().is_some_and(|script| {
            let inside = script.strip_prefix(folder).ok();
            inside.is_none_or(|it| it.components().any(|part| part == Component::ParentDir))
                || is_too_wide(&real(folder))
        });
        let (folder, executable) = (folder.to_owned(), Some(executable));
        Ok(Self { working_folder, folder, script, script_is_apart, executable })
    }

    /// The real paths that no other program may read.
    pub fn paths(&self) -> Vec<PathBuf> {
        [real(&self.folder)].into_iter().chain(self.script.as_deref().map(real_place)).collect()
    }

    /// What its sandbox shows: what is `installed` and its own, without `everyones` and `hidden`.
    pub fn mounts(
        &self,
        name: &str,
        installed: &Mounts,
        everyones: &[PathBuf],
        hidden: &[PathBuf],
    ) -> Result<Mounts, ArenaError> {
        let (mut mounts, own) = (installed.clone(), self.paths());
        let others = || everyones.iter().filter(|path| !own.contains(path));
        mounts.follow(&self.working_folder);
        mounts.show(&self.folder);
        self.script.iter().filter(|_| self.script_is_apart).for_each(|script| mounts.show(script));
        let executable = self.executable.as_ref().map(|file| (file, mounts.follow(file)));
        // An interpreter that is not on the PATH, such as a virtual environment's, and its target.
        for file in executable.iter().flat_map(|(given, real)| [*given, real]) {
            let place = real_place(file);
            let is_anothers = others().any(|it| place.starts_with(it) && !own[0].starts_with(it));
            if is_in_bin(file) && !is_anothers && !mounts.shows(&place) {
                mounts.show_programs(file.parent().unwrap_or(file));
            }
        }
        for path in hidden {
            require!(
                *path != own[0],
                "{} is the folder of {name}, who must not read what is kept there; name another",
                path.display()
            );
            // Its command may name one of them, such as the table.
            if !own.contains(path) && executable.as_ref().is_none_or(|(_, real)| real != path) {
                mounts.hide(path.clone());
            }
        }
        let mut results = Vec::new();
        if self.executable.is_some() && mounts.shows(&own[0]) {
            find_results(&own[0], RESULTS_DEPTH, &mut results);
        }
        // What lies in no folder that is shown needs no hiding, and most of a class does.
        let exposed: Vec<_> = others().filter(|path| mounts.shows(path)).cloned().collect();
        exposed.into_iter().chain(results).for_each(|path| mounts.hide(path));
        Ok(mounts)
    }
}

fn is_in_bin(file: &Path) -> bool {
    file.parent().is_some_and(|folder| folder.ends_with("bin"))
}

/// The path behind an absolute one, which need not exist.
pub(crate) fn real(path: &Path) -> PathBuf {
    Mounts::default().follow(path)
}

/// Where a file is. If it is a link, its author has chosen the target, so that is not followed.
fn real_place(file: &Path) -> PathBuf {
    match (file.parent(), file.file_name()) {
        (Some(folder), Some(name)) => real(folder).join(name),
        _ => real(file),
    }
}

/// Whether a run or an exam has written to a folder.
pub(crate) fn holds_results(folder: &Path) -> bool {
    [RECORDS_FILE, EXAM_FILE].iter().any(|name| folder.join(name).exists())
}

fn find_results(folder: &Path, depth: u32, found: &mut Vec<PathBuf>) {
    for entry in entries(folder).take(MOST_ENTRIES) {
        match entry.path() {
            _ if !entry.file_type().is_ok_and(|kind| kind.is_dir()) => {}
            path if holds_results(&path) => found.push(path),
            path if depth > 1 => find_results(&path, depth - 1, found),
            _ => {}
        }
    }
}
