//! One WebDriver session over HTTP.

use std::error::Error;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use fantoccini::ClientBuilder;
use fantoccini::error::{CmdError, NewSessionError};
use fantoccini::wd::WebDriverCompatibleCommand;
use flow_engine::DriverError;
use http::Method;
use serde_json::{Map, Value, json};
use url::Url;

use crate::json::text;
use crate::session::{Failure, Outcome};

pub(super) const ENDED: &str = "the browser ended unexpectedly: it crashed, or was closed, killed or cut off";
const LONGEST_QUOTE: usize = 300;
const LAST_COMMAND: Duration = Duration::from_secs(2);

pub(super) struct Client {
    session: fantoccini::Client,
    url: Url,
    id: String,
    /// What the browser says that it is.
    pub capabilities: Value,
    /// Whether the browser may be on another machine.
    pub is_remote: bool,
}

/// Any command of a session, since fantoccini's own take only the elements and actions that it has made.
#[derive(Debug)]
struct Command(Method, String, Option<Value>);

impl WebDriverCompatibleCommand for Command {
    fn endpoint(&self, base: &Url, session: Option<&str>) -> Result<Url, url::ParseError> {
        base.join(&format!("session/{}/{}", session.unwrap_or_default(), self.1))
    }

    fn method_and_body(&self, _: &Url) -> (Method, Option<String>) {
        (self.0.clone(), self.2.as_ref().map(Value::to_string))
    }
}

impl Client {
    pub async fn connect(address: &str, wanted: Map<String, Value>, is_remote: bool) -> Result<Self, DriverError> {
        let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = url.ok_or_else(|| {
            DriverError::Invalid("the WebDriver address must be a URL such as http://localhost:4444".into())
        })?;
        // fantoccini would send the escapes, and not what they stand for.
        if [url.username(), url.password().unwrap_or_default()].iter().any(|part| part.contains('%')) {
            let words = "a user name or key with signs such as @ or = can't be sent in the WebDriver address; give it as a capability";
            return Err(DriverError::Invalid(words.into()));
        }
        url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
        // The rest of the address may hold an access key.
        let end = if is_remote {
            format!("the WebDriver at {}", url.origin().ascii_serialization())
        } else {
            "geckodriver".into()
        };
        let mut keys: Vec<String> = url.password().map(String::from).into_iter().collect();
        find_keys(&wanted, &mut keys);
        let connected = ClientBuilder::native().capabilities(wanted).connect(url.as_str()).await;
        let session = connected.map_err(|error| {
            // A Grid repeats the capabilities that it can't meet.
            let words =
                keys.iter().filter(|key| !key.is_empty()).fold(explain(&error), |words, key| words.replace(key, "***"));
            DriverError::Failed(format!("{end} {}", quote(&words)))
        })?;
        let id = session.session_id().await.ok().flatten().unwrap_or_default();
        Ok(Self { capabilities: session.capabilities().cloned().into(), session, url, id, is_remote })
    }

