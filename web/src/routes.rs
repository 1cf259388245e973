//! The HTTP routes.

use std::sync::Arc;
use std::time::SystemTime;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use flenn_board::setup::{self, Preview};
use flenn_board::{Key, NewGame, Refusal};
use flenn_explain::Balance;
use flenn_search::Limits;
use flenn_tournament::openings::distinct_openings;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::engines::off_thread;
use crate::guard::{self, Guard};
use crate::limits::{BALANCE_NODES, MAX_BALANCE_GAMES, MAX_BODY_BYTES};
use crate::lobby::Lobby;
use crate::refused::Refused;
use crate::secrets::{new_token, random};
use crate::{pages, socket};

type Shared = State<Arc<Lobby>>;
type Body<T> = Result<Json<T>, JsonRejection>;
type Answer = Result<Json<Value>, Refused>;

pub fn router(lobby: Arc<Lobby>, guard: Guard) -> Router {
    Router::new()
        .route("/", get(pages::new_game))
        .route("/invent", get(pages::invent))
        .route("/game/{id}", get(pages::game))
        .route("/static/{*file}", get(pages::file))
        .route("/api/choices", get(choices))
        .route("/api/preview", post(preview))
        .route("/api/piece", post(piece))
        .route("/api/definitions", post(definitions))
        .route("/api/balance", post(balance))
        .route("/api/games", post(create))
        .route("/api/games/{id}", get(state).delete(delete))
        .route("/api/games/{id}/seat", post(sit))
        .route("/api/games/{id}/pgn", get(export))
        .route("/api/games/{id}/pgn/{game}", get(export_one))
        .route("/api/games/{id}/socket", get(socket::open))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit))
        .with_state(lobby)
}

async fn choices(State(lobby): Shared) -> Json<Value> {
    Json(setup::choices(&lobby.catalog))
}

async fn preview(State(lobby): Shared, body: Body<Preview>) -> Answer {
    let Json(preview) = body?;
    Ok(Json(off_thread(move || preview.answer(&lobby.catalog)).await?))
}

#[derive(Deserialize)]
struct Movement {
    moves: String,
}

async fn piece(body: Body<Movement>) -> Answer {
    Ok(Json(setup::piece(&body?.moves)?))
}

#[derive(Deserialize)]
struct Pasted {
    text: String,
}

async fn definitions(body: Body<Pasted>) -> Answer {
    let Json(Pasted { text }) = body?;
    Ok(Json(off_thread(move || setup::definitions(&text)).await?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Trial {
    spec: String,
    fen: Option<String>,
    games: usize,
}

async fn balance(State(lobby): Shared, body: Body<Trial>) -> Answer {
    const NAME: &str = "game-on-trial";
    let Json(Trial { spec, fen, games }) = body?;
    if !(1..=MAX_BALANCE_GAMES).contains(&games) {
        return Err(Refusal::Malformed(format!("games must be from 1 to {MAX_BALANCE_GAMES}")).into());
    }
    // Openings begin at the start of their rules, so a FEN must become that.
    let mut catalog = lobby.catalog.clone();
    let rules =
        catalog.define(NAME, &spec, fen.as_deref()).and_then(|()| catalog.rules(NAME)).map_err(Refusal::from)?;
    let (openings, limits) = (distinct_openings(rules, 1).take(games), Limits::nodes(BALANCE_NODES));
    let played = lobby.analysts.lend(move |engine, signals| Ok(Balance::of(engine, openings, &limits, signals)));
    Ok(Json(json!(played.await?)))
}

async fn create(State(lobby): Shared, body: Body<NewGame>) -> Answer {
    let (Json(request), token, random) = (body?, new_token()?, u32::from_le_bytes(random()?));
    let (key, maker) = (Key::of(&token), Arc::clone(&lobby));
    let created = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let room = off_thread(move || request.into_room(&maker.catalog, key, created, random)).await?;
    let (sides, spec) = (room.welcome(Some(&Key::of(&token)))["sides"].take(), room.spec());
    let live_room = lobby.add(room).await?;
    let link = format!("/game/{}?spec={spec}", live_room.id);
    Ok(Json(json!({"id": live_room.id, "link": link, "spec": spec, "token": token, "sides": sides})))
}

async fn state(State(lobby): Shared, Path(id): Path<String>) -> Result<impl IntoResponse, Refused> {
    Ok(([(CONTENT_TYPE, "application/json")], lobby.live_room(&id)?.state().await))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Guest {
    #[serde(default)]
    name: String,
}

async fn sit(State(lobby): Shared, Path(id): Path<String>, body: Body<Guest>) -> Answer {
    let (Json(Guest { name }), token) = (body?, new_token()?);
    let (key, live_room) = (Key::of(&token), lobby.live_room(&id)?);
    let seated =
        live_room.change(move |room, _| room.seat_guest(&name, key.clone()).map(|()| room.welcome(Some(&key))));
    Ok(Json(json!({"token": token, "sides": seated.await?["sides"]})))
}

#[derive(Deserialize)]
struct Proof {
    token: String,
}

async fn delete(State(lobby): Shared, Path(id): Path<String>, body: Body<Proof>) -> Answer {
    lobby.delete(&id, Key::of(&body?.token)).await?;
    Ok(Json(json!({})))
}

async fn export(State(lobby): Shared, Path(id): Path<String>) -> Result<String, Refused> {
    Ok(lobby.live_room(&id)?.read(|room| room.pgn()).await)
}

async fn export_one(State(lobby): Shared, Path((id, game)): Path<(String, String)>) -> Result<String, Refused> {
    let game = game.parse().map_err(|_| Refusal::UnknownGame)?;
    Ok(lobby.live_room(&id)?.read(|room| room.pgn_of(game)).await?)
}
