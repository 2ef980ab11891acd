//! The files that a sandbox shows, each at its usual path.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use crate::system::entries;

/// Where a program finds its scratch folder.
pub(super) const SCRATCH_FOLDER: &str = "/tmp";

const SYSTEM: [&str; 8] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store"];
/// How the names of the settings in `/etc` begin that loaders and interpreters need.
const SYSTEM_SETTINGS: [&str; 8] = [
    "alternatives",
    "crypto-policies",
    "java",
    "ld.so.cache",
    "localtime",
    "mono",
    "perl",
    "python",
];
/// What the programs in a `bin` folder need from beside it. The rest may be private: keys lie
/// beside both `~/.cargo/bin` and `~/.local/bin`.
const BESIDE_BIN: [&str; 8] =
    ["Cellar", "conf", "include", "lib", "lib64", "libexec", "opt", "pyvenv.cfg"];

#[derive(Clone, Debug, PartialEq, Eq)]
enum Entry {
    Readable,
    Hidden,
    /// A symbolic link on the way to something readable, with its target.
    Link(PathBuf),
}

/// Paths that have no link among their folders. The nearest entry above a file decides on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mounts(BTreeMap<PathBuf, Entry>);

impl Mounts {
    /// The system's programs and libraries, and those on the `PATH`.
    pub fn installed() -> Self {
        let mut mounts = Self::default();
        SYSTEM.iter().for_each(|folder| mounts.show(Path::new(folder)));
        for entry in entries(Path::new("/etc")) {
            let name = entry.file_name();
            if SYSTEM_SETTINGS.iter().any(|start| name.to_string_lossy().starts_with(start)) {
                mounts.show(&entry.path());
            }
        }
        search_path().for_each(|folder| mounts.show_programs(&folder));
        for interpreter in ["python3", "node", "java"].into_iter().filter_map(on_search_path) {
            let file = mounts.follow(&interpreter);
            file.parent().into_iter().for_each(|folder| mounts.show_programs(folder));
        }
        user_packages().into_iter().flat_map(|it| subfolders(&it.join("lib"))).for_each(|folder| {
            if name_of(&folder).starts_with("python") {
                mounts.show(&folder);
            }
        });
        mounts
    }

    /// Hides this program and its Python package wherever they are installed, since they play
    /// perfectly.
    pub fn hide_solver(&mut self) {
        let shown = self.0.iter().filter(|(_, entry)| **entry == Entry::Readable);
        let mut copies: Vec<PathBuf> = env::current_exe().into_iter().collect();
        shown.for_each(|(folder, _)| find_solver(folder, 0, &mut copies));
        for real in copies.iter().filter_map(|it| it.canonicalize().ok()) {
            self.0.insert(real, Entry::Hidden);
        }
    }

    /// Shows a folder of programs, with the libraries that belong to it.
    pub fn show_programs(&mut self, folder: &Path) {
        self.show(folder);
        match folder.parent() {
            // A version manager such as pyenv keeps the real programs beside its shims.
            Some(parent) if folder.ends_with("shims") => self.show(parent),
            Some(parent) if folder.ends_with("bin") && !is_too_wide(parent) => {
                BESIDE_BIN.iter().for_each(|name| self.show(&parent.join(name)));
            }
            _ => {}
        }
    }

    pub fn show(&mut self, path: &Path) {
        let real = path.exists().then(|| self.follow(path));
        if let Some(real) = real.filter(|real| !is_too_wide(real)) {
            self.0.insert(real, Entry::Readable);
        }
    }

    /// Hides a real path, unless exactly that is shown.
    pub fn hide(&mut self, real: PathBuf) {
        self.0.entry(real).or_insert(Entry::Hidden);
    }

    /// The real path behind an absolute one, which need not exist. The links on the way are shown.
    pub fn follow(&mut self, path: &Path) -> PathBuf {
        let mut real = PathBuf::new();
        for part in path.components() {
            if part == Component::ParentDir {
                real.pop();
                continue;
            }
            real.push(part);
            // A circle of links does not exist, so this ends.
            if let Some(target) = real.read_link().ok().filter(|_| real.exists()) {
                self.0.insert(real.clone(), Entry::Link(target.clone()));
                real.pop();
                real = self.follow(&real.join(target));
            }
        }
        real
    }

