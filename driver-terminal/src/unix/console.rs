//! One flow's terminal: its size, its folders, and the program that runs in it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use flow_engine::DriverError;
use flow_engine::action::{ActionError, Program};
use flow_engine::driver::SessionOptions;
use tokio::sync::watch;

use super::display::{Emulator, View};
use super::input::{Stroke, Typist};
use super::output::Running;
use super::process::Surroundings;
use super::support::check_size;
use crate::Terminal;

pub(super) struct Console {
    pub view: watch::Sender<View>,
    size: (u16, u16),
    // Before `surroundings`, so that the program has ended when its temporary home is removed.
    running: Option<(Running, Typist)>,
    surroundings: Surroundings,
    folder: PathBuf,
}

impl Console {
    pub fn new(terminal: &Terminal, options: &SessionOptions) -> Result<Self, DriverError> {
        check_size(terminal.size)?;
        Ok(Self {
            view: watch::Sender::new(View::new(Emulator::new(terminal.size).frame())),
            size: terminal.size,
            running: None,
            surroundings: Surroundings::new(terminal.binary_folders.clone(), options),
            folder: PathBuf::new(),
        })
    }

    pub fn spawn(&mut self, program: &Program) -> Result<(), DriverError> {
        let size = program.size.unwrap_or(self.size);
        check_size(size)?;
        let launch = self.surroundings.launch(program)?;
        self.running = None;
        self.size = size;
        self.folder = launch.folder.clone();
        let running = Running::start(launch, size, self.view.clone())
            .map_err(|error| DriverError::Failed(format!("can't start the command: {error}")))?;
        self.running = Some((running, Typist::default()));
        Ok(())
    }

    pub fn send(&mut self, strokes: &[Stroke], wanted: &dyn Fn() -> bool) -> Result<(), ActionError> {
        let Some((running, typist)) = &mut self.running else {
            let reason = "nothing runs in the terminal; start a command first, as in Run `bash` in a terminal";
            return Err(DriverError::Invalid(reason.into()).into());
        };
        typist.send(running, strokes, wanted)
    }

    pub fn resize(&mut self, size: (u16, u16)) -> Result<(), DriverError> {
        check_size(size)?;
        self.size = size;
        let Some((running, typist)) = &mut self.running else {
            self.view.send_modify(|view| view.restart(Emulator::new(size).frame()));
            return Ok(());
        };
        // A program that is still starting has read its size, but may not yet listen for a change.
        typist.wait_for_rest(running);
        running.resize(size).map_err(|error| DriverError::Failed(format!("can't resize the terminal: {error}")))
    }

    /// The text of a file; `None` if there is none. What is not a plain file, such as a folder, reads as empty.
    pub fn read_file(&self, path: &Path) -> Result<Option<String>, DriverError> {
        let path = self.folder.join(self.surroundings.expand_home(path));
        let read = path.metadata().and_then(|file| if file.is_file() { std::fs::read(&path) } else { Ok(Vec::new()) });
        match read {
            Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into_owned())),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            Err(error) => Err(DriverError::Failed(format!("can't read {}: {error}", path.display()))),
        }
    }

    pub fn clipboard(&self) -> String {
        self.running.as_ref().map(|(running, _)| running.clipboard()).unwrap_or_default()
    }

    pub fn close(&mut self) {
        self.running = None;
        self.surroundings.remove_home();
    }
}
