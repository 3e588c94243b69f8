//! Finds the flow files under some paths.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::event::Failure;
use crate::fault::flow_fault;
use crate::files::{read_written, real_path};
use crate::run::{has_extension, is_yaml};

/// Where flows are looked for when no path is given.
pub const DEFAULT_FOLDER: &str = "tests";

/// A flow file, or a path that should have given some and did not.
pub(crate) type Found = Result<PathBuf, Box<Failure>>;

/// The files in the order that they were named, each folder's by name, and then any in `usual`. None comes twice.
pub(crate) fn discover(paths: &[PathBuf], usual: Option<&Path>) -> Vec<Found> {
    let mut search = Search::default();
    for path in paths {
        if !path.is_dir() {
            search.file(path.clone());
        } else if !search.folder(path) {
            let fault = flow_fault(format!("{} holds no flows", path.display()))
                .help("a flow is a .flow file, or a terminal flow in a .yaml file");
            search.found.push(Err(Failure::of_file(path, fault).into()));
        }
    }
    if let Some(folder) = usual.filter(|folder| folder.is_dir()) {
        search.folder(folder);
    }
    search.found
}

#[derive(Default)]
struct Search {
    found: Vec<Found>,
    files: HashSet<PathBuf>,
    /// The folders being searched, so that a link back to one of them is not followed.
    ancestors: Vec<PathBuf>,
}

impl Search {
    fn file(&mut self, path: PathBuf) {
        if self.files.insert(real_path(&path)) {
            self.found.push(Ok(path));
        }
    }

    /// Searches a folder, and says whether it holds anything to report.
    fn folder(&mut self, folder: &Path) -> bool {
        let real = real_path(folder);
        if self.ancestors.contains(&real) {
            return false;
        }
        let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = match entries as io::Result<_> {
            Ok(paths) => paths,
            Err(error) => {
                let fault = flow_fault(format!("can't read {}: {error}", folder.display()));
                self.found.push(Err(Failure::of_file(folder, fault).into()));
                return true;
            }
        };
        paths.sort();
        self.ancestors.push(real);
        let mut holds_any = false;
        for path in paths.into_iter().filter(|path| !is_ignored(path)) {
            if path.is_dir() {
                holds_any |= self.folder(&path);
            } else if has_extension(&path, "flow") || (is_yaml(&path) && is_terminal_flow(&path)) {
                holds_any = true;
                self.file(path);
            }
        }
        self.ancestors.pop();
        holds_any
    }
}

/// Hidden files, packages, and caches such as Cargo's `target`.
fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name == "node_modules" || (name == "target" && path.join("CACHEDIR.TAG").exists())
}

/// Test folders hold other YAML too. This goes by the words alone, so that a flow with a syntax error is reported.
fn is_terminal_flow(path: &Path) -> bool {
    let text = match read_written(path) {
        // It is to be refused for its encoding, and not passed over.
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        }
        read => read,
    };
    let text = text.unwrap_or_default().to_lowercase();
    let has_steps = match text.trim_start().starts_with('{') {
        true => text.contains("steps"),
        false => text.lines().any(|line| line.trim_start_matches(['"', '\'', '“', '‘']).starts_with("steps")),
    };
    has_steps && text.contains("action")
}
