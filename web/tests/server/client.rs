//! A plain client of a server on loopback. The load benchmark uses it too.

use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::time::Duration;

use flenn_web::{Config, Server};
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Site {
    pub server: Server,
    pub folder: TempDir,
}

/// What making a game, or taking a seat in one, gives.
#[derive(Clone)]
pub struct Ticket {
    pub id: String,
    pub token: String,
    pub sides: Value,
}

pub struct Socket(pub WebSocket<TcpStream>);

fn start(folder: &Path, adjust: impl FnOnce(&mut Config)) -> Server {
    let mut config = Config::new(folder);
    config.port = 0;
    adjust(&mut config);
    Server::start(config).unwrap()
}

impl Site {
    pub fn new() -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), |_| ())
    }

    pub fn in_folder(folder: TempDir, adjust: impl FnOnce(&mut Config)) -> Self {
        Self { server: start(folder.path(), adjust), folder }
    }

    pub fn restart(self) -> Self {
        drop(self.server);
        Self::in_folder(self.folder, |_| ())
    }

    pub fn address(&self) -> SocketAddr {
        self.server.address()
    }

    pub fn http(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> ureq::http::Response<String> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = ureq::Agent::from(config.timeout_global(Some(PATIENCE)).build());
        let request = ureq::http::Request::builder().method(method).uri(format!("http://{}{path}", self.address()));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        agent.run(request.body(body).unwrap()).unwrap().map(|mut body| body.read_to_string().unwrap())
    }

    pub fn send(&self, method: &str, path: &str, body: Value) -> Value {
        let response = self.http(method, path, &[("content-type", "application/json")], &body.to_string());
        let answer: Value = serde_json::from_str(response.body()).unwrap();
        assert_eq!(response.status().is_success(), answer["type"] != "error", "{answer}");
        answer
    }

    pub fn state(&self, id: &str) -> Value {
        serde_json::from_str(self.http("GET", &format!("/api/games/{id}"), &[], "").body()).unwrap()
    }

    pub fn pgn(&self, id: &str) -> String {
        self.http("GET", &format!("/api/games/{id}/pgn"), &[], "").into_body()
    }

    pub fn create(&self, wish: Value) -> Ticket {
        let made = self.send("POST", "/api/games", wish);
        Ticket::new(made["id"].as_str().unwrap_or_else(|| panic!("{made}")), &made)
    }

    pub fn sit(&self, id: &str) -> Ticket {
        Ticket::new(id, &self.send("POST", &format!("/api/games/{id}/seat"), json!({})))
    }

    /// A room with both players connected, the host first.
    pub fn room(&self, spec: &str) -> (Ticket, Socket, Socket) {
        let host = self.create(json!({"mode": "friend", "spec": spec}));
        let (first, second) = (self.join(&host), self.join(&self.sit(&host.id)));
        (host, first, second)
    }

    /// A socket that has said nothing yet.
    pub fn connect(&self, id: &str) -> Socket {
        let stream = TcpStream::connect(self.address()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and_then(|()| stream.set_nodelay(true)).unwrap();
        Socket(tungstenite::client(format!("ws://{}/api/games/{id}/socket", self.address()), stream).unwrap().0)
    }

    pub fn join(&self, ticket: &Ticket) -> Socket {
        let mut socket = self.connect(&ticket.id);
        socket.send(json!({"type": "hello", "token": ticket.token}));
        assert_eq!(socket.next("welcome")["sides"], ticket.sides);
        socket
    }
}

impl Ticket {
    fn new(id: &str, answer: &Value) -> Self {
        Self { id: id.into(), token: answer["token"].as_str().unwrap().into(), sides: answer["sides"].clone() }
    }
}

impl Socket {
    pub fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// The next message that passes `wanted`. A refusal that does not is a failure.
    pub fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let Message::Text(text) = self.0.read().unwrap() else { continue };
            let message = serde_json::from_str(&text).unwrap();
            if wanted(&message) {
                return message;
            }
            assert_ne!(message["type"], "error", "{message}");
        }
    }

    pub fn next(&mut self, kind: &str) -> Value {
        self.until(|message| message["type"] == kind)
    }

    pub fn state_at(&mut self, ply: usize) -> Value {
        self.until(|message| message["type"] == "state" && message["position"]["ply"] == ply)
    }

    /// Plays a move after `ply` others, and returns the state that it leads to.
    pub fn play(&mut self, ply: usize, text: &str) -> Value {
        self.send(json!({"type": "move", "move": text, "ply": ply}));
        self.state_at(ply + 1)
    }

    /// The code that a message is refused with.
    pub fn refusal(&mut self, message: Value) -> Value {
        self.send(message);
        self.next("error")["code"].take()
    }

    pub fn refused_move(&mut self, text: &str) -> Value {
        self.refusal(json!({"type": "move", "move": text}))
    }
}
