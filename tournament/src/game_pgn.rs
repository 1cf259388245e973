//! A finished game as PGN.

use std::time::{Duration, SystemTime};

use crate::client::{Answer, ClientError};
use flenn_formats::Eval;
use flenn_formats::{GameResult, write_pgn_for};
use flenn_rules::Color;

use crate::journal::Journal;
use crate::referee::{Ending, Fault, Played};
use crate::{Limit, Plan, Standing};

pub(crate) const EVENT: &str = "flenn match";
pub(crate) const MATCH_TAG: &str = "FlennMatch";
pub(crate) const ENGINES_TAG: &str = "FlennEngines";
pub(crate) const FORFEIT_TAG: &str = "Forfeit";

pub(crate) fn write(played: &Played, plan: &Plan, standings: &[Standing], journal: &Journal) -> String {
    let Played { pairing, game, answers, ending } = played;
    let mut tags = vec![
        ("Event", EVENT.to_owned()),
        ("Date", pgn_date()),
        ("Round", pairing.number.to_string()),
        ("White", standings[pairing.white].name.clone()),
        ("Black", standings[pairing.black].name.clone()),
        (MATCH_TAG, journal.match_id.clone()),
        (ENGINES_TAG, journal.engines.clone()),
    ];
    tags.extend(time_control_tags(plan.entrants[pairing.white].limit, plan.entrants[pairing.black].limit));
    tags.extend(ending_tags(ending));
    let opening_plies = game.moves().len() - answers.len();
    let mut comments = vec![None; opening_plies];
    let movers = game.replay().skip(opening_plies).map(|(position, _)| position.turn());
    comments.extend(movers.zip(answers).map(|(mover, answer)| Some(comment(mover, answer))));
    write_pgn_for(plan.spelling, &tags, game, &comments, Some(GameResult::from_winner(ending.winner())))
}

/// Today, in UTC, as a PGN's `Date` tag gives it.
pub fn pgn_date() -> String {
    let now = humantime::format_rfc3339(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string();
    now[.."YYYY-MM-DD".len()].replace('-', ".")
}

fn time_control_tags(white: Limit, black: Limit) -> Vec<(&'static str, String)> {
    let [white, black] = [white, black].map(|limit| match limit {
        Limit::Clock(control) => control.to_string(),
        Limit::Nodes(_) | Limit::Depth(_) | Limit::MoveTime(_) => "-".to_owned(),
    });
    if white == black {
        vec![("TimeControl", white)]
    } else {
        vec![("WhiteTimeControl", white), ("BlackTimeControl", black)]
    }
}

/// `Termination` takes only the standard's words, so a second tag gives the cause.
fn ending_tags(ending: &Ending) -> [(&'static str, String); 2] {
    let (termination, tag) = match ending {
        Ending::ByRule(_) | Ending::Resigned { .. } => ("normal", "Ending"),
        Ending::Adjudicated { .. } => ("adjudication", "Ending"),
        Ending::Forfeit { fault: Fault::Overrun(_), .. } => ("time forfeit", FORFEIT_TAG),
        Ending::Forfeit { fault: Fault::Engine(error), .. } => match error {
            ClientError::IllegalMove { .. } | ClientError::Claimed { .. } | ClientError::Rejected { .. } => {
                ("rules infraction", FORFEIT_TAG)
            }
            _ => ("abandoned", FORFEIT_TAG),
        },
    };
    [("Termination", termination.to_owned()), (tag, ending.to_string())]
}

/// The mover's score, turned to White's view, with its depth; then the time taken.
fn comment(mover: Color, answer: &Answer) -> String {
    let for_white = |number: i32| i64::from(number) * mover.fold_wb(1, -1);
    let eval = match answer.score {
        Some(Eval::Mate(0)) | None => String::new(),
        Some(Eval::Mate(moves)) => format!("[%eval #{},{}] ", for_white(moves), answer.depth),
        Some(Eval::Cp(cp)) => format!("[%eval {:.2},{}] ", for_white(cp) as f64 / 100.0, answer.depth),
    };
    format!("{eval}[%emt {}]", hours_minutes_seconds(answer.elapsed))
}

fn hours_minutes_seconds(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{}:{:02}:{:02}.{:03}", seconds / 3600, seconds / 60 % 60, seconds % 60, time.subsec_millis())
}
