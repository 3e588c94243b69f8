//! What `${hooks:Name}` runs: steps in English, a shell command, or a host's closure.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;

use crate::Variables;
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::network::data::text_of;
use crate::panic::contain;
use crate::shell::Process;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// Any error of a host's code.
pub type HostError = Box<dyn std::error::Error + Send + Sync>;

type Closure = dyn Fn(HookCall) -> BoxFuture<'static, Result<HookOutput, HostError>> + Send + Sync;

/// Something that a flow runs by name: in `@setup`, in `@teardown`, or as a step.
#[derive(Clone)]
pub struct Hook {
    body: Body,
    timeout: Duration,
}

#[derive(Clone)]
enum Body {
    Steps(String),
    Command(String),
    Closure(Arc<Closure>),
}

/// What a hook is told of the flow that runs it.
#[derive(Clone)]
#[non_exhaustive]
pub struct HookCall {
    /// The flow's variables.
    pub variables: Variables,
    /// The flow's base URL.
    pub base_url: Option<String>,
}

/// What a hook gives back: nothing, a text, or variables.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct HookOutput {
    /// What `${hooks:Name}` stands for.
    pub text: String,
    /// Variables to set in the flow.
    pub variables: Variables,
}

impl Hook {
    /// Steps in English, which run in the flow's own sessions.
    pub fn steps(text: impl Into<String>) -> Self {
        Self { body: Body::Steps(text.into()), timeout: DEFAULT_TIMEOUT }
    }

    /// A shell command, which runs in the project's root. It gets `FLOW_BASE_URL`, and each variable as
    /// `FLOW_VAR_name`. What it prints is its result, and each field of a JSON object becomes a variable.
    pub fn command(line: impl Into<String>) -> Self {
        Self { body: Body::Command(line.into()), timeout: DEFAULT_TIMEOUT }
    }

    /// A closure. An error or a panic fails the step that ran it.
    pub fn closure<F, O>(closure: impl Fn(HookCall) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<O, HostError>> + Send + 'static,
        O: Into<HookOutput>,
    {
        let closure = move |call| closure(call).map(|result| result.map(Into::into)).boxed();
        Self { body: Body::Closure(Arc::new(closure)), timeout: DEFAULT_TIMEOUT }
    }

    /// Sets how long a command or a closure may take. The default is 60 s.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    pub(crate) fn english(&self) -> Option<&str> {
        if let Body::Steps(text) = &self.body { Some(text) } else { None }
    }

    /// Runs a command or a closure. A command joins `started`, as what it left running serves the rest of the flow.
    pub(crate) async fn call(
        &self,
        name: &str,
        call: HookCall,
        root: &Path,
        started: &mut Vec<Process>,
    ) -> Result<HookOutput, Fault> {
        let failed = |how: String| Fault::new(FailureKind::Check, format!("the hook \"{name}\" {how}"));
        let too_slow = || failed(format!("did not end within {:?}", self.timeout));
        match &self.body {
            Body::Steps(_) => Err(flow_fault(format!("the hook \"{name}\" is made of steps, and has no value"))
                .help(format!("run it on a line of its own: Run ${{hooks:{name}}}"))),
            Body::Closure(closure) => {
                match tokio::time::timeout(self.timeout, contain(async { closure(call).await })).await {
                    Ok(Ok(result)) => result.map_err(|error| failed(format!("failed: {error}"))),
                    Ok(Err(panic)) => Err(failed(format!("panicked: {panic}"))),
                    Err(_) => Err(too_slow()),
                }
            }
            Body::Command(line) => {
                let process = Process::start(line, root, call.environment(), false);
                let process = process.map_err(|error| failed(format!("could not start: {error}")))?;
                let fault = match tokio::time::timeout(self.timeout, process.exited()).await {
                    Ok(Some(status)) if status.success() => {
                        let output = HookOutput::printed(process.stdout.since(0));
                        started.push(process);
                        return Ok(output);
                    }
                    Ok(status) => failed(status.map_or("was lost".into(), |status| format!("failed with {status}"))),
                    Err(_) => too_slow(),
                };
                let notes = [process.stdout.note("its output", 0), process.stderr.note("its errors", 0)];
                process.stop().await;
                Err(notes.into_iter().flatten().fold(fault, Fault::note))
            }
        }
    }
}

impl HookCall {
    fn environment(self) -> Vec<(String, String)> {
        let plain = |name: String| name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let variables = self.variables.into_iter().map(|(name, value)| (format!("FLOW_VAR_{}", plain(name)), value));
        variables.chain(self.base_url.map(|url| ("FLOW_BASE_URL".to_owned(), url))).collect()
    }
}

impl HookOutput {
    fn printed(text: String) -> Self {
        let fields: serde_json::Map<_, _> = serde_json::from_str(&text).unwrap_or_default();

        Self { variables: fields.into_iter().map(|(name, value)| (name, text_of(&value))).collect(), text }
    }
}

impl From<()> for HookOutput {
    fn from((): ()) -> Self {
        Self::default()
    }
}

impl From<String> for HookOutput {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<Variables> for HookOutput {
    fn from(variables: Variables) -> Self {
        Self { variables, ..Self::default() }
    }
}
