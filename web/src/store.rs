//! Saved games: a JSON file for each, in one folder.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flenn_rules::{Catalog, Position};
use serde::{Deserialize, Serialize};

use crate::limits::MAX_SAVED_BYTES;
use crate::line::{Ending, Line};
use crate::refusal::Refusal;
use crate::room::{Room, Terms};
use crate::setup::start_position;

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedRoom {
    version: u64,
    spec: String,
    fen: String,
    #[serde(flatten)]
    terms: Terms,
    line: SavedLine,
    main_line: Option<SavedLine>,
}

#[derive(Serialize, Deserialize)]
struct SavedLine {
    moves: Vec<String>,
    /// Each with the index of the move that it follows.
    comments: Vec<(usize, String)>,
    declared: Option<Ending>,
}

#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Game(#[from] Refusal),
    #[error("it is not a file of at most {MAX_SAVED_BYTES} bytes")]
    Size,
    #[error("it has version {0}, and this flenn reads version {VERSION}")]
    Version(u64),
}

impl SavedLine {
    fn of(line: &Line) -> Self {
        let plies = line.plies().iter();
        Self {
            moves: plies.clone().map(|ply| ply.uci.clone()).collect(),
            comments: plies.enumerate().filter_map(|(index, ply)| Some((index, ply.comment.clone()?))).collect(),
            declared: line.declared.clone(),
        }
    }

    fn replay(self, start: Position) -> Result<Line, Refusal> {
        let mut line = Line::new(start);
        for (index, text) in self.moves.iter().enumerate() {
            let comment = self.comments.iter().find(|(after, _)| *after == index).map(|(_, text)| text.clone());
            line.push(line.game().position().parse_move(text)?, comment)?;
        }
        line.declared = self.declared;
        Ok(line)
    }
}

pub fn path_of(folder: &Path, id: &str) -> PathBuf {
    folder.join(format!("{id}.json"))
}

/// The ids of the games in `folder`, which is made if it is missing and must take new files.
pub fn list(folder: &Path) -> io::Result<Vec<String>> {
    fs::create_dir_all(folder)?;
    tempfile::tempfile_in(folder)?;
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    let mut ids: Vec<_> = names.iter().filter_map(|name| Some(name.to_str()?.strip_suffix(".json")?.into())).collect();
    ids.sort();
    Ok(ids)
}

pub fn save(path: &Path, room: &Room) -> io::Result<()> {
    let start = room.line.game().start();
    let saved = SavedRoom {
        version: VERSION,
        spec: start.rules().spec().to_owned(),
        fen: start.to_string(),
        terms: room.terms.clone(),
        line: SavedLine::of(&room.line),
        main_line: room.main_line.as_ref().map(SavedLine::of),
    };
    flenn_formats::write_atomically(path, &serde_json::to_vec(&saved)?)
}

pub fn load(path: &Path) -> Result<Room, Damage> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_SAVED_BYTES {
        return Err(Damage::Size);
    }
    let mut text = String::new();
    fs::File::open(path)?.read_to_string(&mut text)?;
    let text = text.trim_start_matches('\u{feff}');
    let Versioned { version } = serde_json::from_str(text)?;
    if version != VERSION {
        return Err(Damage::Version(version));
    }
    let saved: SavedRoom = serde_json::from_str(text)?;
    let start = start_position(&Catalog::default(), &saved.spec, Some(&saved.fen))?;
    let main_line = saved.main_line.map(|line| line.replay(start)).transpose()?;
    Ok(Room { terms: saved.terms, line: saved.line.replay(start)?, main_line })
}
