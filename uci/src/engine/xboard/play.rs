//! The course of a game: thinking, pondering, analysing, draw offers and claims.

use std::io;

use flenn_rules::{Color, Game, Outcome, Reason, excerpt};
use flenn_search::{Limits, Score};

use super::{Mode, Purpose, XBoard, output};
use crate::engine::core::Core;
use crate::engine::job::{Answer, Job, Request};

const HINT_NODES: u64 = 20_000;
/// A draw is accepted with a score below this, or in a level game from the given move on.
const CLEARLY_WORSE: i32 = -50;
const LEVEL: i32 = 10;
const LATE_MOVE: u32 = 40;

/// The end of the game, if a GUI would agree. It knows dead material only in chess, it may count the draws of a fairy
/// game in its own way, and a false claim can forfeit.
fn claim(game: &Game) -> Option<Outcome> {
    let position = game.position();
    let is_plain = position.is_orthodox() || position.quiet_half_moves() >= 100;
    ending(game).filter(|outcome| match outcome.reason {
        _ if position.rules().is_fairy() => outcome.winner.is_some() || outcome.reason == Reason::Stalemate,
        Reason::InsufficientMaterial => is_plain && !has_drops(game),
        _ => true,
    })
}

/// In crazyhouse, Cute Chess counts the fifty moves from the last drop, and Lichess does not count them. A fairy game
/// counts as Cute Chess does.
fn ending(game: &Game) -> Option<Outcome> {
    let is_disputed = has_drops(game) && !game.position().rules().is_fairy();
    game.outcome().filter(|outcome| outcome.reason != Reason::FiftyMoves || !is_disputed)
}

fn has_drops(game: &Game) -> bool {
    game.position().rules().params().has_drops()
}

/// In a game between engines, XBoard forfeits one that claims a win or a draw by a rule that XBoard lacks. It does
/// accept a claim by the loser, and a draw that both offer.
fn is_safe_to_claim(outcome: Outcome, claimant: Color) -> bool {
    match outcome.winner {
        Some(winner) => winner != claimant || outcome.reason == Reason::Checkmate,
        None => outcome.reason != Reason::Race,
    }
}

impl XBoard {
    pub(super) fn take_move(&mut self, core: &mut Core, text: &str) -> io::Result<()> {
        let Some((game, mv)) = self.game.as_mut().and_then(|game| {
            output::read_move(game.position(), text).ok().inspect(|&mv| game.play(mv)).map(|mv| (&*game, mv))
        }) else {
            // If the game is already over and the opposing engine did not claim it, claim it now.
            let missed =
                self.game.as_ref().and_then(claim).filter(|_| self.faces_an_engine && self.mode != Mode::Force);
            return core.print(missed.map_or_else(|| format!("Illegal move: {}", excerpt(text)), output::result));
        };
        self.expected_reply = None;
        self.excluded.clear();
        let (is_our_turn, ending) = (self.mode == Mode::Playing(game.position().turn()), claim(game));
        let was_foreseen = core.job.is_some() && self.purpose == Purpose::Ponder(mv);
        if was_foreseen && ending.is_none() && self.time.is_as_planned() {
            self.purpose = Purpose::Move;
            self.time.start_turn();
            core.job.iter().for_each(Job::ponder_hit);
            return Ok(());
        }
        core.abandon_job();
        match ending {
            _ if !is_our_turn => Ok(()),
            Some(outcome) if outcome.winner.is_none() && self.is_draw_offered => {
                core.print(format!("offer draw\n{}", output::result(outcome)))
            }
            Some(outcome) => core.print(output::result(outcome)),
            None => self.think(core),
        }
    }

    pub(super) fn think(&mut self, core: &mut Core) -> io::Result<()> {
        let Some(game) = &self.game else { return Ok(()) };
        if game.position().legal_moves().is_empty() {
            return core.print(output::result(game.position().outcome_without_moves()));
        }
        self.purpose = Purpose::Move;
        self.time.start_turn();
        core.start(game.clone(), Request { limits: self.time.plan(game), ..Request::default() })
    }

    pub(super) fn make_move(&mut self, core: &mut Core, answer: Answer) -> io::Result<()> {
        let (Answer::Search(root, report), Some(game)) = (answer, &mut self.game) else { return Ok(()) };
        let Some(best) = report.best() else { return Ok(()) };
        self.time.end_turn(game, report.nodes);
        game.play(best);
        let (outcome, ending) = (ending(game), claim(game));
        self.last_score = Some(report.lines[0].score);
        self.expected_reply = report.lines[0].moves.get(1).copied().filter(|_| outcome.is_none());
        // A draw that the move brings about is offered first, or the opponent could move before the claim arrives.
        let is_drawn = outcome.is_some_and(|outcome| outcome.winner.is_none());
        if std::mem::take(&mut self.is_draw_offered) && self.is_content_with_a_draw() || is_drawn {
            core.print("offer draw")?;
        }
        core.print(format!("move {}", output::move_text(&root, best)))?;
        match ending {
            Some(outcome) if self.faces_an_engine && !is_safe_to_claim(outcome, root.turn()) => Ok(()),
            Some(outcome) => core.print(output::result(outcome)),
            None if self.ponders && self.expected_reply.is_some() => self.hint(core),
            None => Ok(()),
        }
    }

    /// Starts to analyse or to ponder, if that is wanted and the engine is free.
    pub(super) fn use_idle_time(&mut self, core: &mut Core) -> io::Result<()> {
        let Some(mut game) = self.game.as_ref().filter(|_| core.job.is_none()).cloned() else { return Ok(()) };
        let mut request = Request::default();
        match (self.mode, self.expected_reply) {
            (Mode::Analysing, _) => {
                request.infinite = true;
                request.limits.moves = game.position().legal_moves().to_vec();
                request.limits.moves.retain(|mv| !self.excluded.contains(mv));
                if request.limits.moves.is_empty() && !self.excluded.is_empty() {
                    return Ok(());
                }
                self.purpose = Purpose::Analysis;
            }
            (Mode::Playing(side), Some(reply)) if self.ponders && side != game.position().turn() => {
                game.play(reply);
                if game.outcome().is_some() {
                    return Ok(());
                }
                (request.ponder, request.limits) = (true, self.time.plan(&game));
                self.purpose = Purpose::Ponder(reply);
            }
            _ => return Ok(()),
        }
        core.start(game, request)
    }

    /// Accepts at once on the opponent's time. On its own, the engine first looks at the position.
    pub(super) fn consider_draw(&mut self, core: &mut Core) -> io::Result<()> {
        let is_waiting = self.position().is_some_and(|position| self.mode == Mode::Playing(!position.turn()));
        let accepts = is_waiting && self.is_content_with_a_draw();
        self.is_draw_offered = !accepts;
        if accepts { core.print("offer draw") } else { Ok(()) }
    }

    fn is_content_with_a_draw(&self) -> bool {
        let is_late = self.position().is_some_and(|position| position.move_number() >= LATE_MOVE);
        self.last_score.is_some_and(|score| match score {
            Score::Cp(cp) => cp <= if is_late { LEVEL } else { CLEARLY_WORSE },
            Score::Mate(turns) => turns <= 0,
        })
    }

    pub(super) fn hint(&mut self, core: &mut Core) -> io::Result<()> {
        let Some(game) = &self.game else { return Ok(()) };
        let hint = self.expected_reply.or_else(|| {
            core.abandon_job();
            core.engine.as_mut()?.search(game, &Limits::nodes(HINT_NODES)).best()
        });
        hint.map_or(Ok(()), |mv| core.print(format!("Hint: {}", output::move_text(game.position(), mv))))
    }
}
