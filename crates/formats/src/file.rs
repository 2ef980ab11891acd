//! Writing a file so that it appears whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Creates or replaces the file at `path` with what `write` writes. After any failure, an older
/// file is as it was, and on Linux not even a killed process leaves a temporary one. A replaced file
/// keeps its permissions. A link is followed, and a device or pipe is written to as it is.
///
/// # Errors
/// If `write` fails, or the file cannot be written.
pub fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let fill = |file: &File| -> Result<(), E> {
        let mut out = BufWriter::with_capacity(1 << 18, file);
        write(&mut out)?;
        Ok(out.flush()?)
    };
    if path.exists() && !path.is_file() {
        return fill(&File::create(path)?);
    }
    let draft = AtomicWriteFile::open(locate(path)?)?;
    fill(draft.as_file())?;
    Ok(draft.commit()?)
}

/// Checks that [`replace`] would have a place to write to, before long work is spent on the content.
///
/// # Errors
/// If `path` is a folder, or lies in one that does not exist.
pub fn check_place(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Err(io::Error::other("this is a folder; name a file in it"));
    }
    locate(path).map(drop)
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
