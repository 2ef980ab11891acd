//! Finding the program among a student's files, as a person would.

use std::io;
use std::path::{Path, PathBuf};

use ponghauki_formats::listed;

use super::language::Source;
use super::unpack::{files_in, is_archive};

const MOST_LISTED: usize = 12;
/// Folders that hold something else than the program.
const ASIDE: [&str; 10] = [
    "test",
    "tests",
    "doc",
    "docs",
    "examples",
    "node_modules",
    "site-packages",
    "target",
    "build",
    "out",
];
/// The CRC-32 of each starter of the manual, without its white space.
const STARTERS: [u32; 5] = [0xc74a_5cd6, 0x7df7_fa7c, 0x99c0_6700, 0x52e6_ca3d, 0x1911_4dd9];

pub(super) struct Files {
    all: Vec<PathBuf>,
    pub sources: Vec<Source>,
}

impl Files {
    pub fn read(root: &Path) -> io::Result<Self> {
        let (all, mut sources) = (files_in(root)?, Vec::new());
        let mut wanted: Vec<_> = all.iter().filter(|it| !is_aside(it)).collect();
        // A student may have called the only folder `test`.
        if !wanted.iter().any(|it| Source::may_be(it) || is_archive(it)) {
            wanted = all.iter().collect();
        }
        for file in wanted {
            sources.extend(Source::read(root, file)?);
        }
        sources.sort_by_key(|it| it.path.components().count());
        Ok(Self { all, sources })
    }

    pub fn archives(&self) -> impl Iterator<Item = &PathBuf> {
        self.all.iter().filter(|it| is_archive(it) && !it.iter().any(|part| part == "node_modules"))
    }

    pub fn has_own_program(&self) -> bool {
        self.sources
            .iter()
            .any(|it| !is_starter(it) && (it.is_named("bot") || it.speaks_protocol()))
    }

    /// The program, and the other files that might have been meant; or why there is none.
    pub fn choose(&self) -> Result<(&Source, Vec<String>), String> {
        let is_own = |it: &Source| it.can_start() && !is_starter(it) && !it.is_binary();
        let likeliest_first: [&dyn Fn(&Source) -> bool; 7] = [
            // A script that is called just `bot` is there to start the rest.
            &|it| is_own(it) && it.path.file_name().is_some_and(|name| name == "bot"),
            &|it| is_own(it) && it.is_named("bot"),
            &|it| is_own(it) && it.is_named("main"),
            &|it| is_own(it) && (it.speaks_protocol() || it.language.compile.is_some()),
            &|it| it.is_binary(),
            &|it| it.is_named("bot") || is_starter(it),
            &|_| true,
        ];
        let mut groups = likeliest_first
            .iter()
            .map(|fits| self.sources.iter().filter(|it| fits(it)).collect::<Vec<_>>());
        let Some(found) = groups.find(|it| !it.is_empty()) else {
            let names = self.all.iter().map(|it| it.display().to_string()).collect();
            let what = if self.all.is_empty() { "no file".to_owned() } else { some_of(names) };
            return Err(format!(
                "it holds no program in Python, JavaScript, Java, C, C++ or shell; it has {what}"
            ));
        };
        let program = found[0];
        // Such as `old/bot.py` beside `bot.py`.
        let is_copy = |it: &&Source| {
            it.text == program.text
                || it.path.file_name() == program.path.file_name()
                    && it.path.components().count() > program.path.components().count()
        };
        if !found.iter().all(is_copy) {
            let names = some_of(found.iter().map(|it| it.name()).collect());
            return Err(format!("it holds more than one program: {names}"));
        }
        let is_rival = |it: &&Source| {
            it.text != program.text
                && it.can_start()
                && (it.is_named("bot") || it.speaks_protocol() && program.speaks_protocol())
        };
        let rivals = self.sources.iter().filter(is_rival).map(Source::name);
        let archives = self.archives().map(|it| it.display().to_string());
        Ok((program, rivals.chain(archives).take(MOST_LISTED).collect()))
    }
}

fn is_aside(file: &Path) -> bool {
    let mut folders =
        file.parent().into_iter().flatten().map(|it| it.to_string_lossy().to_lowercase());
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    folders.any(|it| it.starts_with('.') || ASIDE.contains(&it.as_str()))
        || ["test_", "."].iter().any(|start| stem.starts_with(start))
        || ["_test", ".test", "Test", "Tests", ".config"]
            .iter()
            .any(|ending| stem.ends_with(ending))
        || ["test", "tests", "setup", "conftest", "__init__"].contains(&&*stem)
}

fn is_starter(source: &Source) -> bool {
    STARTERS
        .contains(&crc32fast::hash(source.text.split_whitespace().collect::<String>().as_bytes()))
}

fn some_of(mut names: Vec<String>) -> String {
    let more = names.drain(MOST_LISTED.min(names.len())..).count();
    names.extend((more > 0).then(|| format!("{more} more")));
    listed(names.iter(), "and")
}
