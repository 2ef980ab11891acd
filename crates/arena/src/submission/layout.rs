//! Whose each file in a download is, by the names that the course platforms give them.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use ponghauki_formats::{Fault, FileError, text};
use yaml_rust2::{Yaml, YamlLoader};

use super::unpack::is_litter;
use crate::error::in_file;
use crate::sandbox::holds_results;

const GRADESCOPE_METADATA: &str = "submission_metadata.yml";
const MOST_METADATA_BYTES: u64 = 256 << 20;
/// `gh classroom clone` names its folder after the assignment, with this ending.
const CLASSROOM_ENDING: &str = "-submissions";
/// A loose file with one of these endings is the teacher's.
const NOTES: [&str; 8] = ["txt", "md", "csv", "json", "yml", "xlsx", "log", "table"];

#[derive(Debug, Default)]
pub(super) struct Student {
    /// The player's name.
    pub name: String,
    pub ids: Vec<String>,
    /// Each file or folder, and the name that its author gave it: none for a whole submission.
    pub parts: Vec<(PathBuf, String)>,
}

/// Who an entry of the download belongs to, and its own name.
struct Owner {
    name: String,
    ids: Vec<String>,
    own_name: String,
}

impl Owner {
    fn new(name: &str, id: &str, own_name: &str) -> Self {
        let name =
            if name.is_empty() || name == id { id.to_owned() } else { format!("{name} ({id})") };
        Self { name, ids: vec![id.to_owned()], own_name: own_name.to_owned() }
    }
}

/// The students in the order of their names, and warnings about what is nobody's.
pub(super) fn students(
    class: &Path,
    is_unpacked: bool,
) -> Result<(Vec<Student>, Vec<String>), FileError> {
    let (mut class, mut entries) = (class.to_owned(), entries(class)?);
    while let [(name, only)] = &entries[..]
        && is_wrapper(name, only, is_unpacked)?
    {
        class = only.clone();
        entries = self::entries(&class)?;
    }
    let metadata = gradescope_metadata(&class.join(GRADESCOPE_METADATA))?;
    let real = class.canonicalize().map_err(in_file(&class))?;
    let assignment = real.file_name().and_then(|it| it.to_str()?.strip_suffix(CLASSROOM_ENDING));
    let (mut students, mut warnings) = (BTreeMap::<String, Student>::new(), Vec::new());
    for (name, path) in entries.into_iter().filter(|it| it.0 != GRADESCOPE_METADATA) {
        let owner = gradescope(&name, &metadata)
            .or_else(|| moodle(&name))
            .or_else(|| canvas(&name).filter(|_| path.is_file()))
            .or_else(|| classroom(&name, assignment?))
            .or_else(|| plain(&name, &path));
        let Some(Owner { name, ids, own_name }) = owner else {
            warnings.extend(path.is_file().then(|| format!("{name} is taken to be no submission")));
            continue;
        };
        let student =
            students.entry(name.clone()).or_insert(Student { name, ids, parts: Vec::new() });
        student.parts.push((path, own_name));
    }
    students.values_mut().for_each(Student::tidy_names);
    Ok((students.into_values().collect(), warnings))
}

impl Student {
    /// Where several parts would land on each other, each keeps the name that it has in the download.
    fn tidy_names(&mut self) {
        let names: Vec<String> = self.parts.iter().map(|it| it.1.clone()).collect();
        for (path, name) in self.parts.iter_mut().filter(|_| names.len() > 1) {
            if name.is_empty() || names.iter().filter(|it| *it == name).count() > 1 {
                *name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            }
        }
    }
}

/// Sorted, and without those that tools leave behind.
fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>, FileError> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).map_err(in_file(folder))? {
        let entry = entry.map_err(in_file(folder))?;
        found.push((entry.file_name().to_string_lossy().into_owned(), entry.path()));
    }
    found.retain(|(name, _)| !(name.starts_with('.') || name.starts_with("__") || is_litter(name)));
    found.sort();
    Ok(found)
}

/// Whether the only entry of a download is the folder of the class, and not its only student's.
fn is_wrapper(name: &str, path: &Path, is_unpacked: bool) -> Result<bool, FileError> {
    if !path.is_dir() || path.is_symlink() || moodle(name).is_some() {
        return Ok(false);
    }
    Ok(name.ends_with(CLASSROOM_ENDING)
        || path.join(GRADESCOPE_METADATA).exists()
        || is_unpacked && !holds_work(path)?)
}

