//! Receives what Competitive Companion posts, and nothing that a web page could.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use judge_problem::{MB, format_memory};

/// The extension posts to all of these. Those of CP Editor and of cph for VS Code come last, to leave them free.
pub const PORTS: [u16; 7] = [10043, 10042, 6174, 4244, 1327, 10045, 27121];

const LARGEST_HEAD: usize = 16 * 1024;
const LARGEST_BODY: u64 = 16 * MB;
const PATIENCE: Duration = Duration::from_secs(5);
const MOST_CONNECTIONS: usize = 32;

/// A request's body, or why it was refused.
pub type Received = Result<String, String>;

/// Listens on the first of `ports` that is free, and gives that.
pub fn listen(ports: &[u16]) -> Result<(u16, Receiver<Received>)> {
    for &port in ports {
        match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Ok(listener) => {
                let port = listener.local_addr()?.port();
                let (sender, receiver) = mpsc::channel();
                std::thread::spawn(move || accept(&listener, sender));
                return Ok((port, receiver));
            }
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            Err(error) => bail!("cannot listen on port {port}: {error}"),
        }
    }
    let ports = Vec::from_iter(ports.iter().map(u16::to_string)).join(", ");
    bail!(
        "another program is listening on port {ports}; give a --port that is free, and add it to the extension's custom ports"
    )
}

/// Each connection has a thread, so that one that stalls holds up no other.
fn accept(listener: &TcpListener, sender: Sender<Received>) {
    let sender = Arc::new(Mutex::new(sender));
    for stream in listener.incoming().flatten() {
        // Each thread holds a reference, so they count the open connections.
        if Arc::strong_count(&sender) <= MOST_CONNECTIONS {
            let sender = sender.clone();
            std::thread::spawn(move || serve(stream, &sender));
        }
    }
}

fn serve(stream: TcpStream, sender: &Mutex<Sender<Received>>) {
    let mut connection = Connection { stream, deadline: Instant::now() + PATIENCE };
    let (status, received) = match connection.request() {
        Ok(body) => ("200 OK", Ok(body)),
        Err(Refusal(status, cause)) => (status, Err(cause)),
    };
    // The answer goes first, since the judge may end on the last problem. The lock keeps a round in order.
    if let Ok(sender) = sender.lock() {
        let answer = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        let _ = connection.stream.write_all(answer.as_bytes());
        let _ = sender.send(received);
    }
    // Closing with unread data would reset the connection before the answer is read.
    let _ = connection.stream.shutdown(std::net::Shutdown::Write);
    let _ = io::copy(&mut connection.take(LARGEST_BODY), &mut io::sink());
}

/// An HTTP status, and the cause in words.
struct Refusal(&'static str, String);

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => Self("408 Request Timeout", "it stalled".into()),
            _ => Self("400 Bad Request", error.to_string()),
        }
    }
}

struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
        self.stream.set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
        self.stream.read(buffer)
    }
}

impl Connection {
    fn request(&mut self) -> Result<String, Refusal> {
        let mut bytes = Vec::new();
        let (start, length) = loop {
            if let Some(body) = head(&bytes)? {
                break body;
            }
            let mut piece = [0; 4096];
            match self.read(&mut piece)? {
                _ if bytes.len() > LARGEST_HEAD => {
                    return Err(Refusal("431 Request Header Fields Too Large", "its head is too large".into()));
                }
                0 => return Err(io::Error::from(ErrorKind::UnexpectedEof).into()),
                count => bytes.extend(&piece[..count]),
            }
        };
        let mut body = vec![0; length];
        bytes[start..].chain(self).read_exact(&mut body)?;
        String::from_utf8(body).map_err(|_| Refusal("400 Bad Request", "it is not UTF-8".into()))
    }
}

/// Where the body starts and how long it is, once the head is whole.
fn head(bytes: &[u8]) -> Result<Option<(usize, usize)>, Refusal> {
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    let parsed =
        request.parse(bytes).map_err(|error| Refusal("400 Bad Request", format!("it is not HTTP: {error}")))?;
    let httparse::Status::Complete(start) = parsed else { return Ok(None) };
    let header = |name: &str| {
        let found = request.headers.iter().find(|own| own.name.eq_ignore_ascii_case(name));
        found.map(|own| String::from_utf8_lossy(own.value).into_owned())
    };
    let forbidden = |cause: &str| Err(Refusal("403 Forbidden", cause.into()));
    // A page cannot hide its origin, nor post JSON without asking first, nor name another host than its own.
    if header("origin").is_some_and(|origin| !is!(&origin, r"(?:chrome|moz|safari-web)-extension://[\w-]+")) {
        return forbidden("it comes from a web page");
    }
    if !header("host").is_some_and(|host| is!(&host, r"(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?")) {
        return forbidden("it is addressed to another host");
    }
    if request.method != Some("POST")
        || !header("content-type").is_some_and(|kind| is!(&kind, r"application/json *(?:;.*)?"))
    {
        return forbidden("it is not a POST of JSON");
    }
    match header("content-length").and_then(|length| length.parse::<u64>().ok()) {
        Some(length @ ..=LARGEST_BODY) => Ok(Some((start, length as usize))),
        Some(_) => Err(Refusal("413 Content Too Large", format!("it is larger than {}", format_memory(LARGEST_BODY)))),
        None => Err(Refusal("411 Length Required", "it does not give its length".into())),
    }
}
