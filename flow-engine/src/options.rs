//! How flows are run: what a host, the environment and the settings can each say, in that order of precedence.

use std::fmt::Display;
use std::num::{NonZeroU32, NonZeroUsize};
use std::str::FromStr;
use std::time::Duration;

use flow_syntax::{Platform, UnknownName, Viewport};

use crate::event::Failure;
use crate::fault::{FailureKind, Fault};
use crate::step::{Mode, Timeouts};

/// The most times that a flow may be retried.
pub const MAX_RETRIES: u32 = 5;

/// How many flows run at once in a parallel run that names no number.
pub const DEFAULT_WORKERS: usize = 4;

/// How flows are run. What is left unset comes from its `FLOW_*` variable, then from the settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Opened when the browser is first needed, and the base of relative addresses.
    pub base_url: Option<String>,
    /// One of the settings' environments.
    pub environment: Option<String>,
    /// The platform of flows that name none, and the one that is run of those that name several.
    pub platform: Option<Platform>,
    /// The viewport of flows that name none.
    pub viewport: Option<Viewport>,
    /// The locale of flows that name none. The default is `en-US`.
    pub locale: Option<String>,
    /// The time zone of flows that name none. The default is UTC.
    pub time_zone: Option<String>,
    /// How long a step waits for its target or its check. The default is 5 s.
    pub timeout: Option<Duration>,
    /// How often a failed flow is run again, up to [`MAX_RETRIES`]. The default is 1 for a file and 0 for a text.
    pub retries: Option<u32>,
    /// A flow that failed its last three runs is not retried. The default is true.
    pub intelligent_retries: Option<bool>,
    /// A flow that passes only on a retry fails.
    pub fail_on_flaky: Option<bool>,
    /// The profile that a bare `Log in` prefers.
    pub credentials: Option<String>,
    /// The seed of made-up values. The default is a new one for each engine.
    pub seed: Option<u64>,
    /// How many flows of a suite run at once. The default is 1.
    pub workers: Option<usize>,
    /// A screen that has no baseline, or differs from it, becomes the baseline instead of failing.
    pub update_baselines: bool,
    /// The page that each flow ends on is audited.
    pub performance: bool,
    /// When a model may be asked. The default is hybrid.
    pub mode: Option<Mode>,
    /// A flow fails where its lock would change.
    pub locked: Option<bool>,
    /// No flow of a suite starts after one has failed.
    pub fail_fast: Option<bool>,
    /// How often each flow of a suite is run. The default is 1.
    pub repeat: Option<u32>,
    /// Runs the flows of these suites.
    pub suites: Vec<String>,
    /// Runs flows with any of these tags, and none that has one of those that start with `!`.
    pub tags: Vec<String>,
    /// Runs flows whose name, path or variant holds any of these texts, in any letter case.
    pub names: Vec<String>,
    /// Runs flows that failed when they were last run.
    pub last_failed: Option<bool>,
    /// Runs one part of what is selected.
    pub shard: Option<Shard>,
}

/// `FLOW_VAR_name` stands in for `--var name=…`.
pub(crate) fn variables_from_environment() -> impl Iterator<Item = (String, String)> {
    std::env::vars_os().filter_map(|(name, value)| {
        Some((name.to_str()?.strip_prefix("FLOW_VAR_")?.to_owned(), value.into_string().ok()?))
    })
}

impl Options {
    /// What the `FLOW_*` variables say.
    pub(crate) fn from_environment() -> Result<Self, Box<Failure>> {
        let list =
            |name| Ok::<_, Box<Failure>>(variable::<String>(name)?.iter().flat_map(|all| split_list(all)).collect());
        let switch = |name| variable(name).map(|value| value.map(|Switch(on)| on));
        Ok(Self {
            base_url: variable("FLOW_BASE_URL")?,
            environment: variable("FLOW_ENV")?,
            platform: variable("FLOW_PLATFORM")?,
            viewport: variable("FLOW_VIEWPORT")?,
            locale: variable("FLOW_LOCALE")?,
            time_zone: variable("FLOW_TIMEZONE")?,
            timeout: variable("FLOW_TIMEOUT")?.map(|Period(timeout)| timeout),
            retries: variable("FLOW_RETRIES")?.map(|Retries(retries)| retries),
            intelligent_retries: switch("FLOW_INTELLIGENT_RETRIES")?,
            fail_on_flaky: switch("FLOW_FAIL_ON_FLAKY")?,
            credentials: variable("FLOW_CREDENTIALS")?,
            seed: variable("FLOW_SEED")?,
            workers: variable("FLOW_WORKERS")?.map(NonZeroUsize::get),
            mode: variable("FLOW_MODE")?,
            locked: switch("FLOW_LOCKED")?,
            update_baselines: switch("FLOW_UPDATE_BASELINES")?.unwrap_or(false),
            performance: switch("FLOW_PERFORMANCE")?.unwrap_or(false),
            fail_fast: switch("FLOW_FAIL_FAST")?,
            repeat: variable("FLOW_REPEAT")?.map(NonZeroU32::get),
            suites: list("FLOW_SUITE")?,
            tags: list("FLOW_TAG")?,
            names: variable("FLOW_NAME")?.into_iter().collect(),
            last_failed: switch("FLOW_LAST_FAILED")?,
            shard: variable("FLOW_SHARD")?,
        })
    }

