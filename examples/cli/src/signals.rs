//! Ctrl-C, and the request to terminate.

use std::io;

use flow_engine::Engine;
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

    /// Does some work, and shuts the engine down. The first signal ends the work in good order, with teardowns and
    /// reports. The second ends the command at once.
    pub async fn oversee<T>(&mut self, engine: &Engine, work: impl Future<Output = T>) -> T {
        let work = async {
            let done = work.await;
            engine.shut_down().await;
            done
        };
        let interrupt = async {
            self.next().await;
            engine.cancel();
            self.next().await;
        };
        tokio::select! {
            done = work => done,
            () = interrupt => {
                engine.shut_down_hastily().await;
                std::process::exit(1)
            }
        }
    }

    pub fn any_came(&self) -> bool {
        self.any_came
    }
}
