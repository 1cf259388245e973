//! Every room of a server, and what they share.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flenn_board::{Key, Refusal, Room};
use flenn_rules::Catalog;
use tokio::sync::Semaphore;

use crate::engines::Engines;
use crate::limits::MAX_SOCKETS;
use crate::live_room::LiveRoom;
use crate::secrets::new_id;
use crate::{Config, store};

pub struct Lobby {
    pub catalog: Catalog,
    /// Explanations have their own pool of engines, so that they never hold up a move.
    pub analysts: Engines,
    pub sockets: Arc<Semaphore>,
    players: Arc<Engines>,
    folder: PathBuf,
    max_rooms: usize,
    live_rooms: Mutex<HashMap<String, Arc<LiveRoom>>>,
    /// The ids of the files that could not be read, and why.
    damaged: Vec<(String, String)>,
}

impl Lobby {
    /// Reads every saved game.
    pub fn open(config: &Config) -> io::Result<Self> {
        let players = Arc::new(Engines::new(config.evaluator.clone()));
        let (mut live_rooms, mut damaged) = (HashMap::new(), Vec::new());
        for id in store::list(&config.data_dir)? {
            let path = store::path_of(&config.data_dir, &id);
            match store::load(&path) {
                Ok(room) => _ = live_rooms.insert(id.clone(), LiveRoom::new(id, path, room, Arc::clone(&players))),
                Err(damage) => damaged.push((id, damage.to_string())),
            }
        }
        Ok(Self {
            catalog: config.catalog.clone(),
            analysts: Engines::new(config.evaluator.clone()),
            sockets: Arc::new(Semaphore::new(MAX_SOCKETS)),
            players,
            folder: config.data_dir.clone(),
            max_rooms: config.max_rooms,
            live_rooms: Mutex::new(live_rooms),
            damaged,
        })
    }

    pub fn warnings(&self) -> Vec<String> {
        let warn = |(id, why): &(String, String)| {
            format!("{} is damaged, and was left as it is: {why}", store::path_of(&self.folder, id).display())
        };
        self.damaged.iter().map(warn).collect()
    }

    pub fn live_room(&self, id: &str) -> Result<Arc<LiveRoom>, Refusal> {
        self.live_rooms().get(id).cloned().ok_or_else(|| match self.damaged.iter().find(|(other, _)| other == id) {
            Some((_, why)) => Refusal::DamagedGame(why.clone()),
            None => Refusal::UnknownGame,
        })
    }

    pub async fn add(&self, room: Room) -> Result<Arc<LiveRoom>, Refusal> {
        let id = new_id()?;
        let live_room = LiveRoom::new(id.clone(), store::path_of(&self.folder, &id), room, Arc::clone(&self.players));
        match self.live_rooms() {
            live_rooms if live_rooms.len() >= self.max_rooms => return Err(Refusal::RoomsFull(self.max_rooms)),
            mut live_rooms => live_rooms.insert(id, Arc::clone(&live_room)),
        };
        // An empty change saves the new room.
        live_room.change(|_, _| Ok(())).await?;
        Ok(live_room)
    }

    pub async fn delete(&self, id: &str, key: Key) -> Result<(), Refusal> {
        self.live_room(id)?.delete(key).await?;
        self.live_rooms().remove(id);
        Ok(())
    }

    fn live_rooms(&self) -> MutexGuard<'_, HashMap<String, Arc<LiveRoom>>> {
        self.live_rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
