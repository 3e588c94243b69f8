//! Stands between appium-client and the network, so that it never sees an answer that makes it panic.
//!
//! It panics on a status or an error name that it doesn't list, on a body that isn't UTF-8, and on most errors at
//! the start of a session. Catching that would not do: the host's panic hook would still print it, or abort. So its
//! connections are pipes in memory, and each failure goes back as the one error that it takes at any time.

use std::convert::Infallible;
use std::future::{Ready, ready};
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use hyper::client::connect::{Connected, Connection};
use hyper::service::Service;
use hyper::{Method, Uri};
use serde_json::json;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, DuplexStream, ReadBuf};

use super::Link;

/// What appium-client is told. It is never looked up.
pub(super) const ADDRESS: &str = "http://gateway.invalid/";
const PIPE_BYTES: usize = 64 * 1024;

#[derive(Clone)]
pub(super) struct Gateway(pub Arc<Link>);

impl Service<Uri> for Gateway {
    type Response = Pipe;
    type Error = Infallible;
    type Future = Ready<Result<Pipe, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, _: Uri) -> Self::Future {
        let (near, far) = tokio::io::duplex(PIPE_BYTES);
        tokio::spawn(relay(far, self.0.clone()));
        ready(Ok(Pipe(near)))
    }
}

/// Carries one request.
async fn relay(mut pipe: DuplexStream, link: Arc<Link>) -> io::Result<()> {
    let (method, route, body) = read_request(&mut pipe).await?;
    let (status, value) = match link.forward(method, &route, body).await {
        Ok(value) => ("200 OK", value),
        Err(refusal) => {
            ("500 Internal Server Error", json!({ "error": "session not created", "message": refusal.pack() }))
        }
    };
    let body = json!({ "value": value }).to_string();
    let headers = format!("content-type: application/json\r\ncontent-length: {}\r\nconnection: close", body.len());
    pipe.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{body}").as_bytes()).await
}

async fn read_request(pipe: &mut DuplexStream) -> io::Result<(Method, String, Vec<u8>)> {
    let mut bytes = Vec::new();
    while pipe.read_buf(&mut bytes).await? > 0 {
        let mut headers = [httparse::EMPTY_HEADER; 16];
        let mut request = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(head) = request.parse(&bytes).map_err(io::Error::other)? else { continue };
        let length = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case("content-length"));
        let length = length.and_then(|header| str::from_utf8(header.value).ok()?.parse().ok()).unwrap_or(0);
        if bytes.len() >= head + length {
            let method = request.method.unwrap_or_default().parse().map_err(io::Error::other)?;
            let route = request.path.unwrap_or_default().trim_start_matches('/').to_owned();
            return Ok((method, route, bytes.split_off(head)));
        }
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}

/// appium-client's end of a connection.
pub(super) struct Pipe(DuplexStream);

impl Connection for Pipe {
    fn connected(&self) -> Connected {
        Connected::new()
    }
}

impl AsyncRead for Pipe {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buf: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(cx, buf)
    }
}

impl AsyncWrite for Pipe {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buf: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_write(cx, buf)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(cx)
    }
}
