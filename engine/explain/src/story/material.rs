//! What each side loses along a line.

use flenn_rules::{Color, Move, Position, Role, Rules, exchange_value};

use super::{LEVEL_CP, LONGEST_QUOTE, Story};
use crate::reason::{Claim, Weight};
use crate::words::{counted, listed, side, worth};

/// Material won after this many plies is mentioned only if the score confirms it.
const SURE_PLIES: usize = 5;
const PAWN: i32 = exchange_value(Role::Pawn);

/// By colour, then by the piece's place in [`Rules::pieces`].
type Counts = [Vec<usize>; 2];

/// The captures and promotions of the start of a line, with equal trades cancelled out.
pub struct Trade {
    /// The moves that it takes.
    pub plies: usize,
    rules: &'static Rules,
    lost: Counts,
    promoted: Counts,
}

impl Trade {
    fn along(rules: &'static Rules, steps: impl Iterator<Item = (Position, Move)>, plies: usize) -> Self {
        let place = |kind| rules.pieces().iter().position(|piece| piece.kind == kind).unwrap_or(0);
        let none = || [0, 1].map(|_| vec![0; rules.pieces().len()]);
        let (mut lost, mut promoted, mut pawn) = (none(), none(), 0);
        for (before, mv) in steps {
            let (after, us, mover) = (before.play(mv), before.turn(), place(before.moved_kind(mv)));
            for (color, (at, piece)) in Color::ALL
                .into_iter()
                .flat_map(|color| rules.pieces().iter().enumerate().map(move |piece| (color, piece)))
            {
                let [was, is] = [before, after].map(|position| position.of_kind(color, piece.kind).count());
                lost[color as usize][at] += was.saturating_sub(is);
            }
            if before.arriving_kind(mv) != before.moved_kind(mv) && after.side(us).contains(mv.to()) {
                lost[us as usize][mover] -= 1;
                if let Some(kind) = mv.promotion() {
                    (promoted[us as usize][place(kind)], pawn) = (promoted[us as usize][place(kind)] + 1, mover);
                }
            }
        }
        for (at, color) in (0..rules.pieces().len()).flat_map(|at| [(at, 0), (at, 1)]) {
            // A new queen that is taken costs a pawn.
            let undone = lost[color][at].min(promoted[color][at]);
            lost[color][at] -= undone;
            promoted[color][at] -= undone;
            lost[color][pawn] += undone;
        }
        // Pieces of one kind cancel first, and then those of one value.
        let (kinds, value) = (0..rules.pieces().len(), |at: usize| rules.pieces()[at].value);
        let pairs = kinds.clone().flat_map(|black| kinds.clone().map(move |white| [black, white]));
        for [black, white] in kinds.clone().map(|at| [at; 2]).chain(pairs.filter(|&[a, b]| value(a) == value(b))) {
            let even = lost[0][black].min(lost[1][white]);
            (lost[0][black], lost[1][white]) = (lost[0][black] - even, lost[1][white] - even);
        }
        Self { plies, rules, lost, promoted }
    }

    /// In centipawns.
    pub fn gain(&self, color: Color) -> i32 {
        let sum = |counts: &[usize], less: i32| -> i32 {
            counts.iter().zip(self.rules.pieces()).map(|(&count, piece)| count as i32 * (piece.value - less)).sum()
        };
        let change = |color: Color| sum(&self.promoted[color as usize], PAWN) - sum(&self.lost[color as usize], 0);
        change(color) - change(!color)
    }

    fn pieces(&self, counts: &[usize]) -> Option<String> {
        let present = counts.iter().zip(self.rules.pieces()).rev().filter(|&(&count, _)| count > 0);
        Some(listed(present.map(|(&count, piece)| counted(count, &piece.name)))).filter(|list| !list.is_empty())
    }
}

impl Story {
    /// Whether no exchange is under way after `plies` moves.
    pub fn is_calm(&self, plies: usize) -> bool {
        let position = &self.positions[plies];
        let is_noisy = |ply: usize| self.moves.get(ply).is_some_and(|&mv| self.positions[ply].is_noisy(mv));
        let gains = |&mv: &Move| position.is_noisy(mv) && position.exchange_gains(mv, 1);
        let is_unfinished = plies == self.moves.len() && position.legal_moves().iter().any(gains);
        let is_check = |ply: usize| self.positions.get(ply).is_some_and(Position::in_check);
        !(is_check(plies) || is_check(plies + 1) || is_noisy(plies) || is_unfinished)
    }

