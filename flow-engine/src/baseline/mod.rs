//! Stored captures that a screen is compared with.
//!
//! Those of `menu.flow` lie in the folder `menu.flow.baselines`, one for each name, platform and size. A capture
//! that has no baseline, or differs from it, is kept beside it as a candidate, and is accepted only on request.

pub(crate) mod text;

use std::io;
use std::path::{Path, PathBuf};

use flow_syntax::Platform;

use crate::fault::{Fault, flow_fault};
use crate::files::write_whole;
use crate::screen::Rect;

/// The place of one baseline.
pub(crate) struct Baseline {
    pub path: PathBuf,
    pub candidate: PathBuf,
}

impl Baseline {
    /// `flow` is the file that holds the step.
    pub fn new(flow: &Path, name: &str, platform: Platform, viewport: Rect, extension: &str) -> Self {
        let folder = flow.with_added_extension("baselines");
        let stem = format!("{}.{platform}-{}x{}", file_name(name), viewport.width, viewport.height);
        Self {
            path: folder.join(format!("{stem}.{extension}")),
            candidate: folder.join(format!("{stem}.candidate.{extension}")),
        }
    }

    /// What `read` makes of the file; `None` where there is no baseline yet.
    pub fn load<T>(&self, read: impl FnOnce(&Path) -> io::Result<T>) -> Result<Option<T>, Fault> {
        match read(&self.path) {
            Ok(stored) => Ok(Some(stored)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(file_fault(format!("can't read the baseline {}: {error}", self.path.display()))),
        }
    }

    pub fn propose(&self, capture: &[u8]) -> Result<(), Fault> {
        write_whole(&self.candidate, capture).map_err(file_fault)
    }

    pub fn accept(&self, capture: &[u8]) -> Result<(), Fault> {
        write_whole(&self.path, capture).map_err(file_fault)?;
        self.withdraw_candidate();
        Ok(())
    }

    /// A candidate is out of date once the screen matches the baseline.
    pub fn withdraw_candidate(&self) {
        let _ = std::fs::remove_file(&self.candidate);
    }
}

pub(crate) fn file_fault(error: impl ToString) -> Fault {
    flow_fault(error.to_string())
}

/// Different names give different files, and none leads out of the folder.
pub(crate) fn file_name(name: &str) -> String {
    let escape = |c: char| match c {
        _ if c.is_alphanumeric() || " -_".contains(c) => c.to_string(),
        _ => c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
    };
    name.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_baseline_lies_beside_its_flow_whatever_its_name() {
        let viewport = Rect::new(0.0, 0.0, 80.0, 30.0);
        let baseline = Baseline::new(Path::new("tests/menu.flow"), "../café 1", Platform::Terminal, viewport, "txt");
        assert_eq!(baseline.path, Path::new("tests/menu.flow.baselines/%2E%2E%2Fcafé 1.terminal-80x30.txt"));
    }
}
