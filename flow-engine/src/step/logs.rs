//! Captures what each session ran on and has logged, for reports. What a session doesn't give in time is left out.

use flow_syntax::LogLevel;
use tokio::time::timeout;

use super::Stage;
use super::capture::without_password;
use super::seat::Seat;
use crate::event::{ConsoleLine, RequestLine, SessionLog};
use crate::panic::contain;
use crate::query::{Query, Reply, Response};
use crate::secret::Secrets;

const MOST_LOG_LINES: usize = 200;
const MOST_LINE_BYTES: usize = 2000;

impl Stage {
    /// What each session ran on and has logged, if a reporter wants it.
    pub(crate) async fn logs(&mut self, failed: bool) -> Vec<SessionLog> {
        let mut logs = Vec::new();
        let is_wanted = self.wants(failed);
        for ((platform, actor), seat) in self.seats.iter_mut().filter(|_| is_wanted) {
            let name = actor.as_ref().map_or(platform.to_string(), |actor| format!("{platform}, as {actor}"));
            let mut log = SessionLog { name, ..SessionLog::default() };
            let _ = timeout(seat.patience(), contain(seat.fill_log(&mut log, &self.setup.secrets))).await;
            logs.push(log);
        }
        logs
    }
}

impl Seat {
    async fn fill_log(&mut self, log: &mut SessionLog, secrets: &Secrets) {
        // Cutting comes second, since half a secret would not be recognised.
        let fit = |text: &str| {
            let text = secrets.mask(text);
            let end = text.floor_char_boundary(MOST_LINE_BYTES);
            if end < text.len() { format!("{}…", &text[..end]) } else { text }
        };
        if let Ok(Reply::Text(Some(environment))) = self.session.query(Query::Environment).await {
            log.environment = fit(&environment);
        }
        if let Ok(Reply::Console(messages)) = self.session.query(Query::Console).await {
            log.console.extend(latest(&messages, &mut log.left_out).iter().map(|message| {
                let level = match message.level {
                    LogLevel::Error => "error",
                    LogLevel::Warning => "warning",
                    LogLevel::Info => "info",
                };
                ConsoleLine { level: level.into(), text: fit(&message.text) }
            }));
        }
        if let Ok(Reply::Requests(requests)) = self.session.query(Query::Requests).await {
            log.requests.extend(latest(&requests, &mut log.left_out).iter().map(|request| {
                let (status, error) = match &request.response {
                    Response::Awaited => (None, None),
                    Response::Status(status) => (Some(*status), None),
                    Response::Error(error) => (None, Some(fit(error))),
                };
                RequestLine { method: request.method.clone(), url: fit(&without_password(&request.url)), status, error }
            }));
        }
    }
}

fn latest<'a, T>(lines: &'a [T], left_out: &mut usize) -> &'a [T] {
    let start = lines.len().saturating_sub(MOST_LOG_LINES);
    *left_out += start;
    &lines[start..]
}
