//! Reads the files that people write, and stores ours so that a crash or a second run leaves them whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use unicode_normalization::{UnicodeNormalization, is_nfc};

const LOCK_RETRY: Duration = Duration::from_millis(15);
const MOST_TEXT_BYTES: u64 = 64 << 20;

/// Reads UTF-8, or UTF-16 with a byte order mark, of up to 64 MiB.
pub fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MOST_TEXT_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_TEXT_BYTES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than 64 MiB"));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, encoding, true) => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("it is not valid {}; save it as UTF-8", encoding.name()),
        )),
    }
}

/// Reads a flow, a table or settings, so that what looks the same in an editor is the same: accents are composed, as a
/// keyboard types them, and a file whose lines end in CR alone gets LF.
pub fn read_written(path: &Path) -> io::Result<String> {
    let text = read_text(path)?;
    let text = if is_nfc(&text) { text } else { text.nfc().collect() };
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
}

/// Replaces a file in one move, and creates its folder. A link stays a link, and the file keeps its permissions. An
/// error names the file.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, 0o666, fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.permissions()))
}

/// Like [`write_whole`], for a file that only its owner may read.
pub(crate) fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, 0o600, None)
}

fn replace(
    path: &Path,
    bytes: &[u8],
    #[cfg_attr(not(unix), expect(unused))] mode: u32,
    kept: Option<fs::Permissions>,
) -> io::Result<()> {
    let write = || {
        // A link to a device, such as /dev/null, is not followed, or the device would be replaced.
        let path = if path.is_file() { real_path(path) } else { path.to_owned() };
        fs::create_dir_all(folder_of(&path))?;
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
        let mut draft = builder.tempfile_in(folder_of(&path))?;
        kept.map(|permissions| draft.as_file().set_permissions(permissions)).transpose()?;
        draft.write_all(bytes)?;
        draft.persist(path).map(drop).map_err(io::Error::from)
    };
    write().map_err(|error| io::Error::new(error.kind(), format!("can't write {}: {error}", path.display())))
}

/// The folder that a file is in, which is never the empty path.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path as one would type it in the working folder.
pub(crate) fn relative_to_here(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let mut shared = here.ancestors().enumerate().filter(|(_, above)| above.parent().is_some());
    let climbed =
        shared.find_map(|(up, above)| Some(Path::new(&"../".repeat(up)).join(path.strip_prefix(above).ok()?)));
    climbed.unwrap_or_else(|| path.to_owned())
}

/// The one path of a file that may be named in several ways.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// Lists a file in the `.gitignore` beside it, unless it is there already.
pub(crate) fn keep_out_of_git(path: &Path) -> io::Result<()> {
    let (list, name) = (folder_of(path).join(".gitignore"), path.file_name().unwrap_or_default().to_string_lossy());
    let mut text = if list.exists() { fs::read(&list)? } else { Vec::new() };
    if String::from_utf8_lossy(&text).lines().any(|line| line.trim() == name) {
        return Ok(());
    }
    text.extend(text.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
    writeln!(text, "{name}")?;
    write_whole(&list, &text)
}

/// The folder where runs keep what they share. It ignores itself in git.
#[derive(Clone)]
pub(crate) struct StateFolder(pub PathBuf);

impl StateFolder {
    /// Waits until no other flow, in any process, holds the lock of this name. Dropping the file releases it.
    pub async fn lock(&self, name: &str) -> io::Result<File> {
        self.lock_any(&[name]).await.map(|(_, lock)| lock)
    }

    /// Waits for whichever of several locks is free first, and says which it took.
    pub async fn lock_any(&self, names: &[impl AsRef<str>]) -> io::Result<(usize, File)> {
        let folder = self.0.join("locks");
        fs::create_dir_all(&folder)?;
        if !self.0.join(".gitignore").exists() {
            write_whole(&self.0.join(".gitignore"), b"*\n")?;
        }
        // A blocking lock could not be given up when its flow is cancelled.
        loop {
            for (index, name) in names.iter().enumerate() {
                let file = File::create(folder.join(utf8_percent_encode(name.as_ref(), NON_ALPHANUMERIC).to_string()))?;
                match file.try_lock() {
                    Ok(()) => return Ok((index, file)),
                    Err(TryLockError::WouldBlock) => {}
                    Err(TryLockError::Error(error)) => return Err(error),
                }
            }
            tokio::time::sleep(LOCK_RETRY).await;
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_file_that_is_replaced_keeps_its_links_and_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        write_private(&file, b"old").unwrap();
        symlink(&file, &link).unwrap();
        write_whole(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(
            (fs::read(&file).unwrap(), file.metadata().unwrap().permissions().mode() & 0o777),
            (b"new".into(), 0o600)
        );
    }
}