    pub fn shows(&self, real: &Path) -> bool {
        let mut above = real.ancestors().filter_map(|folder| self.0.get(folder));
        above.next() == Some(&Entry::Readable)
    }

    /// The arguments of bubblewrap that mount all this, and make sure of `working_folder`.
    pub fn arguments(&self, working_folder: &Path) -> Vec<OsString> {
        let (mut arguments, mut empty_folders) = (Vec::new(), Vec::new());
        let mut add = |flag: &str, paths: &[&Path]| {
            arguments.push(flag.into());
            arguments.extend(paths.iter().map(OsString::from));
        };
        // The way to a file under the scratch folder's path must not become writable with it.
        let shown = self.0.iter().filter(|(_, entry)| **entry != Entry::Hidden);
        for path in shown.map(|(path, _)| path.as_path()).chain([working_folder]) {
            let top = path.ancestors().find(|it| it.parent() == Some(Path::new(SCRATCH_FOLDER)));
            let is_on_the_way = |top: &&Path| top.is_dir() && !top.is_symlink() && !self.shows(top);
            if let Some(top) = top.filter(|top| !empty_folders.contains(top)).filter(is_on_the_way)
            {
                add("--tmpfs", &[top]);
                empty_folders.push(top);
            }
        }
        for (path, entry) in &self.0 {
            match (entry, path.parent().is_some_and(|parent| self.shows(parent))) {
                (Entry::Readable, false) => add("--ro-bind", &[path, path]),
                (Entry::Link(target), false) => add("--symlink", &[target, path]),
                (Entry::Hidden, true) => match path.symlink_metadata() {
                    Ok(found) if found.is_dir() => {
                        add("--tmpfs", &[path]);
                        empty_folders.push(path);
                    }
                    Ok(found) if found.is_file() => {
                        add("--ro-bind", &[Path::new("/dev/null"), path])
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        add("--dir", &[working_folder]);
        empty_folders.iter().for_each(|folder| add("--remount-ro", &[folder]));
        arguments
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(folder).map(|it| it.path()).filter(|it| it.is_dir())
}

/// Looks wherever installers and version managers put programs and Python packages.
fn find_solver(folder: &Path, depth: u32, found: &mut Vec<PathBuf>) {
    let copy = folder.join("ponghauki");
    found.extend((copy.is_file() || name_of(folder).ends_with("-packages")).then_some(copy));
    let holds_versions = ["versions", "envs", "installs", "python"].contains(&&*name_of(folder));
    for inner in subfolders(folder).filter(|it| depth < 8 && !it.is_symlink()) {
        let name = name_of(&inner);
        if holds_versions
            || ["bin", "lib", "lib64", "local", "versions", "envs", "installs"].contains(&&*name)
            || name.starts_with("python")
            || name.starts_with("pypy")
            || name.ends_with("-packages")
        {
            find_solver(&inner, depth + 1, found);
        }
    }
}

/// Where `pip install --user` installs.
pub(super) fn user_packages() -> Option<PathBuf> {
    env::var_os("PYTHONUSERBASE")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".local")))
}

/// Whether a folder holds far more than any program's files: the home or the temporary folder, or
/// one above them.
pub(super) fn is_too_wide(folder: &Path) -> bool {
    let home = env::home_dir().and_then(|home| home.canonicalize().ok());
    Path::new(SCRATCH_FOLDER).starts_with(folder) || home.is_some_and(|it| it.starts_with(folder))
}

/// The folders of the `PATH`, without those that depend on the working folder.
pub(super) fn search_path() -> impl Iterator<Item = PathBuf> {
    let all: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    all.into_iter().filter(|folder| folder.is_absolute())
}

pub(super) fn on_search_path(name: &str) -> Option<PathBuf> {
    search_path().map(|folder| folder.join(name)).find(|file| file.is_file())
}
