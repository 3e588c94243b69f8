//! The app under test: started on a free port, awaited, lent to flows, and always stopped.

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, join_all};
use serde::Deserialize;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::{oneshot, watch};

use crate::fault::{FailureKind, Fault};
use crate::hook::HostError;
use crate::panic::contain;
use crate::shell::Process;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const PROBE_INTERVAL: Duration = Duration::from_millis(10);

type Server = dyn Fn(tokio::net::TcpListener) -> LocalBoxFuture<'static, Result<(), HostError>> + Send + Sync;

/// How often the app under test is started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// Once; all flows share it.
    #[default]
    Run,
    /// Once for each worker, so that no two flows use one at the same time.
    Worker,
    /// For each attempt at each flow.
    Flow,
}

/// The app under test. It gives flows their base URL, and is not started if they have one already.
#[derive(Clone)]
pub struct App {
    start: Start,
    scope: Scope,
    ready: String,
    timeout: Duration,
}

#[derive(Clone)]
enum Start {
    Command(String),
    Closure(Arc<Server>),
}

impl App {
    /// A shell command that serves HTTP on 127.0.0.1 at `$PORT`. It runs in the project's root.
    pub fn command(line: impl Into<String>) -> Self {
        Self::new(Start::Command(line.into()))
    }

    /// A closure that serves HTTP on a listener, as `axum::serve` does. It runs on a thread and a runtime of its
    /// own, which are dropped to stop it.
    pub fn serve<F, E>(server: impl Fn(tokio::net::TcpListener) -> F + Send + Sync + 'static) -> Self
    where
        F: IntoFuture<Output = Result<(), E>, IntoFuture: 'static>,
        E: Into<HostError>,
    {
        let server =
            move |listener| server(listener).into_future().map(|ended| ended.map_err(Into::into)).boxed_local();
        Self::new(Start::Closure(Arc::new(server)))
    }

    fn new(start: Start) -> Self {
        Self { start, scope: Scope::default(), ready: "/".into(), timeout: DEFAULT_TIMEOUT }
    }

    /// Sets how often it is started. The default is once.
    #[must_use]
    pub fn per(mut self, scope: Scope) -> Self {
        self.scope = scope;
        self
    }

    /// Sets the path that answers with a status below 500 once the app is ready. The default is `/`.
    #[must_use]
    pub fn ready(mut self, path: &str) -> Self {
        self.ready = format!("/{}", path.trim_start_matches('/'));
        self
    }

    /// Sets how long it may take to get ready. The default is 60 s.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    async fn launch(&self, root: &Path) -> Result<Arc<Instance>, Fault> {
        let failed = |how: String| Fault::new(FailureKind::Driver, format!("the app under test {how}"));
        let instance = self.spawn(root).map_err(|error| failed(format!("could not start: {error}")))?;
        let ready = async {
            while !answers(instance.port, &self.ready).await {
                tokio::time::sleep(PROBE_INTERVAL).await;
            }
        };
        let fault = tokio::select! {
            () = ready => return Ok(Arc::new(instance)),
            how = instance.ended() => failed(format!("ended before it was ready: {how}")),
            () = tokio::time::sleep(self.timeout) => {
                failed(format!("did not answer at {}{} within {:?}", instance.url(), self.ready, self.timeout))
                    .help("it must listen on 127.0.0.1, at the port that it is given")
            }
        };
        let fault = instance.log(0).into_iter().fold(fault, Fault::note);
        instance.stop().await;
        Err(fault)
    }

    fn spawn(&self, root: &Path) -> std::io::Result<Instance> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let port = listener.local_addr()?.port();
        let running = match &self.start {
            Start::Command(line) => {
                drop(listener);
                Running::Process(Process::start(line, root, vec![("PORT".into(), port.to_string())], true)?)
            }
            Start::Closure(server) => serve_on_thread(server.clone(), listener)?,
        };
        Ok(Instance { port, running })
    }
}

fn serve_on_thread(server: Arc<Server>, listener: TcpListener) -> std::io::Result<Running> {
    listener.set_nonblocking(true)?;
    let ((stop, stopped), (ending, ended)) = (oneshot::channel(), watch::channel(None));
    let serve = move || -> Result<(), HostError> {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            tokio::select! {
                served = contain(async { server(listener).await }) => served?,
                _ = stopped => Ok(()),
            }
        })
    };
    let how = move || serve().map_or_else(|error| error.to_string(), |()| "it returned".into());
    std::thread::Builder::new().name("flow-app".into()).spawn(move || ending.send(Some(how())))?;
    Ok(Running::Thread { stop, ended })
}

