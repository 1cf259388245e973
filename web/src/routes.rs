//! The HTTP routes.

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use flenn_rules::excerpt;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::guard::{self, Guard};
use crate::limits::MAX_BODY_BYTES;
use crate::lobby::Lobby;
use crate::new_game::NewGame;
use crate::refusal::{Refusal, off_thread};
use crate::seat::{Key, Seat, Side, new_token, player_name};
use crate::{pages, pgn, setup, socket};

type Shared = State<Arc<Lobby>>;
type Body<T> = Result<Json<T>, JsonRejection>;
type Answer = Result<Json<Value>, Refusal>;

pub fn router(lobby: Arc<Lobby>, guard: Guard) -> Router {
    Router::new()
        .route("/", get(pages::new_game))
        .route("/game/{id}", get(pages::game))
        .route("/static/{*file}", get(pages::file))
        .route("/api/choices", get(choices))
        .route("/api/preview", post(preview))
        .route("/api/games", post(create))
        .route("/api/games/{id}", get(state).delete(delete))
        .route("/api/games/{id}/seat", post(sit))
        .route("/api/games/{id}/pgn", get(export))
        .route("/api/games/{id}/socket", get(socket::open))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit))
        .with_state(lobby)
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE {
            return Self::TooLarge(MAX_BODY_BYTES);
        }
        let text = rejection.body_text();
        Self::Malformed(excerpt(text.split_once(": ").map_or(&text, |(_, cause)| cause)))
    }
}

async fn choices(State(lobby): Shared) -> Json<Value> {
    Json(setup::choices(&lobby.catalog))
}

#[derive(Deserialize)]
struct Preview {
    spec: String,
    fen: Option<String>,
}

async fn preview(State(lobby): Shared, body: Body<Preview>) -> Answer {
    let Json(Preview { spec, fen }) = body?;
    Ok(Json(setup::preview(&setup::start_position(&lobby.catalog, &spec, fen.as_deref())?)))
}

async fn create(State(lobby): Shared, body: Body<NewGame>) -> Answer {
    let (Json(request), token) = (body?, new_token()?);
    let (key, maker) = (Key::of(&token), Arc::clone(&lobby));
    let room = off_thread(move || request.into_room(&maker.catalog, key)).await?;
    let sides: Vec<Side> = room.sides_of(Some(&room.settings.host)).into_iter().map(Side::from).collect();
    let spec = room.line.game().start().rules().spec();
    let live_room = lobby.add(room).await?;
    let link = format!("/game/{}?spec={spec}", live_room.id);
    Ok(Json(json!({"id": live_room.id, "link": link, "spec": spec, "token": token, "sides": sides})))
}

async fn state(State(lobby): Shared, Path(id): Path<String>) -> Result<impl IntoResponse, Refusal> {
    Ok(([(CONTENT_TYPE, "application/json")], lobby.live_room(&id)?.state().await))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Guest {
    #[serde(default)]
    name: String,
}

async fn sit(State(lobby): Shared, Path(id): Path<String>, body: Body<Guest>) -> Answer {
    let token = new_token()?;
    let guest = Seat { name: player_name(&body?.name)?, key: Some(Key::of(&token)) };
    let color = lobby.live_room(&id)?.change(|room| room.seat_guest(guest)).await?;
    Ok(Json(json!({"token": token, "sides": [Side::from(color)]})))
}

#[derive(Deserialize)]
struct Proof {
    token: String,
}

async fn delete(State(lobby): Shared, Path(id): Path<String>, body: Body<Proof>) -> Answer {
    lobby.delete(&id, Key::of(&body?.token)).await?;
    Ok(Json(json!({})))
}

async fn export(State(lobby): Shared, Path(id): Path<String>) -> Result<String, Refusal> {
    Ok(lobby.live_room(&id)?.read(pgn::export).await)
}
