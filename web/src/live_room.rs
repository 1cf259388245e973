//! A room while the server runs: its lock, its file, who is connected, its clock and its engine's moves.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use flenn_board::{EngineTurn, Key, Refusal, Room};
use tokio::sync::{Mutex, watch};
use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep, sleep_until};

use crate::engines::{Engines, off_thread};
use crate::limits::SAVE_CLOCK_EVERY;
use crate::store;

/// Where the time of every clock is counted from.
static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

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
    /// It wakes when the clock is to be saved, or runs out.
    alarm: Option<AbortHandle>,
    trouble: Option<String>,
    deleted: bool,
}

impl LiveRoom {
    pub fn new(id: String, path: PathBuf, room: Room, players: Arc<Engines>) -> Arc<Self> {
        let live = RoomState {
            room,
            revision: 0,
            present: Vec::new(),
            search: None,
            alarm: None,
            trouble: None,
            deleted: false,
        };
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
        edit: impl FnOnce(&mut Room, &[Option<Key>]) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.locked(move |live_room, live| {
            let result = edit(&mut live.room, &live.present)?;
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
        off_thread(move || {
            if live.deleted {
                return Err(Refusal::UnknownGame);
            }
            // A move that comes too late must find the game over.
            if live.tick() {
                live_room.commit(&mut live);
            }
            work(&live_room, &mut live)
        })
        .await
    }

    /// A full disk does not stop the game: the players are told, and the next change saves it all.
    fn commit(self: &Arc<Self>, live: &mut RoomState) {
        live.revision += 1;
        live.stop_search();
        self.save(live);
        self.publish(live);
    }

    fn save(&self, live: &mut RoomState) {
        live.trouble = store::save(&self.path, &live.room).err().map(|cause| format!("the game is not saved: {cause}"));
    }

    fn set_alarm(self: &Arc<Self>, live: &mut RoomState) {
        live.alarm.take().inspect(AbortHandle::abort);
        let Some(left) = live.room.time_left().filter(|_| !live.deleted) else { return };
        let live_room = Arc::clone(self);
        let ring = async move {
            sleep(left.min(SAVE_CLOCK_EVERY) + Duration::from_millis(1)).await;
            let save = |live_room: &Arc<Self>, live: &mut RoomState| {
                live_room.save(live);
                live_room.set_alarm(live);
                Ok(())
            };
            _ = live_room.locked(save).await;
        };
        live.alarm = Some(tokio::spawn(ring).abort_handle());
    }

    /// The engine thinks and the clock runs only while somebody is there to see it.
    fn publish(self: &Arc<Self>, live: &mut RoomState) {
        if !live.deleted && live.tick() {
            return self.commit(live);
        }
        self.set_alarm(live);
        if live.deleted || live.present.is_empty() {
            live.stop_search();
            self.states.send_replace(None);
            return;
        }
        if live.search.is_none()
            && let Some(turn) = live.room.engine_turn()
        {
            let task = tokio::spawn(Arc::clone(self).play_engine_move(turn, live.revision));
            live.search = Some(task.abort_handle());
        }
        self.states.send_replace(Some(self.describe(live).into()));
    }

    async fn play_engine_move(self: Arc<Self>, turn: EngineTurn, revision: u64) {
        let earliest = Instant::now() + turn.min_time;
        let found = self.players.lend(move |engine, signals| turn.search(engine, signals)).await;
        sleep_until(earliest).await;
        // The only refusal left is that the game was deleted meanwhile.
        _ = self
            .locked(move |live_room, live| {
                if live.revision == revision {
                    match found.and_then(|mv| live.room.play(mv)) {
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

    fn describe(&self, live: &RoomState) -> String {
        live.room.state(&self.id, &live.present, live.trouble.as_deref())
    }
}

impl RoomState {
    /// Returns whether the game has just ended on time.
    fn tick(&mut self) -> bool {
        self.room.tick(EPOCH.elapsed(), !self.present.is_empty())
    }

    fn stop_search(&mut self) {
        if let Some(search) = self.search.take() {
            search.abort();
        }
    }
}
