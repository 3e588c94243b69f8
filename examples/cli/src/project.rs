//! `flow init`, `flow create`, `flow credentials` and `flow fix-credentials`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use flow_engine::settings::{self, CAPTURE_FILE, ProfileKind};
use flow_engine::{DEFAULT_FOLDER, Settings, syntax};

use crate::Outcome;

#[derive(Args)]
pub struct CreateFlags {
    /// The flow's name
    name: String,
    /// The folder to write it in
    #[arg(short, long, default_value = DEFAULT_FOLDER)]
    dir: PathBuf,
}

#[derive(Args)]
pub struct RepairFlags {
    /// The files [default: temp_credentials.yaml, and the settings' credentials.yaml]
    files: Vec<PathBuf>,
    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn init() -> Outcome {
    let (created, mut out) = (settings::init(Path::new(""))?, io::stdout());
    for path in &created {
        writeln!(out, "Created {}", path.display())?;
    }
    writeln!(out, "{}", if created.is_empty() { "The settings are there already." } else { "Next: flow run" })?;
    Ok(true)
}

pub fn create(flags: CreateFlags) -> Outcome {
    let path = settings::new_flow_path(&flags.dir, &flags.name)?;
    let is_typed = io::stdin().is_terminal();
    if is_typed {
        eprintln!("Type one step on each line. An empty line ends the flow.");
    }
    let mut steps = Vec::new();
    for line in io::stdin().lines() {
        let line = line?;
        if is_typed && line.trim().is_empty() {
            break;
        }
        for step in syntax::parse(&line).iter().flat_map(|flow| &flow.steps).filter(|_| is_typed) {
            match &step.body.readings {
                Ok(_) => eprintln!("  reads as: {step}"),
                Err(why) => eprintln!("  needs a model: {}; {}", why.reason, why.suggestion),
            }
        }
        steps.push(line);
    }
    settings::create_flow(&path, &steps)?;
    writeln!(io::stdout(), "Created {0}\nNext: flow run {0}", path.display())?;
    Ok(true)
}

pub fn credentials() -> Outcome {
    let (settings, mut out) = (Settings::discover()?, io::stdout());
    let width = settings.profiles().map(|(name, _)| name.chars().count()).max();
    let Some(width) = width else {
        writeln!(out, "There are no profiles in {}.", settings.files()[1].display())?;
        return Ok(true);
    };
    for (name, profile) in settings.profiles() {
        let kind = match profile.kind() {
            ProfileKind::LoginForm => "login-form",
            ProfileKind::Inject => "inject",
            _ => "not usable in flows",
        };
        let sites = (!profile.sites().is_empty()).then(|| format!("for {}", profile.sites().join(", ")));
        let facts =
            [Some(kind), profile.username(), profile.has_one_time_code().then_some("one-time code"), sites.as_deref()];
        writeln!(out, "{name:width$}  {}", facts.into_iter().flatten().collect::<Vec<_>>().join(" · "))?;
    }
    Ok(true)
}

pub fn fix_credentials(mut flags: RepairFlags) -> Outcome {
    let (mut out, mut all_read) = (io::stdout(), true);
    if flags.files.is_empty() {
        let stored = Settings::folder_near(&std::env::current_dir()?).map(|folder| folder.join("credentials.yaml"));
        flags.files = [CAPTURE_FILE.into()].into_iter().chain(stored).filter(|path: &PathBuf| path.exists()).collect();
    }
    if flags.files.is_empty() {
        writeln!(out, "There are no credentials files.")?;
    }
    for path in &flags.files {
        match settings::repair_credentials(path, flags.dry_run) {
            Ok(stores) if stores.is_empty() => writeln!(out, "{}: nothing to repair", path.display())?,
            Ok(stores) if flags.dry_run => writeln!(out, "{}: would repair {}", path.display(), stores.join(", "))?,
            Ok(stores) => writeln!(out, "{}: repaired {}, and kept a backup", path.display(), stores.join(", "))?,
            Err(failure) => {
                eprintln!("{failure}");
                all_read = false;
            }
        }
    }
    Ok(all_read)
}
