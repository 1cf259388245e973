//! A room while the server runs: its lock, its file, who is connected, and its engine's moves.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use flenn_rules::{Game, Move};
use flenn_search::Limits;
use tokio::sync::{Mutex, watch};
use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep_until};

use crate::engines::Engines;
use crate::limits::MOVE_TIME;
use crate::refusal::{Refusal, off_thread};
use crate::room::{Mode, Room};
use crate::seat::Key;
use crate::{state, store};

/// The engine takes at least this long, so that the eye can follow its moves.
const MIN_MOVE_TIME: Duration = Duration::from_millis(400);
/// Against itself it also leaves time for the reasons.
const MIN_WATCHED_MOVE_TIME: Duration = Duration::from_millis(1800);

pub struct LiveRoom {
    pub id: String,
    path: PathBuf,
    players: Arc<Engines>,
    live: Arc<Mutex<RoomState>>,
    /// The latest state message; `None` once the game is deleted. A slow reader skips to the latest.
    states: watch::Sender<Option<Utf8Bytes>>,
}

struct RoomState {
    room: Room,
    /// Counts the changes, so that a search of an outdated position is never played.
    revision: u64,
    /// The key of each open socket.
    present: Vec<Option<Key>>,
    search: Option<AbortHandle>,
    trouble: Option<String>,
    deleted: bool,
}

impl LiveRoom {
    pub fn new(id: String, path: PathBuf, room: Room, players: Arc<Engines>) -> Arc<Self> {
        let live = RoomState { room, revision: 0, present: Vec::new(), search: None, trouble: None, deleted: false };
        Arc::new(Self { id, path, players, live: Arc::new(Mutex::new(live)), states: watch::Sender::new(None) })
    }

    pub async fn read<T>(&self, look: impl FnOnce(&Room) -> T) -> T {
        look(&self.live.lock().await.room)
    }

    pub async fn state(&self) -> String {
        self.describe(&*self.live.lock().await)
    }

    /// Changes the room, saves it, and only then tells everybody, so that no move that was seen can be lost.
    pub async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        edit: impl FnOnce(&mut Room) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.locked(move |live_room, live| {
            let result = edit(&mut live.room)?;
            live_room.commit(live);
            Ok(result)
        })
        .await
    }

    pub async fn delete(self: &Arc<Self>, key: Key) -> Result<(), Refusal> {
        self.locked(move |live_room, live| {
            live.room.check_deletion(&key)?;
            store::remove(&live_room.path).map_err(Refusal::failure)?;
            live.deleted = true;
            live_room.publish(live);
            Ok(())
        })
        .await
    }

    pub async fn enter(self: &Arc<Self>, key: Option<Key>) -> watch::Receiver<Option<Utf8Bytes>> {
        let (mut live, states) = (self.live.lock().await, self.states.subscribe());
        live.present.push(key);
        self.publish(&mut live);
        states
    }

    pub async fn leave(self: &Arc<Self>, key: Option<Key>) {
        let leave = move |live_room: &Arc<Self>, live: &mut RoomState| {
            if let Some(index) = live.present.iter().position(|other| *other == key) {
                live.present.swap_remove(index);
            }
            live_room.publish(live);
            if live.present.is_empty() {
                // If this fails the log stays, and nothing is lost.
                _ = store::settle(&live_room.path, &live.room);
            }
            Ok(())
        };
        // This fails only if the game was deleted, and then there is nothing to do.
        _ = self.locked(leave).await;
    }

    /// The lock is moved into the task, so saves reach the disk in order even if the caller is cancelled.
    async fn locked<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Arc<Self>, &mut RoomState) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (live_room, mut live) = (Arc::clone(self), Arc::clone(&self.live).lock_owned().await);
        off_thread(move || if live.deleted { Err(Refusal::UnknownGame) } else { work(&live_room, &mut live) }).await
    }

    /// A full disk does not stop the game: the players are told, and the next change saves it all.
    fn commit(self: &Arc<Self>, live: &mut RoomState) {
        live.revision += 1;
        live.stop_search();
        live.trouble = store::save(&self.path, &live.room).err().map(|cause| format!("the game is not saved: {cause}"));
        self.publish(live);
    }

    /// The engine thinks only while somebody is there to see it.
    fn publish(self: &Arc<Self>, live: &mut RoomState) {
        if live.deleted || live.present.is_empty() {
            live.stop_search();
            self.states.send_replace(None);
            return;
        }
        if live.search.is_none() && live.room.awaits_engine() {
            let (game, strength) = (live.room.line.game().clone(), live.room.settings.strength);
            let min_time = if live.room.settings.mode == Mode::Watch { MIN_WATCHED_MOVE_TIME } else { MIN_MOVE_TIME };
            let task = tokio::spawn(Arc::clone(self).play_engine_move(game, strength, min_time, live.revision));
            live.search = Some(task.abort_handle());
        }
        self.states.send_replace(Some(self.describe(live).into()));
    }

    async fn play_engine_move(self: Arc<Self>, game: Game, strength: Option<u32>, min_time: Duration, revision: u64) {
        let earliest = Instant::now() + min_time;
        let found = self.search(game, strength).await;
        sleep_until(earliest).await;
        // The only refusal left is that the game was deleted meanwhile.
        _ = self
            .locked(move |live_room, live| {
                if live.revision == revision {
                    match found.and_then(|mv| live.room.line.push(mv, None)) {
                        Ok(()) => live_room.commit(live),
                        Err(failure) => {
                            live.trouble = Some(failure.to_string());
                            live_room.publish(live);
                        }
                    }
                }
                Ok(())
            })
            .await;
    }

    async fn search(&self, game: Game, strength: Option<u32>) -> Result<Move, Refusal> {
        let mut limits = Limits::default();
        (limits.time, limits.elo) = (Some(MOVE_TIME), strength);
        let best =
            self.players.lend(move |engine, signals| Ok(engine.search_with(&game, &limits, signals, |_| ()).best()));
        best.await?.ok_or_else(|| Refusal::failure("the engine found no move"))
    }

    fn describe(&self, live: &RoomState) -> String {
        state::describe(&self.id, &live.room, &live.present, live.trouble.as_deref())
    }
}

impl RoomState {
    fn stop_search(&mut self) {
        if let Some(search) = self.search.take() {
            search.abort();
        }
    }
}
