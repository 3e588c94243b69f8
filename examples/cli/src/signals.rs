//! Ctrl-C, and the request to terminate.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};

pub struct Signals {
    #[cfg(unix)]
    streams: [Signal; 2],
    #[cfg(windows)]
    streams: [tokio::signal::windows::CtrlC; 1],
    any_came: bool,
}

impl Signals {
    pub fn listen() -> io::Result<Self> {
        #[cfg(unix)]
        let streams = [signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?];
        #[cfg(windows)]
        let streams = [tokio::signal::windows::ctrl_c()?];
        Ok(Self { streams, any_came: false })
    }

    pub async fn next(&mut self) {
        std::future::poll_fn(|context| {
            match self.streams.iter_mut().any(|stream| stream.poll_recv(context).is_ready()) {
                true => std::task::Poll::Ready(()),
                false => std::task::Poll::Pending,
            }
        })
        .await;
        self.any_came = true;
    }

    pub fn any_came(&self) -> bool {
        self.any_came
    }
}
