//! The case for a move, and the case against one.

use flenn_rules::Move;
use flenn_search::Score;

use crate::analyst::Analyst;
use crate::contrast::Contrast;
use crate::reason::{Claim, Reason, Weight, choose};
use crate::story::Story;
use crate::words::worth;
use crate::{endings, strategy, threats, variants};

/// A line that wins this much needs no other reason.
const DECISIVE_GAIN: i32 = 200;

/// What an error allowed or missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Oversight {
    /// With the kind of the claim.
    Allowed(&'static str),
    Missed(&'static str),
    Positional,
}

impl Analyst<'_> {
    /// `rival` is the best line of the other moves.
    pub fn reasons_for(&mut self, story: &Story, rival: Option<&Story>) -> Vec<Reason> {
        if story.moves.is_empty() {
            return Vec::new();
        }
        choose(self.claims(story, rival), story.before(), &story.san(0))
    }

    fn claims(&mut self, story: &Story, rival: Option<&Story>) -> Vec<Claim> {
        let mut claims = story.tactics();
        if story.ends_at_once() {
            return claims;
        }
        claims.extend(story.purposes());
        claims.extend(variants::of(story));
        let is_mating = matches!(story.score, Score::Mate(_));
        if (!is_mating || story.before().params().captures_explode())
            && !claims.iter().any(|claim| claim.kind == "threat" || claim.kind == "fork")
        {
            claims.extend(threats::made(self, story));
        }
        if !matches!(story.score, Score::Mate(..=8)) {
            claims.extend(endings::of(self, story, rival));
        }
        if is_mating || story.gain() >= DECISIVE_GAIN && story.has_tactics() {
            return claims;
        }
        // Without a rival, the move is compared with doing nothing.
        let pass = Story::new(story.game.clone(), &[Move::NULL], story.score, false);
        let contrast = Contrast::between(self.evaluator(), [story, rival.unwrap_or(&pass)]);
        claims.extend(strategy::of(self, story, &contrast));
        if !claims.iter().any(|claim| matches!(claim.kind, "defence" | "avoids_trade")) {
            claims.extend(threats::parried(self, story).or_else(|| threats::forestalled(story, rival?)));
        }
        let is_preferred = rival.is_some_and(|rival| worth(story.score) >= worth(rival.score));
        if is_preferred && !claims.iter().any(|claim| matches!(claim.kind, "choice_of_capture" | "race")) {
            claims.extend(contrast.preference("is preferred to"));
        }
        claims
    }

    /// The one phrase that says most about a line's first move.
    fn point(&mut self, story: &Story, may_defend: bool) -> Option<Claim> {
        let is_defence = |claim: &Claim| matches!(claim.kind, "defence" | "prevention" | "only_move");
        // What a move takes, or that it castles, is plain from its name.
        let is_plain = |claim: &Claim| matches!(claim.kind, "capture" | "recapture" | "castling");
        story.tactical_point().filter(|claim| may_defend || !is_plain(claim)).or_else(|| {
            let clauses = self
                .claims(story, None)
                .into_iter()
                .rev()
                .filter(|claim| !claim.is_sentence && claim.line.first() == story.moves.first());
            let clauses = clauses.filter(|claim| may_defend || !is_defence(claim) && claim.kind != "recapture");
            let mut claim = clauses.max_by_key(|claim| (!is_plain(claim), claim.weight))?;
            // It will follow a "which" of its own.
            claim.words.truncate(claim.words.find(", which").unwrap_or(claim.words.len()));
            Some(claim)
        })
    }

    /// What goes wrong on the board after the first move of `story`, where `best` is the line of a better one.
    pub fn reasons_against(&mut self, story: &Story, best: &Story) -> (Vec<Reason>, Oversight) {
        let reasons = |claims| choose(claims, story.before(), &story.san(0));
        if story.ends_at_once() {
            return (reasons(story.tactics()), Oversight::Allowed("draw"));
        }
        let is_mated = |story: &Story| matches!(story.score, Score::Mate(..=0));
        let loses = is_mated(story) || story.gain() < best.gain().min(0);
        let misses = matches!(best.score, Score::Mate(1..)) || best.gain() > story.gain().max(0) && !is_mated(story);
        let (mut claims, mut oversight) = (Vec::new(), Oversight::Positional);
        if let Some((lead_up, answer)) = story.answer().filter(|_| loses || !misses) {
            let point = self.point(&answer, false);
            oversight =
                if loses { Oversight::Allowed(point.as_ref().map_or("material", |at| at.kind)) } else { oversight };
            claims.extend(point.map(|point| {
                let (words, line) =
                    (format!("allows {}, which {}", answer.san(0), point.words), [lead_up, &point.line]);
                Claim { kind: "allows", weight: Weight::Point, words, line: line.concat(), ..point }
            }));
        }
        let defends_too = story.purposes().iter().any(|claim| claim.kind == "defence");
        if let Some(point) = (misses || !loses).then(|| self.point(best, !defends_too)).flatten() {
            oversight = if misses && !loses { Oversight::Missed(point.kind) } else { oversight };
            let words = format!("misses {}, which {}", best.san(0), point.words);
            claims.push(Claim { kind: "misses", weight: Weight::Point, words, ..point });
        }
        let is_told = claims.iter().any(|claim| claim.kind == "allows" && claim.words.contains(" wins "));
        claims.extend(
            story.ending().or_else(|| story.material().filter(|_| loses && !is_told)).filter(|_| !is_mated(story)),
        );
        if !loses && !misses {
            let objection = Contrast::between(self.evaluator(), [best, story]).objection();
            claims.extend(objection.map(|claim| Claim { weight: Weight::Detail, ..claim }));
        }
        (reasons(claims), oversight)
    }

    /// For a move that is only a little worse, and has no refutation to speak of: its drawback, and then its merits.
    pub fn small_objection(&mut self, story: &Story, best: &Story) -> Vec<Reason> {
        let objection = Contrast::between(self.evaluator(), [best, story]).objection();
        let mut merits = self.claims(story, None);
        merits.retain(|claim| claim.weight > Weight::Aside);
        let objection = objection.map(|claim| Claim { weight: Weight::Action, ..claim });
        choose(objection.into_iter().chain(merits).collect(), story.before(), &story.san(0))
    }
}
