//! The languages of submissions, and how a program in each is compiled and started.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ponghauki_formats::text;

use crate::command_line::CommandLine;

/// A larger file is data, whatever its ending.
const MOST_SOURCE_BYTES: u64 = 32 << 20;

/// Scripts for a shell, in which `$1` is what to start, the further arguments are the files to
/// compile, and `$BUILD` is the folder for what the compiler writes.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Language {
    pub name: &'static str,
    endings: &'static [&'static str],
    pub run: &'static str,
    pub compile: Option<&'static str>,
    /// Fails only if no program at all would run.
    pub probe: &'static str,
}

const fn interpreted(
    name: &'static str,
    endings: &'static [&'static str],
    run: &'static str,
    probe: &'static str,
) -> Language {
    Language { name, endings, run, compile: None, probe }
}

const EXECUTABLE: Language = interpreted("shell", &[], r#"exec "$1""#, "true");
const JAVA: Language = Language {
    name: "Java",
    endings: &["java"],
    // Java's default heap and threads grow with the machine, and could pass a cap unused.
    run: r#"exec java -XX:+UseSerialGC -Xms16m -cp "$BUILD:.:../resources" "$1""#,
    compile: Some(
        r#"shift; javac -J-XX:+UseSerialGC -proc:none -encoding UTF-8 -sourcepath . -d "$BUILD" "$@""#,
    ),
    probe: "javac -J-XX:+UseSerialGC -version && java -XX:+UseSerialGC -version",
};
const LANGUAGES: [Language; 6] = [
    interpreted("Python", &["py"], r#"exec python3 "$1""#, "python3 -c ''"),
    interpreted("Node", &["js", "mjs", "cjs"], r#"exec node "$1""#, "node -e 0"),
    interpreted("bash", &["sh"], r#"exec bash "$1""#, "bash -c :"),
    JAVA,
    Language {
        name: "C",
        endings: &["c"],
        run: r#"exec "$BUILD/bot""#,
        compile: Some(r#"shift; cc -O2 -pthread -I. -I../include -o "$BUILD/bot" -x c "$@" -lm"#),
        probe: r"printf '#include <stdio.h>\nint main(void) {}' | cc -x c - && ./a.out",
    },
    Language {
        name: "C++",
        endings: &["cpp", "cc", "cxx"],
        run: r#"exec "$BUILD/bot""#,
        compile: Some(
            r#"shift; c++ -O2 -std=gnu++20 -pthread -I. -I../include -o "$BUILD/bot" -x c++ "$@""#,
        ),
        probe: r"printf '#include <string>\nint main() {}' | c++ -std=gnu++20 -x c++ - && ./a.out",
    },
];

/// A file that may be a program, or a part of one.
pub(super) struct Source {
    /// From the root of its submission.
    pub path: PathBuf,
    pub language: &'static Language,
    /// With no byte-order mark and no carriage returns; empty for a binary.
    pub text: String,
}

impl Source {
    fn language_of(path: &Path) -> Option<&'static Language> {
        match path.extension() {
            Some(ending) => LANGUAGES
                .iter()
                .find(|it| it.endings.iter().any(|known| ending.eq_ignore_ascii_case(known))),
            None => path.file_name()?.eq_ignore_ascii_case("bot").then_some(&EXECUTABLE),
        }
    }

    pub fn may_be(path: &Path) -> bool {
        Self::language_of(path).is_some()
    }

    /// Reads it, and saves it again as every compiler and interpreter can read it.
    pub fn read(root: &Path, path: &Path) -> io::Result<Option<Self>> {
        let Some(language) = Self::language_of(path) else { return Ok(None) };
        let (file, mut bytes) = (root.join(path), Vec::new());
        text::decode(File::open(&file)?).take(MOST_SOURCE_BYTES).read_to_end(&mut bytes)?;
        let is_binary = *language == EXECUTABLE && !bytes.starts_with(b"#!") && bytes.contains(&0);
        let text = if is_binary {
            String::new()
        } else {
            String::from_utf8_lossy(&bytes).replace("\r\n", "\n")
        };
        // Python reads any encoding that a file declares.
        let declares_encoding =
            text.lines().take(2).any(|it| it.starts_with('#') && it.contains("coding"));
        let keeps_bytes = is_binary || language.name == "Python" && declares_encoding;
        if !keeps_bytes && (bytes.len() as u64) < MOST_SOURCE_BYTES {
            fs::write(file, &text)?;
        }
        Ok(Some(Self { path: path.to_owned(), language, text }))
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn is_named(&self, stem: &str) -> bool {
        self.path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(stem))
    }

    pub fn is_binary(&self) -> bool {
        *self.language == EXECUTABLE && self.text.is_empty()
    }

    pub fn speaks_protocol(&self) -> bool {
        self.text.contains("ugiok") || self.text.contains("uciok")
    }

    /// Whether it has the `main` that a compiled program needs.
    pub fn can_start(&self) -> bool {
        let is_main = |(at, _): (usize, &str)| {
            self.text[..at].ends_with(char::is_whitespace)
                && self.text[at + 4..].trim_start().starts_with('(')
        };
        self.language.compile.is_none() || self.text.match_indices("main").any(is_main)
    }

    /// In Java, the name that follows `keywords` at the beginning of a line.
    fn declared(&self, keywords: &[&str]) -> Option<&str> {
        let after_keyword = |line| keywords.iter().find_map(|it| str::strip_prefix(line, it));
        let rest = self.text.lines().find_map(after_keyword)?.trim_start();
        let is_in_name = |letter: char| letter.is_alphanumeric() || "_$.".contains(letter);
        rest.split(|it| !is_in_name(it)).next().filter(|it| !it.is_empty() && it.len() < 200)
    }

    /// In Java, the class that the file is there for.
    fn class(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let public = ["public class ", "public final class "];
        let other = || {
            self.declared(&["class ", "final class "])
                .filter(|_| !self.text.contains(&format!("class {stem}")))
        };
        self.declared(&public).or_else(other).unwrap_or(&stem).to_owned()
    }
}

/// How a submission is compiled and started.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub language: &'static Language,
    folder: PathBuf,
    arguments: Vec<String>,
}

impl Recipe {
    /// The command that runs one of its language's scripts. Names reach it only as arguments.
    pub fn command(&self, script: &str) -> CommandLine {
        let shell = ["/bin/sh", "-c", script, "sh"].map(str::to_owned);
        let words = shell.into_iter().chain(self.arguments.iter().cloned()).collect();
        CommandLine { words, folder: self.folder.clone(), ..CommandLine::default() }
    }
}

/// The recipe for `program`, which is one of the `sources` under `root`.
pub(super) fn recipe(root: &Path, program: &Source, sources: &[Source]) -> io::Result<Recipe> {
    let (language, mut folder) = (program.language, program.path.parent().unwrap_or(Path::new("")));
    let package = program.declared(&["package "]).filter(|_| *language == JAVA);
    let levels = package.map_or(0, |it| it.split('.').count());
    // Where the folders follow the package, or there is none, javac finds the classes that are used.
    let is_laid_out = package.is_none_or(|it| folder.ends_with(it.replace('.', "/")));
    if is_laid_out {
        folder = folder.ancestors().nth(levels).unwrap_or(folder);
    }
    let argument = |path: &Path| {
        Path::new(".").join(path.strip_prefix(folder).unwrap_or(path)).display().to_string()
    };
    let mut arguments = vec![match package {
        Some(package) => format!("{package}.{}", program.class()),
        None if *language == JAVA => program.class(),
        None => argument(&program.path),
    }];
    let is_beside = |it: &&Source| {
        it.language == language && it.path.starts_with(folder) && language.compile.is_some()
    };
    for source in sources.iter().filter(is_beside) {
        let mut path = source.path.clone();
        if *language == JAVA {
            // javac insists on the name of the class, which a platform or a student may have changed.
            path.set_file_name(format!("{}.java", source.class()));
            if !root.join(&path).exists() {
                fs::rename(root.join(&source.path), root.join(&path))?;
            } else {
                path.clone_from(&source.path);
            }
        }
        let is_rival = source.can_start() && program.can_start();
        let is_needed = !(is_rival || *language == JAVA && is_laid_out);
        if source.path == program.path || is_needed {
            arguments.push(argument(&path));
        }
    }
    Ok(Recipe { language, folder: root.join(folder), arguments })
}
