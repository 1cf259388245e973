//! Plays flenn against Fairy-Stockfish in every game that they share, and lists each dispute over a move or a result.
//!
//!     cargo run -p flenn-tournament --example disputes -- FLENN FAIRY_STOCKFISH GAMES [VARIANT]...

use std::error::Error;

use flenn_formats::{Entry, ReadOptions};
use flenn_rules::{Catalog, Game, Rules};
use flenn_tournament::client::{ClientError, Go, Timeouts, XBoardClient};
use flenn_tournament::{Entrant, Limit, Match, Plan, Protocol};

const SHARED: &str = "chess chess960 knightmate pawnsonly coregal dualking weakdualking antichess giveaway suicide \
    captureall extinction berolina berolina2 horde dunsany kingofthehill 3check atomic crazyhouse racingkings";
const FAIRY_GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../benches/fairy.ini");

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [flenn, fairy, games, named @ ..] = &arguments[..] else {
        return Err("usage: disputes FLENN FAIRY_STOCKFISH GAMES [VARIANT]...".into());
    };
    let options = vec![("VariantPath".to_owned(), FAIRY_GAMES.to_owned())];
    let start_judge = || XBoardClient::start(fairy, &options, Timeouts::default());
    let (mut played, mut disputed) = (0, 0);
    for name in SHARED.split(' ').filter(|name| named.is_empty() || named.iter().any(|each| each == name)) {
        // Over XBoard it takes no limit of nodes.
        for (seed, protocol, limit) in [(0, Protocol::Uci, Limit::Nodes(1000)), (1, Protocol::XBoard, Limit::Depth(7))]
        {
            let (folder, peer) =
                (tempfile::tempdir()?, Entrant { protocol, options: options.clone(), ..Entrant::new(fairy, limit) });
            let pgn = folder.path().join("games.pgn");
            let usual = Plan::new(Rules::parse(name)?, vec![Entrant::new(flenn, Limit::Nodes(1000)), peer]);
            let plan = Plan { games: games.parse()?, seed, pgn: Some(pgn.clone()), ..usual };
            let report = Match::prepare(plan, &Catalog::default())?.play()?;
            let mut disputes: Vec<String> = report.forfeits.iter().map(ToString::to_string).collect();
            for entry in flenn_formats::read(&pgn, &ReadOptions::default())? {
                match entry? {
                    Entry::Record(record) => disputes.extend(second_opinion(start_judge()?, &record.game)),
                    Entry::Skipped(skipped) => return Err(skipped.to_string().into()),
                }
            }
            println!("{name} over {protocol:?}: {} games, {} disputes", report.games, disputes.len());
            disputes.iter().for_each(|dispute| println!("  {dispute}"));
            (played, disputed) = (played + report.games, disputed + disputes.len());
        }
    }
    println!("{played} games, {disputed} disputes");
    Ok(())
}

/// Replays a game that the rules ended, and tells the judge to move. It should claim the same result instead.
fn second_opinion(mut judge: XBoardClient, game: &Game) -> Option<String> {
    let outcome = game.outcome()?;
    let objection = match judge.search(game, &Go::Depth(1)) {
        Err(ClientError::Claimed { winner, .. }) if winner == outcome.winner => return None,
        Err(error) => error.to_string(),
        Ok(_) => format!("the engine played on in {}", game.position()),
    };
    Some(format!("{} by {}, but {objection}", outcome.score(), outcome.reason))
}
