//! A class's submissions, from the download of a course platform to programs that can be started.
//!
//! Each is copied to a temporary folder first. So what plays is what was hashed, and no sandbox
//! needs a way into the folder of the class.

mod language;
mod layout;
mod search;
mod unpack;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ponghauki_formats::{Fault, FileError};
use ponghauki_standings::Submitted;
use tempfile::TempDir;

use crate::command_line::CommandLine;
use crate::error::in_file;
use crate::failure::{Forfeit, Offence};
pub(crate) use language::Recipe;
use layout::Student;
use unpack::{Allowance, Halt};

/// An archive in an archive is opened, and no deeper one.
const MOST_NESTED: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Submission {
    pub submitted: Submitted,
    /// The copy of its files.
    pub root: PathBuf,
    /// How it is started, or why it cannot be.
    pub recipe: Result<Recipe, Forfeit>,
    _copies: Arc<TempDir>,
}

type Named = (String, Submission);

/// Each player's name and submission, and warnings about what is nobody's.
pub(crate) fn read_all(path: &Path) -> Result<(Vec<Named>, Vec<String>), FileError> {
    let refusal = |why: &str| Fault::new(why).in_file(path);
    if cfg!(windows) {
        return Err(refusal("submissions are compiled and started as on Linux; use WSL 2"));
    }
    let copies = Arc::new(unpack::private_folder().map_err(in_file(&std::env::temp_dir()))?);
    let (is_archive, mut class) =
        (path.metadata().map_err(in_file(path))?.is_file(), path.to_owned());
    if is_archive {
        class = copies.path().join("download");
        let mut allowance = Allowance::CLASS;
        allowance.unpack(path, &class).map_err(|halt| refusal(&halt.to_string()))?;
    }
    let (students, warnings) = layout::students(&class, is_archive)?;
    if students.is_empty() {
        return Err(refusal("it holds no submission; give each student a folder, a file or a zip"));
    }
    let (mut submissions, mut bytes) = (Vec::new(), 0);
    for (number, student) in (1..).zip(students) {
        let mut allowance = Allowance::STUDENT;
        let root = copies.path().join(format!("{number}"));
        let submission = Submission::of(&student, root, &copies, &mut allowance);
        bytes += Allowance::STUDENT.bytes - allowance.bytes;
        if bytes > Allowance::CLASS.bytes {
            return Err(refusal(
                "the submissions take more than 4 GiB together; grade them in parts",
            ));
        }
        submissions.push((student.name, submission.map_err(in_file(path))?));
    }
    if is_archive {
        fs::remove_dir_all(&class).map_err(in_file(&class))?;
    }
    Ok((submissions, warnings))
}

impl Submission {
    /// It fails only with what is not the student's fault.
    fn of(
        student: &Student,
        root: PathBuf,
        copies: &Arc<TempDir>,
        allowance: &mut Allowance,
    ) -> std::io::Result<Self> {
        let mut submitted = Submitted { ids: student.ids.clone(), ..Submitted::default() };
        fs::create_dir(&root)?;
        let recipe = match prepare(student, &root, allowance, &mut submitted) {
            Ok(recipe) => Ok(recipe),
            Err(Halt::Machine(error)) => return Err(error),
            Err(Halt::Flawed(detail)) => {
                fs::remove_dir_all(&root).and_then(|()| fs::create_dir(&root))?;
                *allowance = Allowance::STUDENT;
                let fix = "hand in one program, named like bot.py or Bot.java, alone or in a zip";
                Err(Forfeit::new(Offence::NoStart, detail).with_fix(fix))
            }
        };
        Ok(Self { submitted, root, recipe, _copies: copies.clone() })
    }

    pub fn command(&self) -> CommandLine {
        match &self.recipe {
            Ok(recipe) => recipe.command(recipe.language.run),
            Err(_) => CommandLine { folder: self.root.clone(), ..CommandLine::default() },
        }
    }
}

/// Copies a student's files to `root`, and finds the program among them.
fn prepare(
    student: &Student,
    root: &Path,
    allowance: &mut Allowance,
    submitted: &mut Submitted,
) -> Result<Recipe, Halt> {
    for (source, name) in &student.parts {
        allowance.copy(source, &root.join(name))?;
    }
    submitted.sha256 = unpack::sha256(root)?;
    let mut files = search::Files::read(root)?;
    // Beside a program, an archive may be its data.
    for _ in 0..MOST_NESTED {
        if files.has_own_program() {
            break;
        }
        for archive in files.archives().map(|it| root.join(it)) {
            allowance.unpack(&archive, &archive.with_extension(""))?;
            fs::remove_file(archive)?;
        }
        files = search::Files::read(root)?;
    }
    let (program, passed_over) = files.choose().map_err(Halt::Flawed)?;
    (submitted.program, submitted.passed_over) = (Some(program.name()), passed_over);
    Ok(language::recipe(root, program, &files.sources)?)
}
