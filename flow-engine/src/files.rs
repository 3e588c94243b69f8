//! Reads the files that people write, and stores ours so that a crash or a second run leaves them whole.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Reads UTF-8, or UTF-16 with a byte order mark.
pub fn read_text(path: &Path) -> io::Result<String> {
    match encoding_rs::UTF_8.decode(&fs::read(path)?) {
        (text, _, false) => Ok(text.into_owned()),
        (_, encoding, true) => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("it is not valid {}; save it as UTF-8", encoding.name()),
        )),
    }
}

/// Replaces a file in one move, and creates its folder. An error names the file.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, 0o666)
}

/// Like [`write_whole`], for a file that only its owner may read.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, 0o600)
}

fn replace(path: &Path, bytes: &[u8], #[cfg_attr(not(unix), expect(unused))] mode: u32) -> io::Result<()> {
    let folder = folder_of(path);
    let write = || {
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
        let mut draft = builder.tempfile_in(folder)?;
        draft.write_all(bytes)?;
        draft.persist(path).map(drop).map_err(io::Error::from)
    };
    write().map_err(|error| io::Error::new(error.kind(), format!("can't write {}: {error}", path.display())))
}

/// The folder that a file is in, which is never the empty path.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
