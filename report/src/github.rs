//! Annotations for GitHub Actions, which put each failure on its line of the flow.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flow_engine::event::{Event, Failure, FlowResult};
use flow_engine::{Reporter, async_trait};

use crate::wording::{earlier_failures, printable};

/// Writes an error for each failed flow, and a warning for each flaky one, as they end.
pub struct Github {
    out: Box<dyn Write + Send>,
    workspace: Option<PathBuf>,
}

impl Github {
    /// Writes to standard output, where GitHub looks, with paths relative to `GITHUB_WORKSPACE`.
    pub fn stdout() -> Self {
        Self { workspace: std::env::var_os("GITHUB_WORKSPACE").map(Into::into), ..Self::to(io::stdout()) }
    }

    /// Writes elsewhere, with paths as they are.
    pub fn to(out: impl Write + Send + 'static) -> Self {
        Self { out: Box::new(out), workspace: None }
    }

    fn annotation(&self, level: &str, result: &FlowResult, failure: &Failure) -> String {
        let file = property(&self.in_workspace(&failure.path).to_string_lossy());
        let title = property(&format!("{}{}", result.flow, if result.flaky { " (flaky)" } else { "" }));
        let message = data(&if result.passed() { failure.render_warning(false) } else { failure.render(false) });
        format!("::{level} file={file},line={},title={title}::{message}\n", failure.line)
    }

    fn in_workspace(&self, path: &Path) -> PathBuf {
        let inside = |root: &PathBuf| Some(std::path::absolute(path).ok()?.strip_prefix(root).ok()?.to_owned());
        self.workspace.as_ref().and_then(inside).unwrap_or_else(|| path.to_owned())
    }
}

#[async_trait]
impl Reporter for Github {
    async fn report(&mut self, event: &Event) -> io::Result<()> {
        let lines: String = match event {
            Event::FlowFinished { result } if result.flaky && result.passed() => {
                earlier_failures(result).take(1).map(|failure| self.annotation("warning", result, failure)).collect()
            }
            Event::FlowFinished { result } => {
                result.failure.iter().map(|failure| self.annotation("error", result, failure)).collect()
            }
            Event::SuiteFinished { result } => {
                result.errors.iter().map(|error| format!("::error title=flow::{}\n", data(error))).collect()
            }
            _ => return Ok(()),
        };
        self.out.write_all(lines.as_bytes()).and_then(|()| self.out.flush())
    }
}

fn data(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
