//! The keys about pawns and promotion.

use flenn_rules::{Bitboard, Color, Rank};

use super::Fault;
use super::pieces::Piece;
use super::translate::{SIDES, Translation};

impl Translation<'_> {
    /// The letters of a side's pieces that promote as pawns. The pawn of chess always does.
    pub fn pawn_letters(&self, side: &str) -> String {
        let listed = self.pieces.listed(&format!("promotionPawnTypes{side}"));
        let pawns = self.pieces.all.iter().filter(|piece| piece.name == "pawn" || listed.contains(piece.letter));
        pawns.map(|piece| piece.letter).collect()
    }

    pub fn pawns(&mut self) -> Result<(), Fault> {
        let (keys, pieces, none) = (self.keys, self.pieces, [Bitboard::EMPTY; 2]);
        let from = keys.regions("doubleStepRegion", [Rank::Seventh.into(), Rank::Second.into()])?;
        let from = if keys.flag("doubleStep", true)? { from } else { none };
        let allowed = keys.regions("enPassantRegion", [Bitboard::FULL; 2])?;
        let has_double_steps =
            pieces.all.iter().any(|piece| piece.name == "pawn" || piece.betza.is_some_and(|betza| betza.contains('i')));
        if has_double_steps {
            self.add_squares("double-steps", from, self.own_rank(Rank::Second));
            self.add_squares("no-en-passant", allowed.map(|squares| self.size.squares() & !squares), none);
        }
        let pawns = SIDES.map(|side| self.pawn_letters(side));
        let usual = if pieces.lettered('p').is_some() { "p" } else { "" };
        self.add_if(pawns != [usual; 2], &format!("pawns:{}/{}", self.names(&pawns[1]), self.names(&pawns[0])));
        if self.pawn_preset.is_none() {
            if has_double_steps && from != none && allowed != none {
                self.add_unless_pawns("en-passant-by", "enPassantTypes", |betza| betza.contains('e'));
            }
            if keys.count("nMoveRule", 50)? > 0 {
                self.add_unless_pawns("progress-by", "nMoveRuleTypes", |_| false);
            }
        }
        Ok(())
    }

    /// Adds `preset` for the pieces that `key` lists or whose notation is marked, unless those are the pawns.
    fn add_unless_pawns(&mut self, preset: &str, key: &str, is_marked: fn(&str) -> bool) {
        let letters = SIDES.map(|side| {
            let key = format!("{key}{side}");
            let (listed, any) = (self.pieces.listed(&key), self.pieces.lists_every(&key));
            let is_named = |piece: &&Piece| {
                any || piece.name == "pawn" || listed.contains(piece.letter) || piece.betza.is_some_and(is_marked)
            };
            self.pieces.all.iter().filter(is_named).map(|piece| piece.letter).collect::<String>()
        });
        let differs = letters != SIDES.map(|side| self.pawn_letters(side));
        self.add_if(differs, &format!("{preset}:{}/{}", self.names(&letters[1]), self.names(&letters[0])));
    }

    pub fn promotions(&mut self) -> Result<(), Fault> {
        let (keys, pieces) = (self.keys, self.pieces);
        let has_pawns = SIDES.iter().any(|side| !self.pawn_letters(side).is_empty());
        self.add_list("promote-pieces", ",", pieces.promoted().map(|(from, to)| format!("{from}={to}")));
        if !has_pawns && !self.has("promote-pieces") {
            return Ok(());
        }
        let last_ranks = [self.size.last_rank(Color::Black), self.size.last_rank(Color::White)];
        let regions = keys.regions("promotionRegion", [Rank::First.into(), Rank::Eighth.into()])?;
        let has_last_ranks = last_ranks[0].is_subset(regions[0]) && last_ranks[1].is_subset(regions[1]);
        self.add_squares(if has_last_ranks { "promotion-squares" } else { "promotion-zone" }, regions, last_ranks);
        self.add_list("promotion-limit", ",", pieces.limits().map(|(letter, most)| format!("{letter}={most}")));
        self.add_words(
            "promotion-rules",
            &[
                ("mandatoryPiecePromotion", false, "compulsory"),
                ("piecePromotionOnCapture", false, "on-capture"),
                ("pieceDemotion", false, "reversible"),
                ("mandatoryPawnPromotion", true, "optional"),
                ("sittuyinPromotion", false, "sittuyin"),
            ],
        )?;
        if !has_pawns {
            return Ok(());
        }
        for (side, name) in SIDES.into_iter().enumerate() {
            let key = format!("promotionPieceTypes{name}");
            self.promotions[side] = pieces.listed(&key);
            let is_barred = |letter: char| letter == 'p' || Some(letter) == self.king;
            let why = "a pawn cannot promote to a pawn or to the royal king";
            keys.require(!pieces.lists_every(&key) && !self.promotions[side].chars().any(is_barred), &key, why)?;
        }
        let is_usual = self.promotions == [if self.is_knightmate { "bmqr" } else { "bnqr" }; 2] && !self.has("pieces");
        self.add_if(
            !is_usual,
            &format!("promote-to:{}/{}", self.names(&self.promotions[1]), self.names(&self.promotions[0])),
        );
        Ok(())
    }
}
