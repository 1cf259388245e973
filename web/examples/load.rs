//! Times how long a move takes to be answered in 100 rooms at once, while the engine thinks in another.
//!
//! `cargo run --release -p flenn-web --example load [PAUSE_MS [FOLDER]]`
//!
//! Each room plays random legal moves, and waits up to twice PAUSE_MS (250) before each. The games are saved under
//! FOLDER, which should be on the disk that is to be measured.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/server/client.rs"]
mod client;

use std::error::Error;
use std::sync::Barrier;
use std::time::{Duration, Instant};

use client::{Site, Socket};
use flenn_rules::Catalog;
use serde::Deserialize;
use serde_json::json;
use tungstenite::Message;

const ROOMS: usize = 100;
const PLIES: usize = 80;

/// Only what is needed of a state, since these players share the processor with the server.
#[derive(Deserialize)]
struct State {
    position: Position,
}

#[derive(Deserialize)]
struct Position {
    ply: usize,
    turn: String,
    moves: Vec<Move>,
}

#[derive(Deserialize)]
struct Move {
    uci: String,
}

fn position_at(socket: &mut Socket, ply: usize) -> Position {
    loop {
        let Message::Text(text) = socket.0.read().expect("the socket stays open") else { continue };
        let State { position } = serde_json::from_str(&text).unwrap_or_else(|_| panic!("not a state: {text}"));
        if position.ply == ply {
            return position;
        }
    }
}

/// The time from sending each move until its player has the new position.
fn play(site: &Site, number: usize, pause_ms: u64, all_seated: &Barrier) -> Vec<Duration> {
    let (catalog, mut rng) = (Catalog::default(), fastrand::Rng::with_seed(number as u64));
    let (_, mut white, mut black) = site.room(&catalog.variants()[number % catalog.variants().len()].name);
    let (mut position, mut waits) = (position_at(&mut black, 0), Vec::new());
    all_seated.wait();
    for ply in 0..PLIES {
        let Some(mv) = rng.choice(&position.moves) else { break };
        let (mover, other) = if position.turn == "white" { (&mut white, &mut black) } else { (&mut black, &mut white) };
        std::thread::sleep(Duration::from_millis(rng.u64(0..=2 * pause_ms)));
        let sent = Instant::now();
        mover.send(json!({"type": "move", "move": mv.uci}));
        position = position_at(mover, ply + 1);
        waits.push(sent.elapsed());
        position_at(other, ply + 1);
    }
    waits
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let pause_ms = args.next().map_or(Ok(250), |text| text.parse())?;
    let site = Site::in_folder(tempfile::tempdir_in(args.next().unwrap_or_else(|| ".".into()))?, |_| ());

    // Two such games keep the engine busy through the pause that each leaves for its watcher.
    let watched = [(); 2].map(|()| site.create(json!({"mode": "watch"})));
    let _watchers = watched.each_ref().map(|ticket| site.join(ticket));

    let (site, all_seated, started) = (&site, &Barrier::new(ROOMS), Instant::now());
    let mut waits: Vec<Duration> = std::thread::scope(|scope| {
        let rooms: Vec<_> =
            (0..ROOMS).map(|number| scope.spawn(move || play(site, number, pause_ms, all_seated))).collect();
        rooms.into_iter().flat_map(|room| room.join().expect("a room failed")).collect()
    });
    let seconds = started.elapsed().as_secs_f64();
    let engine_moves: u64 =
        watched.iter().filter_map(|ticket| site.state(&ticket.id)["position"]["ply"].as_u64()).sum();

    waits.sort();
    println!("{ROOMS} rooms, {} moves in {seconds:.1} s, beside {engine_moves} engine moves", waits.len());
    for percentile in [50, 90, 99, 100] {
        println!("p{percentile}: {:.1?}", waits[(waits.len() * percentile).div_ceil(100) - 1]);
    }
    Ok(())
}
