//! The optional settings of a project: `config.yaml` and `credentials.yaml`, in `.flows/` or `.slapify/`.
//!
//! The engine reads its own keys. A plug-in reads its section, and a fault in it has its line:
//!
//! ```
//! # use flow_engine::Settings;
//! #[derive(serde::Deserialize)]
//! struct Report {
//!     output_dir: String,
//! }
//! let settings = Settings::from_yaml("report:\n  output_dir: out")?;
//! assert_eq!(settings.section::<Report>("report")?.unwrap().output_dir, "out");
//! # Ok::<(), Box<flow_engine::event::Failure>>(())
//! ```

mod capture;
pub(crate) mod config;
mod credentials;
mod document;
mod reader;
mod starter;

use std::path::{Path, PathBuf};

pub(crate) use capture::save_capture;
pub use capture::{CAPTURE_FILE, repair_credentials};
use config::{Config, SLAPIFY_ONLY};
pub(crate) use credentials::{Credentials, SHORTEST_TOKEN, Storage, Visits};
pub use credentials::{Profile, ProfileKind};
use document::Document;
pub use reader::Scalar;
use serde::de::DeserializeOwned;
pub use starter::{SCHEMA, create_flow, init, new_flow_path};

use crate::Variables;
use crate::event::Failure;
use crate::fault::{FailureKind, Fault};
use crate::files::{StateFolder, relative_to_here};
use crate::options::Options;
use crate::secret::Secrets;

const FOLDER: &str = ".flows";
const SLAPIFY_FOLDER: &str = ".slapify";
const CONFIG_FILE: &str = "config.yaml";
const CREDENTIALS_FILE: &str = "credentials.yaml";

/// The settings of a project. The default has none, and its root is the working folder.
#[derive(Clone, Default)]
pub struct Settings {
    root: PathBuf,
    pub(crate) document: Document,
    pub(crate) config: Config,
    pub(crate) credentials: Credentials,
    warnings: Vec<Failure>,
}

impl Settings {
    /// The nearest settings at or above the working folder, or the default if there are none.
    pub fn discover() -> Result<Self, Box<Failure>> {
        match Self::folder_near(&std::env::current_dir().unwrap_or_default()) {
            Some(folder) => Self::load(relative_to_here(&folder)),
            None => Ok(Self::default()),
        }
    }

    /// The nearest `.flows` or `.slapify` folder that holds settings, at or above a folder.
    pub fn folder_near(start: &Path) -> Option<PathBuf> {
        let mut folders = start.ancestors().flat_map(|above| [above.join(FOLDER), above.join(SLAPIFY_FOLDER)]);
        let holds =
            |folder: &Path, name| folder.join(name).exists() || folder.join(name).with_extension("yml").exists();
        folders.find(|folder| holds(folder, CONFIG_FILE) || holds(folder, CREDENTIALS_FILE))
    }

