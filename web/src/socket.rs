//! One page's connection to one game.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use flenn_board::{Analysis, Answer, Key, Refusal, Request};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use crate::limits::{MAX_MESSAGE_BYTES, MAX_SOCKETS, PING_EVERY, SOCKET_TIMEOUT};
use crate::live_room::LiveRoom;
use crate::lobby::Lobby;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Greeting {
    Hello { token: Option<String> },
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
        return Err(Refusal::SocketsFull(MAX_SOCKETS));
    }
    let hello = match timeout(SOCKET_TIMEOUT, link.0.recv()).await {
        Ok(Some(Ok(Message::Text(first)))) => serde_json::from_str(&first).ok(),
        _ => None,
    };
    let Some(Greeting::Hello { token }) = hello else {
        return Err(Refusal::Malformed("the first message must be a hello".to_owned()));
    };
    let (live_room, key) = (lobby.live_room(id)?, token.as_deref().map(Key::of));
    let mut connection = Connection { link, lobby, live_room, key, search: Search::none() };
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
    search: Search,
}

impl Connection<'_> {
    async fn run(&mut self) -> Result<(), Closed> {
        let mut states = self.live_room.enter(self.key.clone()).await;
        let mut welcome = Value::Null;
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
                    self.welcome(&mut welcome).await?;
                    self.link.send(Message::Text(state)).await?;
                }
                Some(message) = self.search.messages.recv() => self.link.tell(Ok(message)).await?,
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
        match Request::read(text)? {
            Request::Action(action) => {
                let key = self.key.clone();
                self.live_room.change(move |room, present| room.act(key.as_ref(), action, present)).await?;
            }
            Request::Question(question) => match self.live_room.read(|room| room.ask(question)).await? {
                Answer::Now(answer) => return Ok(Some(answer)),
                Answer::Later(analysis) => self.search = Search::start(Arc::clone(&self.lobby), analysis),
                Answer::Stop => self.search = Search::none(),
            },
        }
        Ok(None)
    }

    /// Says which seats are held, at first and whenever that changes.
    async fn welcome(&mut self, last: &mut Value) -> Result<(), Closed> {
        let welcome = self.live_room.read(|room| room.welcome(self.key.as_ref())).await;
        if std::mem::replace(last, welcome.clone()) == welcome { Ok(()) } else { self.link.tell(Ok(welcome)).await }
    }
}

/// Dropping it stops the search, and discards what that has yet to say.
struct Search {
    _task: JoinSet<()>,
    messages: UnboundedReceiver<Value>,
}

impl Search {
    fn none() -> Self {
        Self { _task: JoinSet::new(), messages: unbounded_channel().1 }
    }

    fn start(lobby: Arc<Lobby>, analysis: Box<Analysis>) -> Self {
        let (mut task, (sender, messages)) = (JoinSet::new(), unbounded_channel());
        let progress = sender.clone();
        task.spawn(async move {
            let found = lobby
                .analysts
                .lend(move |engine, signals| Ok(analysis.run(engine, signals, |message| _ = progress.send(message))));
            _ = sender.send(found.await.unwrap_or_else(|refusal| refusal.to_json()));
        });
        Self { _task: task, messages }
    }
}
