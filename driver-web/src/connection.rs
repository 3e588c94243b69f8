//! Sends commands to the browser, and matches its replies to them. The DevTools protocol and BiDi frame them alike.

use std::future::Future;
use std::sync::Mutex;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::sync::{mpsc, oneshot};

use crate::json::{parse, text};
use crate::session::lock;
pub(crate) use crate::session::{Failure, Outcome};

/// The session of commands and events that belong to no tab.
pub(crate) const BROWSER: &str = "";

/// A method and its parameters.
pub(crate) type Command = (&'static str, Value);

pub(crate) struct Connection {
    outgoing: mpsc::UnboundedSender<String>,
    calls: Mutex<Calls>,
}

#[derive(Default)]
struct Calls {
    sent: u64,
    /// By id: the session that each was sent to, and who waits for it.
    unanswered: FxHashMap<u64, (String, oneshot::Sender<Outcome>)>,
    ended: Option<String>,
}

/// Something that the browser says of its own accord. Its parameters are parsed only if they are wanted.
pub(crate) struct Event<'m> {
    pub session: &'m str,
    pub method: &'m str,
    params: &'m RawValue,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message<'m> {
    id: Option<u64>,
    #[serde(default)]
    session_id: &'m str,
    #[serde(default)]
    method: &'m str,
    #[serde(borrow)]
    params: Option<&'m RawValue>,
    result: Option<&'m RawValue>,
    /// An object with a message; or in BiDi a code, with the message beside it.
    error: Option<&'m RawValue>,
    message: Option<&'m RawValue>,
}

impl Connection {
    /// A connection, and the messages that it wants written.
    pub fn new() -> (Self, mpsc::UnboundedReceiver<String>) {
        let (outgoing, to_write) = mpsc::unbounded_channel();
        (Self { outgoing, calls: Mutex::default() }, to_write)
    }

    /// Sends a command at once, so that several can be under way; only the reply is awaited.
    pub fn call(&self, session: &str, method: &str, params: &Value) -> impl Future<Output = Outcome> + use<> {
        let (replier, reply) = oneshot::channel();
        let mut calls = lock(&self.calls);
        if let Some(reason) = &calls.ended {
            let _ = replier.send(Err(Failure::Ended(reason.clone())));
        } else {
            calls.sent += 1;
            let id = calls.sent;
            calls.unanswered.insert(id, (session.to_owned(), replier));
            let to = if session == BROWSER { String::new() } else { format!(r#""sessionId":"{session}","#) };
            let _ = self.outgoing.send(format!(r#"{{"id":{id},{to}"method":"{method}","params":{params}}}"#));
        }
        async { reply.await.unwrap_or(Err(Failure::Interrupted)) }
    }

    /// Sends a command whose reply doesn't matter.
    pub fn send(&self, session: &str, method: &str, params: &Value) {
        drop(self.call(session, method, params));
    }

    /// Takes in one message. A reply goes to whoever waits for it, and an event is given back.
    pub fn receive<'m>(&self, message: &'m [u8]) -> Option<Event<'m>> {
        let message: Message = serde_json::from_slice(message).ok()?;
        let Some(id) = message.id else {
            return Some(Event { session: message.session_id, method: message.method, params: message.params? });
        };
        let (_, replier) = lock(&self.calls).unanswered.remove(&id)?;
        if !replier.is_closed() {
            let _ = replier.send(match message.error {
                Some(error) => Err(Failure::Refused(match message.message {
                    Some(words) => format!("{}: {}", text(&parse(error)), text(&parse(words))),
                    None => text(&parse(error)["message"]).to_owned(),
                })),
                None => Ok(message.result.map(parse).unwrap_or_default()),
            });
        }
        None
    }

    /// Interrupts the commands of a session that is gone, which will get no reply.
    pub fn abandon(&self, session: &str) {
        lock(&self.calls).unanswered.retain(|_, (to, _)| to != session);
    }

    /// Fails all commands, now and from now on.
    pub fn end(&self, reason: &str) {
        let mut calls = lock(&self.calls);
        let reason = calls.ended.get_or_insert_with(|| reason.to_owned()).clone();
        for (_, (_, replier)) in calls.unanswered.drain() {
            let _ = replier.send(Err(Failure::Ended(reason.clone())));
        }
    }

    /// Why the connection has ended, if it has.
    pub fn ended(&self) -> Option<String> {
        lock(&self.calls).ended.clone()
    }
}

impl Event<'_> {
    pub fn params(&self) -> Value {
        parse(self.params)
    }

    /// Whether its parameters hold this text anywhere, which is known without parsing them.
    pub fn mentions(&self, text: &str) -> bool {
        self.params.get().contains(text)
    }
}
