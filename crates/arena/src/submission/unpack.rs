//! Copying folders and unpacking archives within limits, and never outside the target.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use walkdir::WalkDir;
use zip::ZipArchive;

/// Why work on a submission has ended.
#[derive(Debug, thiserror::Error)]
pub(super) enum Halt {
    /// By the fault of what was handed in.
    #[error("{0}")]
    Flawed(String),
    /// As by a full disk.
    #[error(transparent)]
    Machine(#[from] io::Error),
}

/// What may still be written.
pub(super) struct Allowance {
    pub bytes: u64,
    files: u64,
    limit: &'static str,
}

impl Allowance {
    pub const STUDENT: Self =
        Self { bytes: 256 << 20, files: 20_000, limit: "256 MiB or 20,000 files" };
    pub const CLASS: Self =
        Self { bytes: 4 << 30, files: 500_000, limit: "4 GiB or 500,000 files" };

    /// Copies a file or a folder. A link counts only if it leads to a file in that folder.
    pub fn copy(&mut self, source: &Path, target: &Path) -> Result<(), Halt> {
        let real = source.canonicalize()?;
        let entries = WalkDir::new(&real).sort_by_file_name().into_iter();
        for entry in entries
            .filter_entry(|it| it.depth() == 0 || !is_litter(&it.file_name().to_string_lossy()))
        {
            let path = entry.map_err(io::Error::from)?.into_path();
            if path.is_file() && path.canonicalize()?.starts_with(&real) {
                let inner = path.strip_prefix(&real).into_iter().flat_map(Path::components);
                let copy: PathBuf = target.components().chain(inner).collect();
                self.write(&copy, File::open(&path)?)?;
            }
        }
        Ok(())
    }

    /// Unpacks the plain files of a zip or a tar into the folder `target`.
    pub fn unpack(&mut self, archive: &Path, target: &Path) -> Result<(), Halt> {
        let (file, name) =
            (File::open(archive)?, archive.file_name().unwrap_or_default().to_string_lossy());
        let damaged = |why: &dyn ToString| {
            Halt::Flawed(format!("{name} cannot be unpacked: {}", why.to_string()))
        };
        let mut write = |path: &[u8], content: &mut dyn Read| {
            // Some tools on Windows write backslashes.
            let path = PathBuf::from(String::from_utf8_lossy(path).replace('\\', "/"));
            if !path.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir)) {
                return Err(damaged(&format!("the path {} leads out of it", path.display())));
            }
            if path.to_string_lossy().ends_with('/')
                || path.iter().any(|it| is_litter(&it.to_string_lossy()))
            {
                return Ok(());
            }
            self.write(&target.join(path), content).map_err(|halt| match halt {
                Halt::Flawed(why) => damaged(&why),
                other => other,
            })
        };
        let ending = archive.extension().unwrap_or_default().to_ascii_lowercase();
        if !["tar", "gz", "tgz"].iter().any(|it| ending == *it) {
            let mut zip = ZipArchive::new(file).map_err(|it| damaged(&it))?;
            for index in 0..zip.len() {
                let mut entry = zip.by_index(index).map_err(|it| damaged(&it))?;
                // macOS writes names in UTF-8 without saying so.
                let path = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).to_owned();
                if entry.is_file() {
                    write(path.as_bytes(), &mut entry)?;
                }
            }
            return Ok(());
        }
        let content: Box<dyn Read> =
            if ending == "tar" { Box::new(file) } else { Box::new(GzDecoder::new(file)) };
        // This also bounds what is read and not written, such as the names.
        let mut tar = tar::Archive::new(content.take(2 * Self::STUDENT.bytes));
        for entry in tar.entries().map_err(|it| damaged(&it))? {
            let mut entry = entry.map_err(|it| damaged(&it))?;
            if entry.header().entry_type().is_file() {
                let path = entry.path_bytes().into_owned();
                write(&path, &mut entry)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, path: &Path, mut content: impl Read) -> Result<(), Halt> {
        let too_large = || Halt::Flawed(format!("it is larger than the limit of {}", self.limit));
        self.files = self.files.checked_sub(1).ok_or_else(too_large)?;
        let mut options = File::options();
        // Archives and platforms lose the mark of an executable.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
        let created = fs::create_dir_all(path.parent().unwrap_or(path))
            .and_then(|()| options.write(true).create_new(true).open(path));
        let mut file = created.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists
            | ErrorKind::NotADirectory
            | ErrorKind::InvalidFilename
            | ErrorKind::InvalidInput => {
                let name = path.file_name().unwrap_or_default().display();
                Halt::Flawed(format!("no file can be made of {name}: {error}"))
            }
            _ => Halt::Machine(error),
        })?;
        let mut chunk = [0; 32 << 10];
        loop {
            let length = content.read(&mut chunk).map_err(|why| Halt::Flawed(why.to_string()))?;
            if length == 0 {
                return Ok(());
            }
            self.bytes = self.bytes.checked_sub(length as u64).ok_or_else(too_large)?;
            file.write_all(&chunk[..length])?;
        }
    }
}

/// Whether a file or a folder of this name is left behind by a tool, and is nobody's work.
pub(super) fn is_litter(name: &str) -> bool {
    [".git", ".venv", "venv", "__MACOSX", "__pycache__", ".DS_Store", "Thumbs.db"].contains(&name)
        || name.starts_with("._")
}

pub(super) fn is_archive(file: &Path) -> bool {
    let name = file.to_string_lossy().to_lowercase();
    [".zip", ".tar", ".tar.gz", ".tgz"].iter().any(|ending| name.ends_with(ending))
}

/// A temporary folder that other users cannot read.
pub(super) fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("ponghauki-").tempdir()
}

/// The files under `root`, as sorted paths from there.
pub(super) fn files_in(root: &Path) -> io::Result<Vec<PathBuf>> {
    let entries =
        WalkDir::new(root).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    let files = entries.iter().filter(|it| it.file_type().is_file());
    Ok(files.filter_map(|it| Some(it.path().strip_prefix(root).ok()?.to_owned())).collect())
}

/// The digest of what `sha256sum` would print for all files under `root`.
pub(super) fn sha256(root: &Path) -> io::Result<String> {
    let mut all = Sha256::new();
    for file in files_in(root)? {
        let digest = Sha256::digest(fs::read(root.join(&file))?);
        all.update(format!("{digest:x}  {}\n", file.display()));
    }
    Ok(format!("{:x}", all.finalize()))
}
