//! Why to trade or not, and why to take with one piece and not another.

use flenn_rules::{Bitboard, Move, Position, Role, Square};

use super::Scene;
use crate::analyst::Analyst;
use crate::board::{
    are_equal_officers, has_bishop_pair, is_bad_bishop, is_outpost, material_balance, openness, passed_pawns, weakness,
};
use crate::contrast::Contrast;
use crate::reason::{Claim, Weight};
use crate::words::{piece_on, side, worth};

/// By how much more an enemy piece must be worth where it stands, for that to be a reason to trade it.
const BETTER_PIECE_CP: i32 = 25;
const AHEAD_CP: i32 = 100;

/// The captures of the side to move that take the officer on `square` with one of equal value, and gain nothing by it.
fn even_trades(position: &Position, square: Square) -> impl Iterator<Item = Move> {
    let is_even = move |&mv: &Move| {
        position.victim_square(mv) == Some(square)
            && are_equal_officers(position, mv.from(), square)
            && !position.exchange_gains(mv, 1)
    };
    position.legal_moves().into_iter().filter(is_even)
}

/// `a trade of rooks`, or `a trade of the knight on f3 for the bishop on g4`.
fn trade_of(position: &Position, own: Square, other: Square) -> String {
    match position.kind_on(own) == position.kind_on(other) {
        true => format!("a trade of {}s", position.name_of(position.kind_on(own))),
        false => format!("a trade of {} for {}", piece_on(position, own), piece_on(position, other)),
    }
}

