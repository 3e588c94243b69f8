//! Why a request came to nothing.

use flow_engine::DriverError;
use flow_engine::action::{ActionError, Obstacle};
use hyper::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// How the drivers word it when the device, or their helper on it, has gone. All are "unknown error" to WebDriver.
const SIGNS_OF_LOSS: [&str; 8] = [
    "could not proxy command",
    "instrumentation process is not running",
    "socket hang up",
    "econnrefused",
    "econnreset",
    "device offline",
    "no devices/emulators found",
    "adb: device '",
];
const LONGEST_EXCERPT: usize = 600;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Refusal {
    pub cause: Cause,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Cause {
    /// The server is down, silent, or not speaking WebDriver.
    Server,
    /// The session or its device is gone.
    Lost,
    /// There is no such element or alert, or no longer.
    Absent,
    /// This driver or device has no such command.
    Unsupported,
    /// The arguments are wrong.
    Invalid,
    /// The command was tried, and failed.
    Failed,
}

impl Refusal {
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into() }
    }

    /// Reads an answer that is not a WebDriver success.
    pub(super) fn from_answer(server: &str, status: StatusCode, body: &str) -> Self {
        let answer: Value = serde_json::from_str(body).unwrap_or_default();
        let said = answer["value"]["message"].as_str().or(answer["message"].as_str()).unwrap_or(body);
        let said = said.trim_start_matches("An unknown server-side error occurred while processing the command. ");
        let said = said.trim_start_matches("Original error: ").split_whitespace().collect::<Vec<_>>().join(" ");
        let said: String = said.chars().take(LONGEST_EXCERPT).collect();
        let of_server = |what: &str| {
            let colon = if said.is_empty() { "" } else { ": " };
            Self::new(Cause::Server, format!("the Appium server at {server} {what} ({status}){colon}{said}"))
        };
        let error = match (status.as_u16(), answer["value"]["error"].as_str()) {
            (401 | 403 | 407, _) => return of_server("wants other credentials"),
            (502..=504, _) => return of_server("is unavailable"),
            (_, None) => return of_server("gave no WebDriver answer"),
            (_, Some(error)) => error,
        };
        let lower_case = said.to_lowercase();
        let cause = match error {
            "session not created" => Cause::Failed,
            "invalid session id" => Cause::Lost,
            "no such element" | "stale element reference" | "no such alert" => Cause::Absent,
            "unknown command" | "unknown method" | "unsupported operation" => Cause::Unsupported,
            "invalid argument" | "invalid selector" => Cause::Invalid,
            _ if SIGNS_OF_LOSS.iter().any(|sign| lower_case.contains(sign)) => Cause::Lost,
            _ if lower_case.contains("only be performed on simulator") => Cause::Unsupported,
            _ => Cause::Failed,
        };
        Self::new(cause, if cause == Cause::Lost { format!("Appium has lost the device: {said}") } else { said })
    }

    /// Whether the session can't be trusted after it.
    pub fn is_fatal(&self) -> bool {
        matches!(self.cause, Cause::Server | Cause::Lost)
    }

    /// Says what was being done, unless the fault has nothing to do with that.
    pub fn context(self, doing: impl std::fmt::Display) -> Self {
        if self.is_fatal() { self } else { Self::new(self.cause, format!("{doing}: {}", self.message)) }
    }

    /// As the message of a WebDriver error, which appium-client hands back untouched.
    pub(super) fn pack(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub(super) fn unpack(message: &str) -> Self {
        serde_json::from_str(message).unwrap_or_else(|_| Self::new(Cause::Failed, message))
    }
}

impl From<Refusal> for DriverError {
    fn from(refusal: Refusal) -> Self {
        match refusal.cause {
            Cause::Unsupported => Self::Unsupported(refusal.message),
            Cause::Invalid => Self::Invalid(refusal.message),
            _ => Self::Failed(refusal.message),
        }
    }
}

impl From<Refusal> for ActionError {
    fn from(refusal: Refusal) -> Self {
        Self::Failed(refusal.into())
    }
}

impl Refusal {
    /// For the first request of an action that sends input: with its element gone, it sent none.
    pub fn before_input(self) -> ActionError {
        if self.cause == Cause::Absent { Obstacle::Gone.into() } else { self.into() }
    }
}
