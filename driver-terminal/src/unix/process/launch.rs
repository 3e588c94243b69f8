//! The shell, folder and environment that a command starts with.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use flow_engine::DriverError;
use flow_engine::action::Program;
use flow_engine::driver::SessionOptions;
use portable_pty::CommandBuilder;
use tempfile::TempDir;

use super::script::Script;
use crate::unix::prompt;

/// These describe the terminal or the shell that the host itself runs in.
const HOST_TERMINAL: [&str; 10] = [
    "COLUMNS",
    "LINES",
    "TMUX",
    "TMUX_PANE",
    "STY",
    "TERM_PROGRAM",
    "TERM_PROGRAM_VERSION",
    "KITTY_WINDOW_ID",
    "PS1",
    "PROMPT_COMMAND",
];
/// These would lead a program from a temporary home back to the real one.
const HOME_FOLDERS: [&str; 5] = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "ZDOTDIR"];
const UTF8_LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// A command that is ready to start.
pub(in crate::unix) struct Launch {
    pub command: CommandBuilder,
    pub folder: PathBuf,
    pub keep_shell: bool,
}

/// What the commands of one session share.
pub(in crate::unix) struct Surroundings {
    binary_folders: Vec<PathBuf>,
    options: SessionOptions,
    /// Once a command has asked for it, the later ones get it too.
    home: Option<TempDir>,
}

impl Surroundings {
    pub fn new(binary_folders: Vec<PathBuf>, options: &SessionOptions) -> Self {
        Self { binary_folders, options: options.clone(), home: None }
    }

    pub fn launch(&mut self, program: &Program) -> Result<Launch, DriverError> {
        if program.temporary_home && self.home.is_none() {
            let home = TempDir::with_prefix("flow-home-");
            self.home = Some(home.map_err(|error| DriverError::Failed(format!("can't make a home: {error}")))?);
        }
        let script = Script::new(&program.command)?;
        let folder = self.folder(program.folder.as_deref())?;
        let bash = find("bash", &env::var_os("PATH").unwrap_or_default(), Path::new(""))
            .ok_or_else(|| DriverError::Failed("commands run in bash, which is not on the PATH".into()))?;

        let mut command = CommandBuilder::new(&bash);
        command.cwd(&folder);
        command.env("PWD", &folder);
        self.set_environment(&mut command)?;
        for (name, value) in program.env.iter().chain(&script.values) {
            command.env(name, value);
        }
        // Else a wait could match the program's name in the shell's complaint.
        if let Some(name) = script.sole_program()
            && find(&name, command.get_env("PATH").unwrap_or_default(), &folder).is_none()
            && !is_built_in(&bash, &name)
        {
            let place = if name.contains('/') { format!("in {}", folder.display()) } else { "on the PATH".into() };
            return Err(DriverError::Invalid(format!("there is no program `{name}` {place}")));
        }
        command.args(["--noprofile", "--norc"]);
        if program.keep_shell {
            prompt::environment(&script.text).iter().for_each(|(name, value)| command.env(name, value));
        } else {
            command.args(["-c", "--", &script.text, "bash"]);
        }
        Ok(Launch { command, folder, keep_shell: program.keep_shell })
    }

    /// The path with a leading `~` replaced by the commands' home.
    pub fn expand_home(&self, path: &Path) -> PathBuf {
        let home = self.home.as_ref().map(|home| home.path().to_owned()).or_else(env::home_dir);
        path.strip_prefix("~").ok().zip(home).map_or_else(|| path.to_owned(), |(rest, home)| home.join(rest))
    }

    pub fn remove_home(&mut self) {
        self.home = None;
    }

    fn folder(&self, named: Option<&Path>) -> Result<PathBuf, DriverError> {
        let named = self.expand_home(named.unwrap_or(Path::new(".")));
        let in_home = self.home.as_ref().map(|home| home.path().join(&named));
        let found = in_home.iter().chain([&named]).find(|folder| folder.is_dir());
        found
            .and_then(|folder| folder.canonicalize().ok())
            .ok_or_else(|| DriverError::Invalid(format!("there is no folder {}", named.display())))
    }

    fn set_environment(&self, command: &mut CommandBuilder) -> Result<(), DriverError> {
        HOST_TERMINAL.iter().for_each(|name| command.env_remove(name));
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        if let Some(locale) = &self.options.locale {
            command.env("LC_ALL", format!("{}.UTF-8", locale.replace('-', "_")));
        } else if ["LC_ALL", "LC_CTYPE", "LANG"].iter().all(|name| command.get_env(name).is_none_or(OsStr::is_empty)) {
            command.env("LANG", UTF8_LOCALE);
        }
        if let Some(zone) = &self.options.time_zone {
            command.env("TZ", zone);
        }
        if let Some(home) = &self.home {
            HOME_FOLDERS.iter().for_each(|name| command.env_remove(name));
            command.env("HOME", home.path());
        }
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(self.binary_folders.iter().cloned().chain(env::split_paths(&inherited)));
        command.env("PATH", path.map_err(|error| DriverError::Invalid(format!("can't extend the PATH: {error}")))?);
        Ok(())
    }
}

fn find(program: &str, path: &OsStr, folder: &Path) -> Option<PathBuf> {
    let places = if program.contains('/') { vec![PathBuf::new()] } else { env::split_paths(path).collect() };
    places.into_iter().map(|place| folder.join(place).join(program)).find(|file| file.is_file())
}

fn is_built_in(bash: &Path, name: &str) -> bool {
    let mut ask = Command::new(bash);
    ask.args(["-c", r#"PATH= type -t -- "$0""#, name]).stdin(Stdio::null());
    ask.output().is_ok_and(|answer| matches!(answer.stdout.trim_ascii(), b"builtin" | b"keyword" | b"function"))
}
