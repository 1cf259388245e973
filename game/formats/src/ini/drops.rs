//! The keys about captures, pockets and drops.

use flenn_rules::{Bitboard, Color};

use super::Fault;
use super::translate::Translation;

impl Translation<'_> {
    pub fn captures(&mut self) -> Result<(), Fault> {
        let keys = self.keys;
        self.add_if(keys.flag("mustCapture", false)?, "compulsory-captures");
        let (explodes, drops) = (keys.flag("blastOnCapture", false)?, keys.flag("pieceDrops", false)?);
        keys.require(!explodes || self.king.is_none(), "blastOnCapture", "it needs a commoner as the king")?;
        // A custom pawn is not spared, even if it moves as the usual one does.
        let has_custom_pawn = self.pieces.named("pawn").is_none() && self.pieces.lettered('p').is_some();
        self.add_if(explodes, if has_custom_pawn { "atomic:pawns" } else { "atomic" });
        let (fills_pockets, gates) = (keys.flag("capturesToHand", false)?, keys.flag("seirawanGating", false)?);
        keys.require(drops || !fills_pockets, "capturesToHand", "flenn has this only with pieceDrops")?;
        keys.require(gates == keys.flag("gating", false)?, "gating", "flenn has this only with seirawanGating")?;
        keys.require(!gates || drops == fills_pockets, "pieceDrops", "with gating it needs capturesToHand")?;
        if !drops && !gates {
            return Ok(());
        }
        self.add_if(gates, "gating");
        self.add_if(fills_pockets, if keys.flag("dropLoop", false)? { "crazyhouse:loop" } else { "crazyhouse" });
        let [white, black] = [Color::White, Color::Black].map(|color| self.start.pocket(color));
        let preset = format!("pocket-pieces:{}/{}", self.names(&white), self.names(&black));
        self.add_if(!fills_pockets || gates || !white.is_empty() || !black.is_empty(), &preset);
        self.add_squares("drop-squares", keys.regions("dropRegion", [Bitboard::FULL; 2])?, [self.size.squares(); 2]);
        self.add_if(keys.flag("firstRankPawnDrops", false)?, "first-rank-drops");
        let most = keys.count("dropNoDoubledCount", 1)?;
        self.add_list(
            "drop-limit",
            ",",
            self.pieces.listed("dropNoDoubled").chars().map(|letter| format!("{letter}={most}")),
        );
        let mut words = vec![
            ("mustDrop", false, "compulsory"),
            ("dropPromoted", false, "either-side"),
            ("promotionZonePawnDrops", false, "in-zone"),
            ("dropOppositeColoredBishop", false, "opposite-bishops"),
            ("sittuyinRookDrop", false, "rooks-at-home"),
            ("castlingDroppedPiece", false, "castling"),
        ];
        // Only a king can be checked, so without one the key says nothing.
        keys.flag("dropChecks", true)?;
        words.extend(self.king.map(|_| ("dropChecks", true, "no-checks")));
        words.extend(self.pieces.named("shogiPawn").map(|_| ("shogiPawnDropMateIllegal", false, "no-pawn-mate")));
        self.add_words("drop-rules", &words)
    }
}