    /// The shortest start of the line that leaves the material within a pawn of its last calm position. It is counted
    /// from before the captures that the first move answers, so that a recapture wins nothing.
    pub(super) fn find_trade(&self) -> Option<Trade> {
        let square = self.positions[0].victim_square(*self.moves.first()?);
        let mut earlier: Vec<(Position, Move)> = self.game.replay().collect();
        let is_part = |(before, mv): &&(Position, Move)| before.victim(*mv).is_some() && Some(mv.to()) == square;
        earlier.drain(..earlier.len() - earlier.iter().rev().take_while(is_part).count());
        let after = |plies: usize| {
            let line = self.positions.iter().copied().zip(self.moves.iter().copied());
            Trade::along(self.positions[0].rules(), earlier.iter().copied().chain(line.take(plies)), plies)
        };
        let last_capture = |plies: usize| (0..plies).rfind(|&ply| self.positions[ply].is_noisy(self.moves[ply]));
        let calm = (1..=self.moves.len().min(LONGEST_QUOTE)).filter(|&plies| self.is_calm(plies));
        let mut trades: Vec<Trade> = calm.map(|plies| after(last_capture(plies).map_or(0, |ply| ply + 1))).collect();
        let last = trades.last()?.gain(self.mover());
        let is_near = |gain: i32| gain.signum() == last.signum() && (gain - last).abs() <= PAWN;
        trades.retain(|trade| is_near(trade.gain(self.mover())));
        let trade = trades.swap_remove(0);
        let gain = if self.material_is_a_burden() { -last } else { last };
        (trade.plies <= SURE_PLIES || gain.signum() * worth(self.score) >= LEVEL_CP).then_some(trade)
    }

    /// The centipawns of material that the mover wins in the line.
    pub fn gain(&self) -> i32 {
        let gain = self.trade.as_ref().map_or(0, |trade| trade.gain(self.mover()));
        if self.material_is_a_burden() { 0 } else { gain }
    }

    /// `a rook for a knight`, and the plies that it takes to win that.
    pub(super) fn winnings(&self) -> Option<(String, usize)> {
        let trade = self.trade.as_ref().filter(|trade| self.gain() > 0 && trade.plies > 0)?;
        let [won, paid] = [!self.mover(), self.mover()].map(|color| trade.pieces(&trade.lost[color as usize]));
        let made = trade.pieces(&trade.promoted[self.mover() as usize]).map(|made| format!("{made} by promotion"));
        let price = paid.map(|paid| format!(" for {paid}")).unwrap_or_default();
        Some((listed(won.into_iter().chain(made)) + &price, trade.plies))
    }

    /// Who comes out ahead in material, if either side does.
    pub fn material(&self) -> Option<Claim> {
        let trade = self.trade.as_ref().filter(|trade| trade.plies > 0 && !self.only_wins_back())?;
        // A pawn that changes hands far down the line is not what the move is about.
        let weight = match (self.gain().abs() > PAWN, trade.plies <= SURE_PLIES) {
            (true, true) => Weight::Tactic,
            (false, false) => Weight::Aside,
            (false, true) if self.gain() < 0 => Weight::Aside,
            _ => Weight::Aim,
        };
        let (line, claim) = (&self.moves[..trade.plies], self.claim("material", weight, self.in_words(trade)?));
        let captures = line.iter().zip(&self.positions).filter_map(|(&mv, position)| position.victim_square(mv));
        Some(claim.about(captures).along(line).standing_alone())
    }

    fn in_words(&self, trade: &Trade) -> Option<String> {
        let when = match trade.plies {
            1 => "With that".to_owned(),
            plies => format!("In the main line, after {}", self.quote(plies)),
        };
        if self.material_is_a_burden() {
            let [black, white] = trade.lost.each_ref().map(|counts| counts.iter().sum::<usize>());
            let (leader, more) = (side(Color::from_white(white > black)), white.abs_diff(black));
            return (more > 0)
                .then(|| format!("{when}, {leader} has shed {} more than the other side.", counted(more, "piece")));
        }
        let gain = Some(trade.gain(Color::White)).filter(|&gain| gain != 0)?;
        let winner = Color::from_white(gain > 0);
        let [won, paid] = [!winner, winner].map(|color| trade.pieces(&trade.lost[color as usize]));
        let [made, conceded] = [winner, !winner].map(|color| trade.pieces(&trade.promoted[color as usize]));
        let lead = worth(self.score) * if winner == self.mover() { 1 } else { -1 };
        if let Some(given) = won.as_ref().filter(|_| lead <= -LEVEL_CP && made.is_none() && conceded.is_none()) {
            let price = paid.map(|paid| format!(" for {paid}")).unwrap_or_default();
            return Some(format!("{when}, {} has given up {given}{price}.", side(!winner)));
        }
        let link = if made.is_some() { "at the cost of" } else { "for" };
        let gains =
            won.map(|won| format!("won {won}")).into_iter().chain(made.map(|made| format!("promoted to {made}")));
        let costs = listed(paid.into_iter().chain(conceded.map(|_| "an enemy promotion".to_owned())));
        let price = if costs.is_empty() { costs } else { format!(" {link} {costs}") };
        Some(format!("{when}, {} has {}{price}.", side(winner), listed(gains)))
    }
}
