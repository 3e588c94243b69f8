//! Stands before the Appium server, to list the requests and to answer some of them wrongly.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use driver_mobile::Settings;

use crate::rig;

#[derive(Clone, Debug)]
pub struct Request {
    /// The method and the path.
    pub line: String,
    pub authorization: Option<String>,
    pub body: String,
}

#[derive(Clone)]
pub enum Mischief {
    /// A status and a body, said to be JSON.
    Answer(u16, Vec<u8>),
    Hang,
    HangUp,
}

#[derive(Default)]
struct State {
    requests: Vec<Request>,
    /// What is done to requests whose line has these words.
    mischief: Option<(&'static str, Mischief)>,
}

pub struct Proxy {
    port: u16,
    state: Arc<Mutex<State>>,
}

impl Proxy {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let proxy = Self { port: listener.local_addr().expect("a bound port").port(), state: Arc::default() };
        let state = proxy.state.clone();
        std::thread::spawn(move || {
            for (client, state) in listener.incoming().flatten().zip(std::iter::repeat(state)) {
                std::thread::spawn(move || carry(client, &state));
            }
        });
        proxy
    }

    /// Settings that go through it, by a base path with no slash at its end.
    pub fn settings(&self) -> Settings {
        let mut settings = rig::settings();
        settings.appium = Some(format!("http://127.0.0.1:{}/wd/hub", self.port));
        settings
    }

    pub fn set(&self, mischief: Option<(&'static str, Mischief)>) {
        self.state.lock().expect("no panic").mischief = mischief;
    }

    pub fn requests(&self) -> Vec<Request> {
        self.state.lock().expect("no panic").requests.clone()
    }

    /// How many sessions were asked for, and how many were ended.
    pub fn sessions(&self) -> (usize, usize) {
        let count = |test: fn(&str) -> bool| self.requests().iter().filter(|request| test(&request.line)).count();
        (count(|line| line == "POST /wd/hub/session"), count(|line| line.starts_with("DELETE")))
    }
}

fn carry(mut client: TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let mut reader = BufReader::new(client.try_clone()?);
    let head: Vec<_> = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name)).map(String::from);
    let length = header("content-length: ").and_then(|length| length.parse().ok()).unwrap_or(0);
    let mut body = String::new();
    (&mut reader).take(length).read_to_string(&mut body)?;
    let line = head.first().map_or("", |line| line.trim_end_matches(" HTTP/1.1")).to_owned();
    let mischief = {
        let mut state = state.lock().expect("no panic");
        state.requests.push(Request {
            line: line.clone(),
            authorization: header("authorization: "),
            body: body.clone(),
        });
        state.mischief.clone().filter(|(words, _)| line.contains(words))
    };
    let headers =
        |length| format!("content-type: application/json\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n");
    match mischief.map(|(_, mischief)| mischief) {
        Some(Mischief::Answer(status, body)) => {
            client.write_all(&[format!("HTTP/1.1 {status} X\r\n{}", headers(body.len())).into_bytes(), body].concat())
        }
        Some(Mischief::Hang) => io::copy(&mut reader, &mut io::sink()).map(drop),
        Some(Mischief::HangUp) => Ok(()),
        None => {
            let mut server = TcpStream::connect(("127.0.0.1", rig::appium_port()))?;
            let line = line.replacen("/wd/hub", "", 1);
            server
                .write_all(format!("{line} HTTP/1.1\r\nhost: 127.0.0.1\r\n{}{body}", headers(body.len())).as_bytes())?;
            io::copy(&mut server, &mut client).map(drop)
        }
    }
}