    pub async fn get(&self, path: &str) -> Outcome {
        self.issue(Command(Method::GET, path.into(), None)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Outcome {
        self.issue(Command(Method::POST, path.into(), Some(body))).await
    }

    pub async fn delete(&self, path: &str) -> Outcome {
        self.issue(Command(Method::DELETE, path.into(), None)).await
    }

    /// A refusal begins with its error code, as over BiDi.
    async fn issue(&self, command: Command) -> Outcome {
        self.session.issue_cmd(command).await.map_err(|error| match error {
            CmdError::Standard(error) if error.error() == "invalid session id" => Failure::Ended(ENDED.into()),
            CmdError::Standard(error) => Failure::Refused(format!("{}: {}", error.error(), quote(&error.message))),
            CmdError::Failed(_) | CmdError::FailedC(_) | CmdError::Lost(_) => Failure::Ended(ENDED.into()),
            error => Failure::Refused(format!("unknown command: {}", quote(&error.to_string()))),
        })
    }

    /// Ends the session, and so the browser.
    pub async fn close(&self) {
        // A client sends one command at a time, and the one before may be waiting for a page that never loads.
        if tokio::time::timeout(LAST_COMMAND, self.session.clone().close()).await.is_err() {
            let connector = hyper_tls::HttpsConnector::new();
            if let Ok(other) = fantoccini::Client::with_existing_session(self.url.as_str(), &self.id, connector).await {
                let _ = other.close().await;
            }
        }
    }

    pub fn product(&self) -> String {
        let [name, version, system] =
            ["browserName", "browserVersion", "platformName"].map(|key| text(&self.capabilities[key]));
        format!("{name} {version} on {system}")
    }

    pub fn is_firefox(&self) -> bool {
        self.capabilities["browserName"] == "firefox"
    }

    pub fn system(&self) -> String {
        text(&self.capabilities["platformName"]).to_lowercase()
    }

    pub fn is_on_mac(&self) -> bool {
        let system = self.system();
        system.starts_with("mac") || system == "ios"
    }

    /// Says that this browser can't do something.
    pub fn cannot(&self, what: &str) -> Failure {
        Failure::Unsupported(format!("{} can't {what} over WebDriver", self.product()))
    }

    /// Copies files to the browser's machine, and gives their paths there.
    pub async fn hand_over(&self, paths: &[String]) -> Result<Vec<String>, Failure> {
        let mut there = Vec::new();
        for path in paths {
            if !self.is_remote {
                there.push(path.clone());
                continue;
            }
            let archive = zipped(path).map_err(|error| Failure::Ended(format!("{path} could not be read: {error}")))?;
            there.push(match self.post("se/file", json!({"file": BASE64_STANDARD.encode(archive)})).await {
                // A bare driver has no such command. It is on this machine, or will say that the file is missing.
                Err(Failure::Refused(words)) if is_unknown(&words) => path.clone(),
                reply => text(&reply?).to_owned(),
            });
        }
        Ok(there)
    }
}

/// Whether a refusal says that the other end doesn't have the command.
pub(super) fn is_unknown(refusal: &str) -> bool {
    ["unknown command", "unknown method", "unsupported operation"].iter().any(|code| refusal.starts_with(code))
}

fn zipped(path: &str) -> std::io::Result<Vec<u8>> {
    let name = std::path::Path::new(path).file_name().unwrap_or_default().to_string_lossy();
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file(name, zip::write::SimpleFileOptions::default())?;
    std::io::copy(&mut std::fs::File::open(path)?, &mut archive)?;
    Ok(archive.finish()?.into_inner())
}

/// Collects the values of the capabilities that are named like a secret.
fn find_keys(capabilities: &Map<String, Value>, keys: &mut Vec<String>) {
    for (name, value) in capabilities {
        let is_secret = ["key", "token", "password", "secret"].iter().any(|word| name.to_lowercase().contains(word));
        match value {
            Value::Object(inner) => find_keys(inner, keys),
            Value::String(key) if is_secret => keys.push(key.clone()),
            _ => {}
        }
    }
}

fn explain(error: &NewSessionError) -> String {
    match error {
        NewSessionError::SessionNotCreated(refusal) | NewSessionError::UnexpectedError(CmdError::Standard(refusal)) => {
            format!("did not start a browser: {}", refusal.message)
        }
        NewSessionError::NotW3C(reply) => match reply["message"].as_str() {
            Some(message) => format!("did not start a browser: {message}"),
            None => {
                format!("does not answer as a WebDriver; it said: {}", reply.as_str().unwrap_or(&reply.to_string()))
            }
        },
        error => {
            let mut cause: &dyn Error = match error {
                NewSessionError::FailedC(cause) => cause,
                error => error,
            };
            while let Some(deeper) = cause.source() {
                cause = deeper;
            }
            format!("can't be reached: {cause}")
        }
    }
}

/// The start of what the other end said, on one line.
fn quote(words: &str) -> String {
    let words = words.split("(Session info").next().unwrap_or(words);
    words[..words.floor_char_boundary(LONGEST_QUOTE)].split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};

    use super::*;

    #[tokio::test]
    async fn a_session_is_ended_while_a_command_hangs() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let (heard, mut requests) = tokio::sync::mpsc::unbounded_channel();
        std::thread::spawn(move || {
            let mut open = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let request = BufReader::new(&stream).lines().next().unwrap().unwrap();
                if !request.starts_with("GET") {
                    let body = json!({"value": {"sessionId": "7", "capabilities": {}}}).to_string();
                    write!(
                        stream,
                        "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                        body.len()
                    )
                    .unwrap();
                }
                let _ = heard.send(request);
                open.push(stream);
            }
        });
        let client = Client::connect(&address, Map::new(), true).await.unwrap();
        let ending = async {
            while !requests.recv().await.unwrap().starts_with("GET") {}
            client.close().await;
            requests.recv().await.unwrap()
        };
        tokio::select! {
            _ = client.get("url") => panic!("it was answered"),
            last = ending => assert_eq!(last, "DELETE /session/7 HTTP/1.1"),
            () = tokio::time::sleep(Duration::from_secs(60)) => panic!("it was not ended"),
        }
    }
}
