//! One page's connection to one game.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use flenn_rules::excerpt;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use crate::limits::{MAX_MESSAGE_BYTES, PING_EVERY, SOCKET_TIMEOUT};
use crate::live_room::LiveRoom;
use crate::lobby::Lobby;
use crate::refusal::Refusal;
use crate::room::{Action, Room};
use crate::seat::{Key, Side};
use crate::{reasons, view};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Greeting {
    Hello { token: Option<String> },
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Question {
    Look { ply: usize },
    Reasons { ply: usize, why: Option<String> },
}

/// The other end has gone, or no longer keeps up.
struct Closed;

struct Link(WebSocket);

impl Link {
    async fn send(&mut self, message: Message) -> Result<(), Closed> {
        timeout(SOCKET_TIMEOUT, self.0.send(message)).await.map_err(|_| Closed)?.map_err(|_| Closed)
    }

    async fn tell(&mut self, answer: Result<Value, Refusal>) -> Result<(), Closed> {
        self.send(Message::text(answer.unwrap_or_else(|refusal| refusal.to_json()).to_string())).await
    }
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(|cause| Refusal::Malformed(excerpt(&cause.to_string())))
}

pub async fn open(State(lobby): State<Arc<Lobby>>, Path(id): Path<String>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    // A page cannot read why an upgrade was refused, so refusals are sent as messages.
    upgrade.read_buffer_size(MAX_MESSAGE_BYTES).on_upgrade(async move |socket| {
        let mut link = Link(socket);
        if let Err(refusal) = serve(&mut link, lobby, &id).await {
            _ = link.tell(Err(refusal)).await;
        }
        _ = link.send(Message::Close(None)).await;
    })
}

async fn serve(link: &mut Link, lobby: Arc<Lobby>, id: &str) -> Result<(), Refusal> {
    let place = Arc::clone(&lobby.sockets).try_acquire_owned();
    if place.is_err() {
        return Err(Refusal::SocketsFull);
    }
    let Ok(Some(Ok(Message::Text(first)))) = timeout(SOCKET_TIMEOUT, link.0.recv()).await else {
        return Err(Refusal::Malformed("the first message must be a hello".to_owned()));
    };
    let Greeting::Hello { token } = read(&first)?;
    let (live_room, key) = (lobby.live_room(id)?, token.as_deref().map(Key::of));
    let mut connection = Connection { link, lobby, live_room, key, reasoning: JoinSet::new() };
    _ = connection.run().await;
    connection.live_room.leave(connection.key).await;
    Ok(())
}

struct Connection<'a> {
    link: &'a mut Link,
    lobby: Arc<Lobby>,
    live_room: Arc<LiveRoom>,
    key: Option<Key>,
    /// At most one: a new question replaces the last.
    reasoning: JoinSet<Value>,
}

impl Connection<'_> {
    async fn run(&mut self) -> Result<(), Closed> {
        let mut states = self.live_room.enter(self.key.clone()).await;
        let welcome = self.live_room.read(|room| welcome(room, self.key.as_ref())).await;
        self.link.tell(Ok(welcome)).await?;
        let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut was_heard = true;
        loop {
            tokio::select! {
                // A change is sent before the next request is read, so answers come in the order asked.
                biased;
                Ok(()) = states.changed() => {
                    let Some(state) = states.borrow_and_update().clone() else {
                        return self.link.tell(Err(Refusal::UnknownGame)).await;
                    };
                    self.link.send(Message::Text(state)).await?;
                }
                Some(answer) = self.reasoning.join_next() => self.link.tell(answer.map_err(Refusal::failure)).await?,
                received = self.link.0.recv() => {
                    was_heard = true;
                    self.receive(received.ok_or(Closed)?).await?;
                }
                _ = pings.tick() => {
                    if !std::mem::take(&mut was_heard) {
                        return Err(Closed);
                    }
                    self.link.send(Message::Ping(Default::default())).await?;
                }
            }
        }
    }

    async fn receive(&mut self, received: Result<Message, axum::Error>) -> Result<(), Closed> {
        let answer = match received {
            Ok(Message::Text(text)) => self.answer(&text).await.transpose(),
            Ok(Message::Binary(_)) => Some(Err(Refusal::Malformed("messages are JSON text".to_owned()))),
            Ok(Message::Ping(_) | Message::Pong(_)) => None,
            Ok(Message::Close(_)) | Err(_) => return Err(Closed),
        };
        match answer {
            Some(answer) => self.link.tell(answer).await,
            None => Ok(()),
        }
    }

    /// An action that is carried out has no answer but the new state.
    async fn answer(&mut self, text: &str) -> Result<Option<Value>, Refusal> {
        if !matches!(read::<Value>(text)?["type"].as_str(), Some("look" | "reasons")) {
            let (action, key) = (read::<Action>(text)?, self.key.clone());
            return self.live_room.change(move |room| room.act(key.as_ref(), action)).await.map(|()| None);
        }
        match read(text)? {
            Question::Look { ply } => {
                let game = self.live_room.read(|room| room.line.game_at(ply)).await?;
                Ok(Some(json!({"type": "position", "position": view::position(&game)})))
            }
            Question::Reasons { ply, why } => self.start_reasoning(ply, why).await.map(|()| None),
        }
    }

    async fn start_reasoning(&mut self, ply: usize, why: Option<String>) -> Result<(), Refusal> {
        let (allowed, game) = self.live_room.read(|room| (room.allows_reasons(), room.line.game_at(ply))).await;
        if !allowed {
            return Err(Refusal::NotNow("the reasons are hidden until this game is over"));
        }
        let (game, lobby) = (game?, Arc::clone(&self.lobby));
        let why = why.map(|text| game.position().parse_move(&text)).transpose()?;
        self.reasoning = JoinSet::new();
        self.reasoning.spawn(async move {
            let found =
                lobby.analysts.lend(move |engine, signals| Ok(reasons::find(engine, signals, &game, why))).await;
            found.unwrap_or_else(|refusal| refusal.to_json())
        });
        Ok(())
    }
}

fn welcome(room: &Room, key: Option<&Key>) -> Value {
    let sides: Vec<Side> = room.sides_of(key).into_iter().map(Side::from).collect();
    json!({"type": "welcome", "sides": sides, "host": key == Some(&room.settings.host)})
}
