//! The files that a new project, and a new flow, start from.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{CONFIG_FILE, CREDENTIALS_FILE, FOLDER, SLAPIFY_FOLDER};
use crate::files::{keep_out_of_git, write_private, write_whole};

/// The JSON Schema of `config.yaml`.
pub const SCHEMA: &str = include_str!("starter/config.schema.json");

/// Writes starter settings and a first flow under `root`, and gives the files that it made. None is overwritten.
pub fn init(root: &Path) -> io::Result<Vec<PathBuf>> {
    let folder = root.join(FOLDER);
    if root.join(SLAPIFY_FOLDER).join(CONFIG_FILE).exists() && !folder.join(CONFIG_FILE).exists() {
        return Err(io::Error::other("the .slapify folder here works as it is, and new settings would hide it"));
    }
    let credentials = folder.join(CREDENTIALS_FILE);
    keep_out_of_git(&credentials)?;
    keep_out_of_git(&folder.join("state"))?;
    let mut files = vec![
        (folder.join(CONFIG_FILE), include_str!("starter/config.yaml")),
        (folder.join("config.schema.json"), SCHEMA),
        (credentials.clone(), include_str!("starter/profiles.yaml")),
    ];
    if !folder.join(CONFIG_FILE).exists() {
        files.push((root.join("tests").join("example.flow"), include_str!("starter/example.flow")));
    }
    files.retain(|(path, _)| !path.exists());
    for (path, text) in &files {
        (if *path == credentials { write_private } else { write_whole })(path, text.as_bytes())?;
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// The path of a new flow in a folder, unless there is such a flow already.
pub fn new_flow_path(folder: &Path, name: &str) -> io::Result<PathBuf> {
    match folder.join(format!("{}.flow", name.strip_suffix(".flow").unwrap_or(name))) {
        path if path.exists() => {
            Err(io::Error::new(io::ErrorKind::AlreadyExists, format!("{} exists already", path.display())))
        }
        path => Ok(path),
    }
}

/// Writes a flow, and refuses to replace one.
pub fn create_flow(path: &Path, lines: &[String]) -> io::Result<()> {
    if lines.iter().all(|line| line.trim().is_empty()) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "a flow needs a step, so nothing was written"));
    }
    let write = || {
        fs::create_dir_all(crate::files::folder_of(path))?;
        File::create_new(path)?.write_all((lines.join("\n") + "\n").as_bytes())
    };
    write().map_err(|error| io::Error::new(error.kind(), format!("can't create {}: {error}", path.display())))
}
