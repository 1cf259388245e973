//! Every room of a server, and what they share.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flenn_rules::Catalog;
use tokio::sync::Semaphore;

use crate::engines::Engines;
use crate::limits::MAX_SOCKETS;
use crate::refusal::Refusal;
use crate::room::Room;
use crate::seat::{Key, new_id};
use crate::table::Table;
use crate::{Config, store};

pub struct Hall {
    pub catalog: Catalog,
    /// Reasons have engines of their own, so that they never hold up a move.
    pub analysts: Engines,
    pub sockets: Arc<Semaphore>,
    players: Arc<Engines>,
    folder: PathBuf,
    max_rooms: usize,
    tables: Mutex<HashMap<String, Arc<Table>>>,
    /// The ids of the files that could not be read, and why.
    damaged: Vec<(String, String)>,
}

impl Hall {
    /// Reads every saved game.
    pub fn open(config: &Config) -> io::Result<Self> {
        let players = Arc::new(Engines::new(config.evaluator.clone()));
        let (mut tables, mut damaged) = (HashMap::new(), Vec::new());
        for id in store::list(&config.data_dir)? {
            let path = store::path_of(&config.data_dir, &id);
            match store::load(&path) {
                Ok(room) => _ = tables.insert(id.clone(), Table::new(id, path, room, Arc::clone(&players))),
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
            tables: Mutex::new(tables),
            damaged,
        })
    }

    pub fn warnings(&self) -> Vec<String> {
        let warn = |(id, why): &(String, String)| {
            format!("{} is damaged, and was left as it is: {why}", store::path_of(&self.folder, id).display())
        };
        self.damaged.iter().map(warn).collect()
    }

    pub fn table(&self, id: &str) -> Result<Arc<Table>, Refusal> {
        self.tables().get(id).cloned().ok_or_else(|| match self.damaged.iter().find(|(other, _)| other == id) {
            Some((_, why)) => Refusal::DamagedGame(why.clone()),
            None => Refusal::UnknownGame,
        })
    }

    pub async fn add(&self, room: Room) -> Result<Arc<Table>, Refusal> {
        let id = new_id()?;
        let table = Table::new(id.clone(), store::path_of(&self.folder, &id), room, Arc::clone(&self.players));
        match self.tables() {
            tables if tables.len() >= self.max_rooms => return Err(Refusal::RoomsFull(self.max_rooms)),
            mut tables => tables.insert(id, Arc::clone(&table)),
        };
        // The first save.
        table.change(|_| Ok(())).await?;
        Ok(table)
    }

    pub async fn delete(&self, id: &str, key: Key) -> Result<(), Refusal> {
        self.table(id)?.delete(key).await?;
        self.tables().remove(id);
        Ok(())
    }

    fn tables(&self) -> MutexGuard<'_, HashMap<String, Arc<Table>>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
