//! The pages, built into the program.

use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};

macro_rules! embed {
    ($suffix:literal: $($name:literal)*) => {
        &[$((concat!($name, $suffix), include_str!(concat!("../pages/", $name, $suffix)))),*]
    };
}

type Files = &'static [(&'static str, &'static str)];

const SCRIPTS: Files = embed!(".js":
    "actions" "analysis" "api" "army" "balance" "board" "clocks" "connection" "dialogs" "dom" "drawer" "drawings" "files"
    "forest" "game" "game-list" "grid" "host" "invent" "layout" "legend" "marks" "memory" "move-input" "move-list" "new-game" "notation" "notes"
    "picker" "piece-maker" "pieces" "players" "practice" "reasons" "review" "rules" "rules-dialog" "saved-games" "scores"
    "shares" "status" "theme" "tree");
const STYLES: Files = embed!(".css": "base" "board" "game" "invent" "new-game" "reasons" "record");
const ICONS: Files = embed!(".svg": "crown" "logo");

/// Each group with its media type and how long a browser may keep it. Pieces are kept, so that they never flicker.
const GROUPS: [(Files, &str, &str); 4] = [
    (SCRIPTS, "text/javascript; charset=utf-8", "no-cache"),
    (STYLES, "text/css; charset=utf-8", "no-cache"),
    (ICONS, "image/svg+xml", "max-age=86400"),
    (&flenn_explain::PIECES, "image/svg+xml", "max-age=86400"),
];

pub async fn new_game() -> Html<&'static str> {
    Html(include_str!("../pages/new-game.html"))
}

pub async fn invent() -> Html<&'static str> {
    Html(include_str!("../pages/invent.html"))
}

pub async fn game() -> Html<&'static str> {
    Html(include_str!("../pages/game.html"))
}

pub async fn file(Path(wanted): Path<String>) -> Response {
    let found = GROUPS.iter().find_map(|&(files, media_type, caching)| {
        let &(_, text) = files.iter().find(|(name, _)| *name == wanted)?;
        Some(([(CONTENT_TYPE, media_type), (CACHE_CONTROL, caching)], text))
    });
    found.ok_or(StatusCode::NOT_FOUND).into_response()
}
