//! The manual is true: its commands run and its links lead somewhere.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{BINARY, finish, repository};

fn pages() -> Vec<PathBuf> {
    let folders = ["docs", "docs/reference"].map(|name| fs::read_dir(repository().join(name)));
    let docs = folders.into_iter().flat_map(Result::unwrap).map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([repository().join("README.md")]).collect()
}

struct Block<'a> {
    /// The last line of prose before it.
    lead: &'a str,
    language: &'a str,
    body: &'a str,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let parts: Vec<&str> = page.split("```").collect();
    let block = |index: usize| {
        let (language, body) = parts[index].split_once('\n').unwrap();
        Block { lead: parts[index - 1].trim_end().lines().last().unwrap_or(""), language, body }
    };
    (1..parts.len()).step_by(2).map(block).collect()
}

/// Runs the `ponghauki` lines of a page's `sh` blocks in a fresh folder, and returns their number.
/// A JSON block that follows "`NAME.json`:" is saved under that name first.
fn run_page(page: &Path) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let copied =
        Command::new("cp").arg("-R").arg(repository().join("docs")).arg(folder.path()).status();
    assert!(copied.unwrap().success());
    let search_path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut count = 0;
    for Block { lead, language, body } in blocks(&fs::read_to_string(page).unwrap()) {
        if language == "json" && lead.ends_with(".json`:") {
            fs::write(folder.path().join(lead.rsplit('`').nth(1).unwrap()), body).unwrap();
        }
        let script = body.replace("\\\n", "");
        let is_ours = |line: &&str| line.starts_with("ponghauki") || line.contains("| ponghauki");
        for line in script.lines().filter(is_ours).filter(|_| language == "sh") {
            let mut shell = Command::new("sh");
            shell.args(["-c", line]).current_dir(&folder).env("PATH", &search_path);
            let expected =
                line.rsplit_once("# exit ").map_or(0, |(_, status)| status.parse().unwrap());
            let run = finish(shell, "");
            assert_eq!(run.status, Some(expected), "{}: {line}\n{run:?}", page.display());
            count += 1;
        }
    }
    count
}

#[test]
fn every_command_in_the_docs_runs() {
    assert!(pages().iter().map(|page| run_page(page)).sum::<usize>() > 10);
}

#[test]
fn every_link_leads_to_a_file_and_heading() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            assert!(
                heading.is_empty() || anchors(&target).contains(&heading.to_owned()),
                "{}: {link}",
                page.display()
            );
        }
    }
}

fn anchors(page: &Path) -> Vec<String> {
    let kept = |letter: &char| letter.is_alphanumeric() || " -".contains(*letter);
    let anchor = |line: &str| {
        line.to_lowercase().chars().filter(kept).collect::<String>().trim().replace(' ', "-")
    };
    fs::read_to_string(page)
        .unwrap()
        .lines()
        .filter(|line| line.starts_with('#'))
        .map(anchor)
        .collect()
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    for page in pages().iter().filter(|page| !page.ends_with("README.md")) {
        let link = format!("({})", page.strip_prefix(repository()).unwrap().display());
        assert!(readme.contains(&link), "{link}");
    }
}

#[test]
fn every_rust_example_is_a_doctest() {
    let crates = fs::read_dir(repository().join("crates")).unwrap();
    let roots: String =
        crates.flat_map(|it| fs::read_to_string(it.unwrap().path().join("src/lib.rs"))).collect();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let name = page.strip_prefix(repository()).unwrap().display();
        assert!(!text.contains("```rust,"), "{name} exempts an example from running");
        assert!(!text.contains("```rust") || roots.contains(&format!("../{name}\")]")), "{name}");
    }
}