/// Whether a GET of the path has a status below 500.
async fn answers(port: u16, path: &str) -> bool {
    let probe = async {
        let mut stream = tokio::net::TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?;
        stream
            .write_all(format!("GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: close\r\n\r\n").as_bytes())
            .await?;
        let mut status = [0; "HTTP/1.1 2".len()];
        stream.read_exact(&mut status).await.map(|_| status)
    };
    matches!(probe.await, Ok([b'H', b'T', b'T', b'P', .., b'1'..=b'4']))
}

struct Instance {
    port: u16,
    running: Running,
}

enum Running {
    Process(Process),
    Thread { stop: oneshot::Sender<()>, ended: watch::Receiver<Option<String>> },
}

impl Instance {
    fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    async fn ended(&self) -> String {
        match &self.running {
            Running::Process(process) => process.exited().await.map(|status| status.to_string()),
            Running::Thread { ended, .. } => {
                ended.clone().wait_for(Option::is_some).await.ok().and_then(|how| how.clone())
            }
        }
        .unwrap_or_default()
    }

    /// How it ended, if it has.
    fn ending(&self) -> Option<String> {
        match &self.running {
            Running::Process(process) => process.status().map(|status| status.to_string()),
            Running::Thread { ended, .. } => ended.borrow().clone(),
        }
    }

    fn process(&self) -> Option<&Process> {
        if let Running::Process(process) = &self.running { Some(process) } else { None }
    }

    fn log(&self, offset: u64) -> Option<String> {
        self.process()?.stdout.note("the app's log", offset)
    }

    async fn stop(self) {
        match self.running {
            Running::Process(process) => process.stop().await,
            Running::Thread { stop, mut ended } => {
                drop(stop);
                let _ = tokio::time::timeout(crate::engine::CLOSING_TIME, ended.wait_for(Option::is_some)).await;
            }
        }
    }
}

/// The running copies of an engine's app.
pub(crate) struct Apps {
    app: App,
    root: PathBuf,
    /// The shared copy, or why it did not start, which is then not waited for again by every flow.
    shared: tokio::sync::Mutex<Option<Result<Arc<Instance>, Fault>>>,
    idle: Mutex<Vec<Arc<Instance>>>,
}

/// A copy of the app, while one flow uses it.
pub(crate) struct Loan {
    instance: Arc<Instance>,
    log_offset: u64,
}

impl Apps {
    pub fn new(app: App, root: &Path) -> Self {
        Self { app, root: root.to_owned(), shared: tokio::sync::Mutex::default(), idle: Mutex::default() }
    }

    /// Lends a copy that is ready. One that has died since it was last used is replaced.
    pub async fn lend(&self) -> Result<Loan, Fault> {
        let is_alive = |instance: &Arc<Instance>| instance.ending().is_none();
        let instance = if self.app.scope == Scope::Run {
            let mut shared = self.shared.lock().await;
            match shared.take().filter(|started| started.as_ref().map_or(true, is_alive)) {
                Some(started) => shared.insert(started),
                None => shared.insert(self.app.launch(&self.root).await),
            }
            .clone()?
        } else {
            let idle = self.idle().pop().filter(is_alive);
            match idle {
                Some(instance) => instance,
                None => self.app.launch(&self.root).await?,
            }
        };
        Ok(Loan { log_offset: instance.process().map_or(0, |process| process.stdout.len()), instance })
    }

    pub async fn take_back(&self, loan: Loan) {
        match self.app.scope {
            Scope::Run => {}
            Scope::Worker => self.idle().push(loan.instance),
            Scope::Flow => stop(loan.instance).await,
        }
    }

    pub async fn stop_all(&self) {
        let mut all = std::mem::take(&mut *self.idle());
        all.extend(self.shared.lock().await.take().and_then(Result::ok));
        join_all(all.into_iter().map(stop)).await;
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Arc<Instance>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A copy that a flow still uses is stopped when that flow drops it.
async fn stop(instance: Arc<Instance>) {
    if let Some(instance) = Arc::into_inner(instance) {
        instance.stop().await;
    }
}

impl Loan {
    pub fn url(&self) -> String {
        self.instance.url()
    }

    /// What a failure should say of the app: whether it died, and what it logged during the flow.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let ending = self.instance.ending().map(|how| format!("the app under test has ended: {how}"));
        ending.into_iter().chain(self.instance.log(self.log_offset))
    }
}
