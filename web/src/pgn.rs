//! PGN in and out.

use std::io::Write;

use flenn_formats::{Annotations, Entry, FirstMove, GameResult, ReadOptions, Record, write_pgn};
use flenn_rules::{Catalog, Color, Rules};

use crate::limits::MAX_NAME_CHARS;
use crate::line::{Ending, Line};
use crate::refusal::Refusal;
use crate::room::Room;
use crate::seat::one_line;

pub fn export(room: &Room) -> String {
    let name = |color| match (room.engine_plays(color), room.seat(color).name.as_str()) {
        (true, _) => "flenn".to_owned(),
        (false, "") => "?".to_owned(),
        (false, name) => name.to_owned(),
    };
    let date = room.settings.created.split('T').next().unwrap_or_default().replace('-', ".");
    let tags = [("Date", date), ("White", name(Color::White)), ("Black", name(Color::Black))];
    let comments: Vec<_> = room.line.plies().iter().map(|ply| ply.comment.clone()).collect();
    let result = room.line.ending().map(|ending| GameResult::from_winner(ending.winner.map(Color::from)));
    write_pgn(&tags, room.line.game(), &comments, result)
}

/// The first game of `text`, with White's and Black's names. `rules` are those of a game that names none.
pub fn import(text: &str, catalog: &Catalog, rules: Option<&'static Rules>) -> Result<(Line, [String; 2]), Refusal> {
    let options = ReadOptions {
        catalog: catalog.clone(),
        rules,
        first_move: FirstMove::Solver,
        whole_games: true,
        ..ReadOptions::default()
    };
    let (record, annotations) = first_record(text, &options)?;
    let (comments, tags) = (annotations.comments(), annotations.tags);
    if record.game.start().rules().is_fairy() {
        return Err(Refusal::Fairy);
    }
    let mut line = Line::new(*record.game.start());
    for (&mv, comment) in record.game.moves().iter().zip(comments) {
        line.push(mv, Some(one_line(&comment)).filter(|comment| !comment.is_empty()))?;
    }
    let winner = |result| Color::ALL.into_iter().find(|&color| GameResult::from_winner(Some(color)) == result);
    line.declared = record.result.map(|result| Ending::new(winner(result), "the recorded result"));
    Ok((line, ["White", "Black"].map(|tag| name_in(&tags, tag).unwrap_or_default())))
}

fn first_record(text: &str, options: &ReadOptions) -> Result<(Record, Annotations), Refusal> {
    // The PGN reader takes only a path, so the text goes through a temporary file.
    let mut file = tempfile::NamedTempFile::new().map_err(Refusal::failure)?;
    file.write_all(text.as_bytes()).map_err(Refusal::failure)?;
    let path = file.path().display().to_string();
    let refuse = |why: String| Refusal::Pgn(why.replace(&format!("{path}:"), "line ").replace(&path, "the text"));
    let mut records = flenn_formats::read(file.path(), options).map_err(|error| refuse(error.to_string()))?;
    match records.next().transpose() {
        Ok(Some(Entry::Record(record))) => Ok((record, records.annotations().clone())),
        Ok(Some(Entry::Skipped(skipped))) => Err(refuse(skipped.to_string())),
        Ok(None) => Err(refuse(format!("{path} holds no game"))),
        Err(error) => Err(refuse(error.to_string())),
    }
}

fn name_in(tags: &[(String, String)], tag: &str) -> Option<String> {
    let (_, value) = tags.iter().find(|(name, _)| name == tag)?;
    Some(one_line(value).chars().take(MAX_NAME_CHARS).collect()).filter(|name| name != "?")
}