    /// Reads a `.flows` or `.slapify` folder. The folder above it is the project's root.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Box<Failure>> {
        let folder = folder.as_ref();
        let read = |name, private| match folder.join(name) {
            path if path.exists() => Document::read(&path, folder.ends_with(SLAPIFY_FOLDER), private),
            path if path.with_extension("yml").exists() => {
                let fault = Fault::new(FailureKind::Flow, format!("this file is read only if it is named {name}"));
                Err(Failure::of_file(path.with_extension("yml"), fault).into())
            }
            path => Ok(Document { path, ..Document::default() }),
        };
        let mut settings = Self::of(read(CONFIG_FILE, false)?)?;
        settings.root = folder.parent().unwrap_or(folder).to_owned();
        settings.credentials = Credentials::of(read(CREDENTIALS_FILE, true)?, &mut settings.warnings)?;
        Ok(settings)
    }

    /// Settings from the text of a `config.yaml`. Their root is the working folder.
    pub fn from_yaml(text: &str) -> Result<Self, Box<Failure>> {
        Self::of(Document { path: CONFIG_FILE.into(), text: text.to_owned(), ..Document::default() }.parsed()?)
    }

    fn of(document: Document) -> Result<Self, Box<Failure>> {
        let (config, mut warnings): (Config, _) = document.read_node(&document.root)?;
        warnings.retain(|warning| !SLAPIFY_ONLY.iter().any(|key| warning.message.starts_with(&format!("\"{key}\""))));
        let settings = Self { document, config, warnings, ..Self::default() };
        if let Some(version) = settings.config.version.as_ref().filter(|version| version.get() != Ok("1")) {
            return Err(
                settings.failure(version, "this is not a version of the settings that is known; the latest is 1")
            );
        }
        for (name, hook) in settings.document.root.get("hooks").map_or(&[][..], |hooks| hooks.entries()) {
            if hook.get("run").is_some() == hook.get("steps").is_some() {
                let fault = Fault::new(FailureKind::Flow, "a hook has either \"run\" or \"steps\"");
                return Err(settings.document.failure(name.span, fault));
            }
        }
        Ok(settings)
    }

    /// Moves the root, which is where commands run, where paths start, and where run state is kept.
    #[must_use]
    pub fn rooted_at(mut self, root: impl Into<PathBuf>) -> Self {
        self.root = root.into();
        self
    }

    /// The folder that holds the settings' folder.
    pub fn root(&self) -> &Path {
        if self.root.as_os_str().is_empty() { Path::new(".") } else { &self.root }
    }

    /// A path of the settings, which starts at the root.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    /// Reads a section, such as `browser`, with each `${NAME}` filled in from the environment. In `.flows`, a key
    /// that the type lacks is an error, and so is an unset name outside a [`Scalar`]; in `.slapify` both pass.
    pub fn section<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Box<Failure>> {
        let node = name.split('.').try_fold(&self.document.root, |node, key| node.get(key));
        node.map_or(Ok(None), |node| self.document.read_node(node).map(|(section, _)| section))
    }

    /// The stored logins, in the order of their file.
    pub fn profiles(&self) -> impl Iterator<Item = (&str, &Profile)> {
        self.credentials.profiles.iter().map(|(name, profile)| (name.as_str(), profile))
    }

    /// The keys of a `.slapify` folder that nothing reads.
    pub fn warnings(&self) -> &[Failure] {
        &self.warnings
    }

    /// The files that the settings were read from, or would be.
    pub fn files(&self) -> [PathBuf; 2] {
        [CONFIG_FILE, CREDENTIALS_FILE].map(|name| match self.document.path.parent() {
            Some(folder) => folder.join(name),
            None => self.resolve(FOLDER).join(name),
        })
    }

    pub(crate) fn state_folder(&self) -> StateFolder {
        StateFolder(self.resolve(FOLDER).join("state"))
    }

    pub(crate) fn failure(&self, at: &Scalar, message: impl Into<String>) -> Box<Failure> {
        self.document.failure(at.span(), Fault::new(FailureKind::Flow, message))
    }

    pub(crate) fn note_secrets(&self, secrets: &Secrets) {
        self.document.root.note_secrets(false, secrets);
        self.credentials.note_secrets(secrets);
    }

    /// Fills in what the options leave open, and gives the variables of the chosen environment.
    pub(crate) fn complete(&self, options: Options) -> Result<(Options, Variables), Box<Failure>> {
        let config = &self.config;
        let name = options.environment.clone().or_else(|| config.environment.clone());
        let unknown = |name| {
            let fault = crate::fault::unknown("environment", name, config.environments.keys());
            Failure::of_file(&self.files()[0], fault)
        };
        let environment =
            name.as_ref().map(|name| config.environments.get(name).ok_or_else(|| unknown(name))).transpose()?;
        let base_url = environment.and_then(|environment| environment.base_url.as_ref()).or(config.base_url.as_ref());
        let base_url = base_url.filter(|_| options.base_url.is_none()).map(|url| {
            url.get()
                .map(str::to_owned)
                .map_err(|name| self.failure(url, format!("the environment variable {name} is not set")))
        });
        let fallback = Options {
            base_url: base_url.transpose()?,
            environment: name,
            platform: config.platform.map(|platform| platform.0),
            viewport: config.viewport.map(|viewport| viewport.0),
            locale: config.locale.clone(),
            time_zone: config.timezone.clone(),
            timeout: config.timeout.map(|timeout| timeout.0.0),
            mode: config.mode.map(|mode| mode.0),
            retries: config.retries.map(|retries| retries.0.0),
            intelligent_retries: config.intelligent_retries,
            fail_on_flaky: config.fail_on_flaky,
            workers: config.workers.map(usize::from),
            credentials: environment
                .and_then(|chosen| chosen.credentials.clone())
                .or_else(|| config.credentials.clone()),
            ..Options::default()
        };
        let mut variables = Variables::new();
        for (name, value) in config.variables.iter().chain(environment.iter().flat_map(|chosen| &chosen.variables)) {
            // A variable whose source is unset stays unset, so that a step which reads it fails.
            match value.get() {
                Ok(text) => variables.insert(name.clone(), text.to_owned()),
                Err(_) => variables.remove(name),
            };
        }
        Ok((options.or(fallback), variables))
    }
}