fn holds_work(folder: &Path) -> Result<bool, FileError> {
    let is_work =
        |name: &str| ["bot", "main", "src"].iter().any(|it| stem(name).eq_ignore_ascii_case(it));
    Ok(entries(folder)?.iter().any(|it| is_work(&it.0)))
}

fn stem(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |it| it.0);
    stem.strip_suffix(".tar").unwrap_or(stem)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|it| it.is_ascii_digit())
}

/// `ada/`, `bo.py` or `di.zip`.
fn plain(name: &str, path: &Path) -> Option<Owner> {
    if path.is_dir() {
        let is_output = holds_results(path) && !holds_work(path).unwrap_or(true);
        return (!is_output).then(|| Owner::new("", name, ""));
    }
    let is_note =
        path.extension().is_some_and(|it| NOTES.iter().any(|note| it.eq_ignore_ascii_case(note)));
    (path.is_file() && !is_note).then(|| Owner::new("", stem(name), name))
}

/// `NAME_ID_assignsubmission_PLUGIN` as a folder, or with `_FILE` after it as a file.
fn moodle(name: &str) -> Option<Owner> {
    let (student, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) =
        student.rsplit_once('_').filter(|it| is_number(it.1)).unwrap_or(("", student));
    Some(Owner::new(student, id, rest.split_once('_').map_or("", |it| it.1)))
}

/// `NAME_ID_UPLOAD_FILE`, with `LATE` before the id of late work, and `anon_ID` in place of name and
/// id under anonymous grading. Typed text and links have no upload number.
fn canvas(name: &str) -> Option<Owner> {
    let words: Vec<&str> = name.split('_').collect();
    let is_id = |at: &usize| {
        let is_followed = words.get(at + 1).is_some_and(|next| match words.get(at + 2) {
            Some(_) => is_number(next),
            None => ["text.html", "link.html"].contains(next),
        });
        is_followed && (is_number(words[*at]) || words[at - 1] == "anon")
    };
    let at = (1..words.len()).find(is_id)?;
    let student: Vec<&str> = words[..at].iter().copied().filter(|it| *it != "LATE").collect();
    let file = words[(at + 2).min(words.len() - 1)..].join("_");
    // A file that is handed in again is numbered: `bot-2.py`.
    let (own, ending) = file.split_at(stem(&file).len());
    let numbered = own.rsplit_once('-').filter(|it| is_number(it.1) && !it.0.is_empty());
    let file = format!("{}{ending}", numbered.map_or(own, |it| it.0));
    let file = if stem(&file).is_empty() { name } else { &file };
    Some(Owner::new(&student.join("_"), words[at], file))
}

/// `ASSIGNMENT-LOGIN`, which is the name of the student's repository.
fn classroom(name: &str, assignment: &str) -> Option<Owner> {
    let login = name.strip_prefix(assignment)?.strip_prefix('-')?;
    Some(Owner { ids: vec![login.to_owned(), name.to_owned()], ..Owner::new("", login, "") })
}

/// `submission_NUMBER`, whose authors the metadata names. A group's work has several.
fn gradescope(name: &str, metadata: &Yaml) -> Option<Owner> {
    let text = |it: &Yaml| {
        let text = it.as_str().map(str::to_owned).or(it.as_i64().map(|id| id.to_string()));
        text.filter(|it| !it.is_empty())
    };
    let submitters = metadata[name][":submitters"].as_vec().filter(|it| !it.is_empty())?;
    let ids = |it: &Yaml| [text(&it[":sid"]), text(&it[":email"])].into_iter().flatten();
    let label = |it: &Yaml| {
        let id = ids(it).next().unwrap_or(name.to_owned());
        Owner::new(&text(&it[":name"]).unwrap_or_default(), &id, "").name
    };
    let name = submitters.iter().map(label).collect::<Vec<_>>().join(" and ");
    Some(Owner { name, ids: submitters.iter().flat_map(ids).collect(), own_name: String::new() })
}

fn gradescope_metadata(path: &Path) -> Result<Yaml, FileError> {
    if !path.exists() {
        return Ok(Yaml::Null);
    }
    let mut all = String::new();
    text::open(path)?.take(MOST_METADATA_BYTES).read_to_string(&mut all).map_err(in_file(path))?;
    let documents = YamlLoader::load_from_str(&all).map_err(|why| Fault::new(why).in_file(path))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}
