//! Chooses among the threads' best moves.

use crate::{Bound, Line, Score};

/// What a thread's vote counts for, in centipawns, even if its score is the lowest.
const LEAST_VOTE_CP: i64 = 14;
/// Beyond this a score comes from the endgame tables.
const LARGEST_VOTING_CP: i32 = flenn::MAX_SCORE / 2;

/// A helper's line that should be played in place of the first thread's. Each thread votes for its move, with a weight
/// that grows with its depth and its score.
pub(crate) fn better_line<'a>(own: &'a Line, helpers: &'a [Line]) -> Option<&'a Line> {
    let helpers = helpers.iter().filter(|line| line.depth > 0 && line.bound != Bound::Upper);
    let turns_to_win = |line: &Line| if let Score::Mate(turns @ 1..) = line.score { turns } else { i32::MAX };
    let quickest = helpers.clone().filter(|line| line.bound == Bound::Exact).min_by_key(|line| turns_to_win(line));
    if let Some(win) = quickest.filter(|line| turns_to_win(line) < turns_to_win(own)) {
        return Some(win);
    }
    let scored = |line: &'a Line| match line.score {
        Score::Cp(cp) if cp.abs() <= LARGEST_VOTING_CP => Some((line, i64::from(cp))),
        _ => None,
    };
    // A thread that sees the end of the game knows more than any vote.
    let voters: Vec<(&Line, i64)> = std::iter::once(own).chain(helpers).map(scored).collect::<Option<_>>()?;
    let lowest = voters.iter().map(|&(_, cp)| cp).min()?;
    let votes = |line: &Line| -> i64 {
        let supporters = voters.iter().filter(|(voter, _)| voter.moves.first() == line.moves.first());
        supporters.map(|&(voter, cp)| (cp - lowest + LEAST_VOTE_CP) * i64::from(voter.depth)).sum()
    };
    // A line of one move has no reply to ponder on.
    let candidates = voters.iter().map(|&(line, _)| line).filter(|line| line.moves.len() > 1);
    candidates.max_by_key(|line| (votes(line), line.depth)).filter(|line| votes(line) > votes(own))
}

#[cfg(test)]
mod tests {
    use flenn_rules::Rules;

    use super::*;

    fn line(choice: usize, score: Score, depth: u32) -> Line {
        let mv = Rules::chess().start().legal_moves()[choice];
        Line { moves: vec![mv; 2], score, bound: Bound::Exact, depth, selective_depth: depth }
    }

    #[test]
    fn deeper_and_more_threads_win_but_not_against_a_mate() {
        let own = line(0, Score::Cp(20), 10);
        let (deeper, shallower) = (line(1, Score::Cp(20), 12), line(2, Score::Cp(20), 9));
        assert_eq!(better_line(&own, std::slice::from_ref(&deeper)), Some(&deeper));
        assert_eq!(better_line(&own, std::slice::from_ref(&shallower)), None);
        assert_eq!(better_line(&own, &[shallower.clone(), shallower.clone()]), Some(&shallower));
        let (mating, mated) = (line(3, Score::Mate(4), 6), line(0, Score::Mate(-2), 10));
        assert_eq!(better_line(&own, &[deeper.clone(), mating.clone()]), Some(&mating));
        assert_eq!(better_line(&mating, std::slice::from_ref(&deeper)), None);
        assert_eq!(better_line(&mated, &[deeper]), None);
    }
}