impl Scene<'_> {
    pub(super) fn trade(&self, analyst: &mut Analyst) -> Option<Claim> {
        if self.before.params().keeps_state() && !self.before.params().has_drops()
            || self.before.params().captures_explode()
        {
            return None;
        }
        match self.before.victim(self.mv) {
            Some(_) if self.story.is_even_trade() => self.point_of_trade(analyst),
            Some(_) => self.choice_of_capture(analyst),
            None => self.offer(analyst).or_else(|| self.avoidance(analyst)),
        }
    }

    /// What the mover gains by giving the piece on `own` for that on `other`, as a phrase.
    fn gain_by_trade(
        &self,
        analyst: &mut Analyst,
        position: &Position,
        [own, other]: [Square; 2],
    ) -> Option<(&'static str, String)> {
        let (us, them, is) = (self.us, side(!self.us), |at, role: Role| position.kind_on(at) == role.into());
        let values = crate::piece_values(analyst.evaluator(), position);
        let value = |square| values.iter().find(|(at, _)| *at == square).map_or(0, |&(_, cp)| cp);
        let (rest, name) = (position.without(own).without(other), position.name_at(other)?);
        let left = rest.officers(!us).single_square().filter(|&at| is_bad_bishop(&rest, at));
        let is_ahead = material_balance(position, us) >= AHEAD_CP && worth(self.story.score) >= AHEAD_CP;
        Some(match () {
            _ if is(other, Role::Bishop)
                && has_bishop_pair(position, !us)
                && !has_bishop_pair(position, us) | !is(own, Role::Bishop) =>
            {
                ("bishop_pair", format!("takes away {them}'s bishop pair"))
            }
            _ if is_bad_bishop(position, own) => ("bad_bishop", "gets rid of a bad bishop".to_owned()),
            _ if left.is_some() => ("bad_bishop", format!("leaves {them} with a bad bishop")),
            _ if position.value_of(position.kind_on(other)) < 500 && is_outpost(position, !us, other) => {
                ("trade", format!("removes the {name} from its strong post"))
            }
            _ if (rest.officers(us) | rest.officers(!us)).is_empty() && worth(self.story.score) >= AHEAD_CP => {
                ("simplification", "simplifies to a better pawn ending".to_owned())
            }
            _ if is_ahead => ("simplification", "simplifies with extra material".to_owned()),
            _ if value(other) >= value(own) + BETTER_PIECE_CP => {
                ("trade", format!("removes the better placed of the two, {them}'s {name}"))
            }
            _ => return None,
        })
    }

    fn point_of_trade(&self, analyst: &mut Analyst) -> Option<Claim> {
        let (story, them) = (self.story, !self.us);
        if let Some(end) = story.positions.get(2).filter(|_| story.moves[1].to() == self.to) {
            let (pawns, line) = (end.pieces(them, Role::Pawn), &story.moves[..2]);
            let is_doubled = pawns.contains(self.to)
                && (pawns & self.to.file()).more_than_one()
                && end.params().pawns_keep_to_files();
            let is_new = |&pawn: &Square| {
                weakness(end, pawn) == Some("isolated")
                    && weakness(self.before, if pawn == self.to { story.moves[1].from() } else { pawn })
                        != Some("isolated")
            };
            let damage = pawns.into_iter().find(is_new).map(|pawn| (pawn, format!("an isolated pawn on {pawn}")));
            let damage =
                damage.or(is_doubled.then(|| (self.to, format!("doubled pawns on the {}-file", self.to.file()))));
            let counts = self
                .contrast
                .favours(|change| change.holding.color == them && change.holding.fact.role() == Some(Role::Pawn));
            if let Some((pawn, damage)) = damage.filter(|_| counts) {
                let words = format!("leaves {} with {damage} after {}", side(them), story.san(1));
                return Some(self.claim("weak_pawn", Weight::Point, words).about([pawn]).along(line));
            }
        }
        let (kind, words) = self.gain_by_trade(analyst, self.before, [self.from, self.to])?;
        Some(self.claim(kind, Weight::Point, words))
    }

    /// The piece goes where an equal one can take it, or attacks an equal one that it takes in the line.
    fn offer(&self, analyst: &mut Analyst) -> Option<Claim> {
        let after = Some(self.after).filter(|after| after.turn() != self.us)?;
        let offered = even_trades(after, self.to).next().map(|mv| mv.from());
        let next = after.with_turn(self.us).filter(|_| offered.is_none());
        let targets = after.attacks_from(self.to, after.occupied()) & after.officers(!self.us);
        let is_traded_later =
            |at: Square| self.story.moves.iter().take(5).any(|mv| (mv.from(), mv.to()) == (self.to, at));
        let sought = next.and_then(|next| {
            targets.into_iter().find(|&at| is_traded_later(at) && even_trades(&next, at).any(|mv| mv.from() == self.to))
        });
        let other = offered.or(sought)?;
        let why = self.gain_by_trade(analyst, after, [self.to, other]).map(|(_, why)| format!(", which {why}"));
        let verb = if offered.is_some() { "offers" } else { "seeks" };
        let words = format!("{verb} {}{}", trade_of(after, self.to, other), why.unwrap_or_default());
        Some(self.claim("offers_trade", Weight::Point, words).about([other]))
    }

    /// The piece could have been traded, and no longer can. A search must show that the trade was worse.
    fn avoidance(&self, analyst: &mut Analyst) -> Option<Claim> {
        let (before, waiting) = (self.before, self.before.with_turn(!self.us)?);
        let other = even_trades(&waiting, self.from).next().map(|mv| mv.from()).or_else(|| {
            // If the piece is unguarded, the trade is its own to make.
            let faces = before.attackers(self.from, !self.us, before.occupied());
            faces.into_iter().find(|&at| even_trades(before, at).any(|mv| mv.from() == self.from))
        })?;
        if self.after.turn() == self.us || even_trades(self.after, self.to).any(|mv| mv.from() == other) {
            return None;
        }
        let own: Vec<Move> = even_trades(before, other).filter(|mv| mv.from() == self.from).collect();
        let trade = (!own.is_empty()).then(|| analyst.probe(&self.story.game, &own)).flatten();
        let cost = trade.as_ref().map(|trade| worth(self.story.score) - worth(trade.score));
        let why = match (&trade, cost) {
            (Some(trade), Some(cost @ 15..2000)) => {
                format!(": {} would be worse by {:.2}", trade.san(0), f64::from(cost) / 100.0)
            }
            (_, Some(..0)) => return None,
            _ => String::new(),
        };
        let words = format!("avoids {}{why}", trade_of(before, self.from, other));
        Some(self.claim("avoids_trade", Weight::Point, words).about([self.from, other]))
    }

    /// Where several pieces can take, what tells this capture from the best of the others.
    fn choice_of_capture(&self, analyst: &mut Analyst) -> Option<Claim> {
        let (before, after, us) = (self.before, self.after, self.us);
        let mut others = before.legal_moves();
        others.retain(|other| other.to() == self.to && other.from() != self.from && before.victim(*other).is_some());
        let other = analyst.probe(&self.story.game, Some(&others).filter(|others| !others.is_empty())?)?;
        let (theirs, verb) = (
            other.after(),
            if self.story.wins_back() { "is a better recapture than" } else { "is a better capture than" },
        );
        if worth(other.score) > worth(self.story.score) {
            return None;
        }
        let weak = |position: &Position| -> Bitboard {
            position.pieces(us, Role::Pawn).into_iter().filter(|&at| weakness(position, at).is_some()).collect()
        };
        let opened = openness(after, us, self.from)
            .filter(|_| self.is(Role::Pawn) && after.pieces(us, Role::Rook).intersects(self.from.file()));
        let why = match () {
            _ if other.gain() + 100 <= self.story.gain() || matches!(other.score, flenn_search::Score::Mate(..=0)) => {
                let (lead_up, answer) = other.answer()?;
                answer.tactical_point().map(|point| {
                    (format!("which allows {}", answer.san(0)), point.squares, [lead_up, &point.line].concat())
                })
            }
            _ if passed_pawns(after, us).count() > passed_pawns(theirs, us).count() && self.is(Role::Pawn) => {
                Some(("since it makes a passed pawn".to_owned(), Vec::new(), vec![self.mv]))
            }
            _ if weak(theirs).count() > weak(after).count() => (weak(theirs) & !weak(after))
                .first()
                .map(|pawn| (format!("which leaves a weak pawn on {pawn}"), vec![pawn], vec![other.moves[0]])),
            _ => opened.map(|_| {
                (format!("since it opens the {}-file for the rook", self.from.file()), vec![self.from], vec![self.mv])
            }),
        };
        let claim = match why {
            Some((why, squares, line)) => {
                self.claim("", Weight::Point, format!("{verb} {}, {why}", other.san(0))).about(squares).along(&line)
            }
            None => Contrast::between(analyst.evaluator(), [self.story, &other]).preference(verb)?,
        };
        Some(Claim { kind: "choice_of_capture", weight: Weight::Point, ..claim })
    }
}
