//! Just enough SMTP for a test server.

use std::io;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufStream};
use tokio::net::TcpStream;

const SENDER: &str = "hello@fieldnotes.example";

pub async fn send(server: &str, to: &str, subject: &str, text: &str) -> io::Result<()> {
    if to.contains(|c: char| c.is_control() || c == '>') {
        return Err(io::Error::other("that is not an address"));
    }
    let mut stream = BufStream::new(TcpStream::connect(server).await?);
    let message = format!("From: {SENDER}\r\nTo: {to}\r\nSubject: {subject}\r\n\r\n{text}\r\n.");
    let lines =
        ["HELO fieldnotes", &format!("MAIL FROM:<{SENDER}>"), &format!("RCPT TO:<{to}>"), "DATA", &message, "QUIT"];
    for line in lines {
        let mut reply = String::new();
        stream.read_line(&mut reply).await?;
        if !reply.starts_with(['2', '3']) {
            return Err(io::Error::other(reply));
        }
        stream.write_all(format!("{line}\r\n").as_bytes()).await?;
        stream.flush().await?;
    }
    Ok(())
}
