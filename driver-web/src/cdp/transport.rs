//! Carries messages to and from the browser: over a pipe, whose end the browser does not outlive, or on Windows
//! over a WebSocket.

#[cfg(unix)]
pub(super) use pipe::Transport;
#[cfg(windows)]
pub(super) use socket::Transport;

#[cfg(unix)]
mod pipe {
    use std::io;
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;
    use std::path::Path;
    use std::process::Command;

    use command_fds::{CommandFdExt, FdMapping};
    use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
    use tokio::sync::mpsc::UnboundedReceiver;

    const READ_BUFFER: usize = 256 * 1024;
    const MOST_PER_WRITE: usize = 256;

    pub struct Transport(UnixStream);

    impl Transport {
        /// Tells the browser that `command` will start how to reach the driver.
        pub fn attach(command: &mut Command, _profile: &Path) -> io::Result<Self> {
            let (ours, theirs) = UnixStream::pair()?;
            ours.set_nonblocking(true)?;
            let ends = [(theirs.try_clone()?, 3), (theirs, 4)];
            let mappings = ends.map(|(end, child_fd)| FdMapping { parent_fd: OwnedFd::from(end), child_fd });
            command.arg("--remote-debugging-pipe").fd_mappings(mappings.into()).map_err(io::Error::other)?;
            Ok(Self(ours))
        }

        /// Runs until the browser's end closes.
        pub async fn run(
            self,
            mut outgoing: UnboundedReceiver<String>,
            mut receive: impl FnMut(&[u8]),
        ) -> io::Result<()> {
            let (reader, mut writer) = tokio::net::UnixStream::from_std(self.0)?.into_split();
            let write = async {
                let mut batch = Vec::new();
                while outgoing.recv_many(&mut batch, MOST_PER_WRITE).await > 0 {
                    writer.write_all((batch.join("\0") + "\0").as_bytes()).await?;
                    batch.clear();
                }
                Ok(())
            };
            let read = async {
                let mut reader = BufReader::with_capacity(READ_BUFFER, reader);
                let mut message = Vec::new();
                while reader.read_until(0, &mut message).await? > 0 {
                    receive(message.strip_suffix(&[0]).unwrap_or(&message));
                    message.clear();
                }
                Ok(())
            };
            tokio::select! {
                result = write => result,
                result = read => result,
            }
        }
    }
}

#[cfg(windows)]
mod socket {
    use std::io;
    use std::path::{Path, PathBuf};
    use std::process::Command;
    use std::time::Duration;

    use tokio::sync::mpsc::UnboundedReceiver;

    use crate::socket;

    const POLL: Duration = Duration::from_millis(10);
    const MOST_POLLS: u32 = 3000;

    /// Holds the path of the file in which the browser writes its port and address.
    pub struct Transport(PathBuf);

    impl Transport {
        /// Tells the browser that `command` will start how to reach the driver.
        pub fn attach(command: &mut Command, profile: &Path) -> io::Result<Self> {
            command.arg("--remote-debugging-port=0");
            Ok(Self(profile.join("DevToolsActivePort")))
        }

        async fn address(&self) -> io::Result<String> {
            for _ in 0..MOST_POLLS {
                if let Some((port, path)) = std::fs::read_to_string(&self.0).unwrap_or_default().split_once('\n') {
                    return Ok(format!("ws://127.0.0.1:{}{}", port.trim(), path.trim()));
                }
                tokio::time::sleep(POLL).await;
            }
            Err(io::ErrorKind::TimedOut.into())
        }

        /// Runs until the browser's end closes.
        pub async fn run(self, outgoing: UnboundedReceiver<String>, receive: impl FnMut(&[u8])) -> io::Result<()> {
            socket::run(socket::connect(&self.address().await?).await?, outgoing, receive).await
        }
    }
}
