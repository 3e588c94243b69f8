//! One browser behind a WebDriver, which serves one flow at a time.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use flow_engine::DriverError;
use tokio::time::timeout;

use super::client::Client;
use super::{bidi, capabilities, classic, gecko};
use crate::process::Process;
use crate::session::{Protocol, Setup, lock};
use crate::settings::Settings;

const LONGEST_CLEANING: Duration = Duration::from_secs(5);
const LONGEST_CLOSE: Duration = Duration::from_secs(10);

pub(super) struct Browser {
    client: Arc<Client>,
    socket: Option<Arc<bidi::Socket>>,
    user_agent: Option<String>,
    /// geckodriver, if the driver has started it.
    process: Mutex<Option<Process>>,
    context: Mutex<Option<Arc<dyn Protocol>>>,
}

impl Browser {
    /// Its I/O stays on the runtime that this is awaited on.
    pub async fn start(settings: &Settings) -> Result<Self, DriverError> {
        let (wanted, end) = (capabilities::wanted(settings)?, &settings.webdriver);
        let (process, address) = match &end.url {
            Some(url) => (None, url.clone()),
            None => gecko::start(end.geckodriver.as_deref()).await.map(|(process, url)| (Some(process), url))?,
        };
        let client = Arc::new(Client::connect(&address, wanted, process.is_none()).await?);
        let socket = match bidi::Socket::open(&client).await {
            Ok(socket) => socket,
            Err(error) => {
                client.close().await;
                return Err(error);
            }
        };
        let user_agent = settings.user_agent.clone();
        Ok(Self { client, socket, user_agent, process: Mutex::new(process), context: Mutex::default() })
    }

    pub fn has_ended(&self) -> bool {
        self.socket.as_ref().is_some_and(|socket| socket.connection.ended().is_some())
    }

    /// Makes a context with one blank tab.
    pub async fn new_context(&self, setup: Setup) -> Result<Arc<dyn Protocol>, DriverError> {
        let (client, user_agent) = (self.client.clone(), self.user_agent.as_deref());
        let context: Arc<dyn Protocol> = match &self.socket {
            Some(socket) => bidi::Context::open(client, socket, setup, user_agent, &self.download_folder()).await?,
            None => classic::Context::open(client, setup, user_agent).await?,
        };
        Ok(lock(&self.context).insert(context).clone())
    }

    fn download_folder(&self) -> String {
        match self.downloads() {
            Some(folder) => {
                let _ = std::fs::create_dir_all(&folder);
                folder.to_string_lossy().into_owned()
            }
            None if self.client.system().starts_with("win") => r"C:\Windows\Temp\flow-downloads".into(),
            None => "/tmp/flow-downloads".into(),
        }
    }

    /// The folder for downloads, if the browser is the driver's own.
    fn downloads(&self) -> Option<PathBuf> {
        lock(&self.process).as_ref().map(|process| process.folder().join("downloads"))
    }

    /// Removes what a flow has left, and says whether the browser is as good as new.
    pub async fn clean(&self) -> bool {
        let context = lock(&self.context).take();
        let cleaning = async {
            // Permissions and the clipboard belong to the whole browser.
            let in_doubt = context.is_some_and(|context| {
                let traces = &context.state().traces;
                traces.doubt || traces.copied
            });
            let Some(socket) = self.socket.as_ref().filter(|_| !in_doubt) else { return false };
            socket.remove_context().await.is_ok()
        };
        let clean = timeout(LONGEST_CLEANING, cleaning).await.unwrap_or(false);
        self.downloads().into_iter().for_each(|folder| drop(std::fs::remove_dir_all(folder)));
        clean
    }

    /// Ends the browser, and tells who uses it why.
    pub async fn end(&self, reason: &str) {
        self.socket.iter().for_each(|socket| socket.connection.end(reason));
        lock(&self.context).iter().for_each(|context| context.end(reason));
        *lock(&self.process) = None;
        if self.client.is_remote {
            let _ = timeout(LONGEST_CLOSE, self.client.close()).await;
        }
    }
}
