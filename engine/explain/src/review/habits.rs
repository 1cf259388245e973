//! Which kinds of error recur in one player's games.

use std::collections::BTreeMap;

use flenn_rules::Color;
use serde::Serialize;

use super::{Review, accuracy};
use crate::case::Oversight;
use crate::words::amount;

/// One kind of error.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Habit {
    /// Such as `allowed a fork` or `missed a forced win`.
    pub kind: String,
    /// How often it was made.
    pub count: usize,
    /// In how many games.
    pub games: usize,
    /// The expected points that it lost in all.
    pub points: f64,
}

/// One player's errors over several games.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Habits {
    /// The player.
    pub name: String,
    /// The games that they played.
    pub games: usize,
    /// Over all their moves.
    pub accuracy: Option<f64>,
    /// The costliest first.
    pub errors: Vec<Habit>,
}

fn in_words(oversight: Oversight) -> String {
    let what = |kind| match kind {
        "mate" | "win" => "a forced win",
        "draw" => "a draw",
        "fork" => "a fork",
        "pin" | "skewer" | "xRayAttack" => "a pin or a skewer",
        "discoveredAttack" | "doubleCheck" => "a discovered attack",
        "trappedPiece" => "the trapping of a piece",
        "deflection" | "attraction" | "capturingDefender" | "interference" => "the removal of a guard",
        "hangingPiece" => "the capture of a loose piece",
        _ => "a win of material",
    };
    match oversight {
        Oversight::Allowed(kind) => format!("allowed {}", what(kind)),
        Oversight::Missed(kind) => format!("missed {}", what(kind)),
        Oversight::Positional => "misjudged a quiet position".to_owned(),
    }
}

impl Habits {
    /// Of `player`, or else of whoever played in most of the games, if that is more than half and at least two.
    pub fn of(reviews: &[Review], player: Option<&str>) -> Option<Self> {
        let mut games = BTreeMap::<&str, usize>::new();
        let names = reviews.iter().flat_map(|review| [&*review.white, &*review.black]);
        names.filter(|name| !matches!(*name, "" | "?")).for_each(|name| *games.entry(name).or_default() += 1);
        let (&name, _) = match player {
            Some(player) => games.iter().find(|(name, _)| name.eq_ignore_ascii_case(player))?,
            None => games
                .iter()
                .rev()
                .max_by_key(|&(_, count)| count)
                .filter(|&(_, &count)| count >= 2 && 2 * count > reviews.len())?,
        };
        let moves_in = |review: &'_ Review| -> Vec<super::Note> {
            let plays = |color: Color| color.fold_wb(&review.white, &review.black) == name;
            review.moves.iter().filter(|note| plays(note.mover)).cloned().collect()
        };
        let games: Vec<_> =
            reviews.iter().filter(|review| review.white == name || review.black == name).map(moves_in).collect();
        let mut errors = BTreeMap::<String, Vec<(usize, f64)>>::new();
        for (game, note) in
            games.iter().enumerate().flat_map(|(game, notes)| notes.iter().map(move |note| (game, note)))
        {
            if let Some(oversight) = note.oversight {
                errors.entry(in_words(oversight)).or_default().push((game, note.loss));
            }
        }
        let habit = |(kind, cases): (String, Vec<(usize, f64)>)| Habit {
            kind,
            count: cases.len(),
            games: cases.chunk_by(|a, b| a.0 == b.0).count(),
            points: cases.iter().map(|(_, loss)| loss).sum(),
        };
        let mut errors: Vec<Habit> = errors.into_iter().map(habit).collect();
        errors.sort_by(|a, b| b.points.total_cmp(&a.points));
        Some(Self { name: name.to_owned(), games: games.len(), accuracy: accuracy(games.iter().flatten()), errors })
    }
}

impl std::fmt::Display for Habits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, in {}: accuracy {:.0}%", self.name, amount(self.games, "game"), self.accuracy.unwrap_or(100.0))?;
        self.errors.iter().try_for_each(|Habit { kind, count, games, points }| {
            write!(f, "\n{count:4}  {kind}, in {}, which cost {points:.1} points", amount(*games, "game"))
        })
    }
}
