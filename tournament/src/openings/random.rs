//! Random openings, for games that have no book.

use fastrand::Rng;
use flenn_rules::{Game, Move, Position, Rules};

/// How many lines are drawn in search of a level one.
const ATTEMPTS: usize = 64;
/// A win in one counts as this many captures.
const WIN_IN_ONE: usize = 100;

/// A random line that leaves neither side plainly ahead, or else the nearest to that.
pub fn level_opening(rules: &'static Rules, plies: usize, rng: &mut Rng) -> Game {
    let start = random_start(rules, rng);
    let mut best = random_line(start, plies, rng);
    let mut least = imbalance(&best);
    for _ in 1..ATTEMPTS {
        if least == 0 {
            break;
        }
        let line = random_line(start, plies, rng);
        let imbalance = imbalance(&line);
        if imbalance < least {
            (best, least) = (line, imbalance);
        }
    }
    best
}

/// Chess960 starts from any array, unless the rules name one or have a start of their own.
pub fn random_start(rules: &'static Rules, rng: &mut Rng) -> Position {
    rules
        .leaves_array_open()
        .then(|| rules.on_chess960_array(rng.u32(..960) as usize))
        .flatten()
        .unwrap_or(rules)
        .start()
}

/// Random moves that do not end the game: `plies` of them, unless a position is reached in which every move does.
pub fn random_line(start: Position, plies: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(start);
    for _ in 0..plies {
        let mut moves = game.position().legal_moves();
        rng.shuffle(&mut moves);
        let after = |&mv: &Move| {
            let mut next = game.clone();
            next.play(mv);
            next
        };
        let Some(next) = moves.iter().map(after).find(|next| next.outcome().is_none()) else { break };
        game = next;
    }
    game
}

/// Counts the captures that were made, and the gains that the side to move has ready.
fn imbalance(game: &Game) -> usize {
    let made = game.replay().filter(|(position, mv)| position.is_noisy(*mv)).count();
    let position = game.position();
    let gain = |&mv: &Move| {
        if position.play(mv).outcome().is_some_and(|outcome| outcome.winner == Some(position.turn())) {
            WIN_IN_ONE
        } else {
            usize::from(position.is_noisy(mv) && position.exchange_gains(mv, 1))
        }
    };
    made + position.legal_moves().iter().map(gain).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use flenn_rules::Catalog;

    use super::*;

    fn openings(spec: &str, plies: usize) -> impl Iterator<Item = Game> {
        let rules = Rules::parse(spec).unwrap();
        (0..20).map(move |seed| level_opening(rules, plies, &mut Rng::with_seed(seed)))
    }

    #[test]
    fn every_variant_has_different_openings_that_are_not_over() {
        for variant in Catalog::default().variants() {
            let games: Vec<_> = openings(&variant.name, 8).collect();
            assert!(games.iter().all(|game| game.outcome().is_none()), "{}", variant.name);
            let different: HashSet<_> = games.iter().map(|game| game.position().hash()).collect();
            // The smallest boards have few level openings.
            assert!(
                different.len() + 3 * usize::from(games[0].start().rules().is_fairy()) >= games.len(),
                "{}",
                variant.name
            );
        }
    }

    #[test]
    fn a_chess_opening_has_lost_no_piece() {
        for game in openings("chess", 12) {
            assert_eq!((game.moves().len(), game.position().occupied().count()), (12, 32));
        }
    }

    #[test]
    fn chess960_draws_an_array_unless_one_is_named() {
        let arrays = |spec| openings(spec, 0).map(|game| game.start().to_string()).collect::<HashSet<_>>().len();
        assert!(arrays("chess960") > 15 && arrays("chess960+atomic") > 15);
        assert_eq!((arrays("layout:chess960:7"), arrays("chess")), (1, 1));
    }
}