    /// These options, with what they leave unset taken from others.
    pub(crate) fn or(self, other: Self) -> Self {
        let list = |own: Vec<String>, other| if own.is_empty() { other } else { own };
        Self {
            base_url: self.base_url.or(other.base_url),
            environment: self.environment.or(other.environment),
            platform: self.platform.or(other.platform),
            viewport: self.viewport.or(other.viewport),
            locale: self.locale.or(other.locale),
            time_zone: self.time_zone.or(other.time_zone),
            timeout: self.timeout.or(other.timeout),
            retries: self.retries.or(other.retries),
            intelligent_retries: self.intelligent_retries.or(other.intelligent_retries),
            fail_on_flaky: self.fail_on_flaky.or(other.fail_on_flaky),
            credentials: self.credentials.or(other.credentials),
            seed: self.seed.or(other.seed),
            workers: self.workers.or(other.workers),
            mode: self.mode.or(other.mode),
            locked: self.locked.or(other.locked),
            update_baselines: self.update_baselines || other.update_baselines,
            performance: self.performance || other.performance,
            fail_fast: self.fail_fast.or(other.fail_fast),
            repeat: self.repeat.or(other.repeat),
            suites: list(self.suites, other.suites),
            tags: list(self.tags, other.tags),
            names: list(self.names, other.names),
            last_failed: self.last_failed.or(other.last_failed),
            shard: self.shard.or(other.shard),
        }
    }

    pub(crate) fn timeouts(&self) -> Timeouts {
        let usual = Timeouts::default();
        let step = self.timeout.unwrap_or(usual.step);
        Timeouts { step, wait: usual.wait.max(step) }
    }
}

fn variable<T: FromStr<Err: Display>>(name: &str) -> Result<Option<T>, Box<Failure>> {
    let value = std::env::var(name).ok().filter(|value| !value.is_empty());
    value.map(|value| value.parse()).transpose().map_err(|error| {
        Failure::of_file("<environment>", Fault::new(FailureKind::Flow, format!("{name}: {error}"))).into()
    })
}

/// The items between commas.
pub(crate) fn split_list(text: &str) -> impl Iterator<Item = String> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned)
}

fn not(found: &str, expected: &'static str) -> UnknownName {
    UnknownName { found: found.to_owned(), expected }
}

/// One of several equal parts of a suite, written `2/3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    pub(crate) fn holds(self, index: usize) -> bool {
        index % self.count + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let parse =
            |(number, count): (&str, &str)| Some(Self { number: number.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(parse).filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or_else(|| not(text, "a shard: K/N, with K from 1 to N"))
    }
}

/// A length of time: milliseconds, or a number with its unit.
#[derive(Clone, Copy)]
pub(crate) struct Period(pub Duration);

impl FromStr for Period {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        const YEAR: f64 = 365.0 * 24.0 * 3600.0;
        let number = text.trim().trim_end_matches(char::is_alphabetic);
        let unit = match text.trim()[number.len()..].to_lowercase().as_str() {
            "" | "ms" | "milliseconds" => 0.001,
            "s" | "sec" | "second" | "seconds" => 1.0,
            "m" | "min" | "minute" | "minutes" => 60.0,
            "h" | "hour" | "hours" => 3600.0,
            _ => 0.0,
        };
        let seconds = number.trim().parse::<f64>().unwrap_or(0.0) * unit;
        let period = (seconds > 0.0 && seconds <= YEAR).then(|| Self(Duration::from_secs_f64(seconds)));
        period.ok_or_else(|| not(text, "a length of time, such as 500ms, 30s or 2min"))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Retries(pub u32);

impl FromStr for Retries {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let retries = text.parse().ok().filter(|&retries| retries <= MAX_RETRIES);
        retries.map(Self).ok_or_else(|| not(text, "a number of retries, from 0 to 5"))
    }
}

struct Switch(bool);

impl FromStr for Switch {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        match text.to_lowercase().as_str() {
            "1" | "true" | "yes" | "on" => Ok(Self(true)),
            "0" | "false" | "no" | "off" => Ok(Self(false)),
            _ => Err(not(text, "1 or 0")),
        }
    }
}
