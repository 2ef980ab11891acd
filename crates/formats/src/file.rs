//! Writing a file so that it appears whole or not at all, and takes the place of no other work.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Creates or replaces the file at `path` with what `write` writes. After any failure, an older
/// file is as it was, and on Linux not even a killed process leaves a temporary one. A replaced file
/// keeps its permissions. A link is followed, and a device or pipe is written to as it is.
///
/// # Errors
/// If `write` fails, or the file cannot be written.
#[cfg(not(target_family = "wasm"))]
pub fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn io::Write) -> Result<(), E>,
) -> Result<(), E> {
    use std::io::{BufWriter, Write};

    let fill = |file: &File| -> Result<(), E> {
        let mut out = BufWriter::with_capacity(1 << 18, file);
        write(&mut out)?;
        Ok(out.flush()?)
    };
    if path.exists() && !path.is_file() {
        return fill(&File::create(path)?);
    }
    let draft = atomic_write_file::AtomicWriteFile::open(locate(path)?)?;
    fill(draft.as_file())?;
    #[cfg(windows)]
    wait_until_closed(path)?;
    Ok(draft.commit()?)
}

/// Windows replaces an open file only on some disks, and only if whoever opened it has allowed that.
/// A virus scanner or a reader soon closes it.
#[cfg(windows)]
fn wait_until_closed(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARING_VIOLATION: i32 = 32;
    for _ in 0..200 {
        let refusal = File::options().read(true).share_mode(0).open(path).err();
        if refusal.and_then(|it| it.raw_os_error()) != Some(SHARING_VIOLATION) {
            return Ok(());
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    Err(io::Error::other("a program has it open, so Windows cannot replace it; close it there"))
}

/// A kind of output, by what every release has written at the beginning of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    /// What a message calls it, with no article.
    pub name: &'static str,
    /// The first bytes.
    pub start: &'static str,
    /// Text that follows within 16 KiB, where the start alone would match the files of others.
    pub mark: &'static str,
}

impl Kind {
    /// A solved table.
    pub const TABLE: Self = Self { name: "table", start: "PHKTABLE", mark: "" };
    /// A drawing of boards or of the position graph.
    pub const FIGURE: Self = Self {
        name: "figure",
        start: r#"<svg xmlns="http://www.w3.org/2000/svg" width=""#,
        mark: r#"class="ink-paper""#,
    };

    /// Whether `path` is a file of this kind.
    ///
    /// # Errors
    /// If it is a file that cannot be read.
    pub fn is_of(self, path: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        if path.is_file() {
            File::open(path)?.take(16 << 10).read_to_end(&mut head)?;
        }
        let head = String::from_utf8_lossy(&head);
        Ok(head.starts_with(self.start) && head.contains(self.mark))
    }
}

/// Why an output must not go to a path.
#[derive(Debug, thiserror::Error)]
pub enum TargetError {
    /// Something else is there. A front end may let its user replace it all the same.
    #[error("this would replace a file that is no {} of ponghauki's; name another", .0.name)]
    OtherKind(Kind),
    /// The path is a folder, lies in none, or cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Checks, before long work is spent on the content, that [`replace`] has a place to write to, and
/// that nothing but an empty file or an earlier output of this `kind` would be lost. With `force`,
/// any file may be.
///
/// # Errors
/// If not.
pub fn check_target(path: &Path, kind: Kind, force: bool) -> Result<(), TargetError> {
    if path.is_dir() {
        return Err(io::Error::other("this is a folder; name a file in it").into());
    }
    locate(path)?;
    if force || !path.is_file() || path.metadata()?.len() == 0 || kind.is_of(path)? {
        Ok(())
    } else {
        Err(TargetError::OtherKind(kind))
    }
}

/// The file behind any links.
fn locate(path: &Path) -> io::Result<PathBuf> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if !path.parent().is_some_and(Path::is_dir) {
        return Err(io::Error::other("its folder does not exist; create it or name another"));
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_is_replaced_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        replace(&path, |out| out.write_all(b"older")).unwrap();
        let torn =
            replace(&path, |out| out.write_all(&[0; 1 << 20]).and(Err(io::Error::other("full"))));
        assert_eq!(torn.unwrap_err().to_string(), "full");
        assert_eq!(fs::read(&path).unwrap(), b"older");
        replace(&path, |out| out.write_all(b"newer")).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"newer");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    /// What has no name cannot be left behind, however the process ends.
    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_has_no_name_until_it_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let entries = || fs::read_dir(folder.path()).unwrap().count();
        replace(&folder.path().join("file"), |out| {
            out.write_all(&[0; 1 << 20])?;
            assert_eq!(entries(), 0);
            io::Result::Ok(())
        })
        .unwrap();
        assert_eq!(entries(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn a_private_file_stays_private() {
        use std::os::unix::fs::PermissionsExt;

        let file = tempfile::NamedTempFile::new().unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        replace(file.path(), |out| out.write_all(b"newer")).unwrap();
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    }
}
