//! Turns the keys of a game into presets. This file has the rules for moves, and `endings` those for results.

use flenn_rules::{Bitboard, Color, Rank, Role, squares_argument};

use super::Fault;
use super::keys::Keys;
use super::pieces::{Pieces, names};
use super::start::{Start, USUAL_BOARD};

pub struct Translation<'a> {
    pub keys: &'a Keys<'a>,
    pub pieces: &'a Pieces,
    pub start: Start<'a>,
    /// The roles that pawns promote to, by `Color as usize`.
    pub promotions: [Vec<Role>; 2],
    presets: Vec<String>,
}

/// The spec of a game, and the FEN that it starts from.
pub fn spec_and_start(mut keys: Keys) -> Result<(String, String), Fault> {
    let pawn = Pieces::take_custom_pawn(&mut keys);
    keys.check_all_known()?;
    let pieces = Pieces::read(&keys, pawn)?;
    let start = Start::read(&keys, &pieces)?;
    let mut game =
        Translation { keys: &keys, pieces: &pieces, start, promotions: Default::default(), presets: Vec::new() };
    let layout = game.castling()?;
    game.pawn_steps()?;
    game.promotions()?;
    game.captures()?;
    game.royals_and_extinction()?;
    game.goals_and_checks()?;
    game.results()?;
    let spec = game.presets.iter().fold(format!("layout:{layout}"), |spec, preset| spec + "+" + preset);
    Ok((spec, game.start.fen()))
}

/// One rank as each side counts it, by `Color as usize`.
fn own_rank(rank: Rank) -> [Bitboard; 2] {
    [rank.flip_vertical().into(), rank.into()]
}

impl<'a> Translation<'a> {
    pub fn add(&mut self, preset: impl Into<String>) {
        self.presets.push(preset.into());
    }

    pub fn add_if(&mut self, applies: bool, preset: &str) {
        self.presets.extend(applies.then(|| preset.to_owned()));
    }

    pub fn add_squares(&mut self, preset: &str, squares: [Bitboard; 2], usual: [Bitboard; 2]) {
        self.add_if(squares != usual, &format!("{preset}:{}", squares_argument(squares)));
    }

    /// Returns the layout.
    fn castling(&mut self) -> Result<&'a str, Fault> {
        // A commoner castles only if it is named.
        let has_castler = self.pieces.royal.is_some() || self.keys.text("castlingKingPiece").is_some();
        let castles = self.keys.flag("castling", true)? && has_castler;
        self.add_if(!castles, "no-castling");
        // A built-in layout has the usual letters, which a royal knight changes.
        let is_usual = self.start.board == USUAL_BOARD && self.pieces.royal != Some(Role::Knight);
        if self.keys.flag("chess960", false)? {
            self.keys.require(is_usual, "chess960", "flenn has this only with the usual start")?;
            return Ok("chess960");
        }
        if castles {
            self.start.check_castling(self.keys)?;
        }
        Ok(if is_usual { "standard" } else { self.start.board })
    }

    fn pawn_steps(&mut self) -> Result<(), Fault> {
        self.presets.extend(self.pieces.pawn.map(str::to_owned));
        let from = self.keys.regions("doubleStepRegion", own_rank(Rank::Second))?;
        let from = if self.keys.flag("doubleStep", true)? { from } else { [Bitboard::EMPTY; 2] };
        self.add_squares("double-steps", from, own_rank(Rank::Second));
        let allowed = self.keys.regions("enPassantRegion", [Bitboard::FULL; 2])?;
        self.add_squares("no-en-passant", allowed.map(|squares| !squares), [Bitboard::EMPTY; 2]);
        Ok(())
    }

    fn promotions(&mut self) -> Result<(), Fault> {
        if self.pieces.role('p').is_none() {
            return Ok(());
        }
        let (keys, last_ranks) = (self.keys, own_rank(Rank::Eighth));
        let regions = keys.regions("promotionRegion", last_ranks)?;
        for (side, name) in ["Black", "White"].into_iter().enumerate() {
            let why = "flenn's pawns always promote on the last rank";
            keys.require(last_ranks[side].is_subset(regions[side]), &format!("promotionRegion{name}"), why)?;
            let key = format!("promotionPieceTypes{name}");
            let letters = keys.text(&key).unwrap_or("nbrq").replace(|letter| keys.retired[side].contains(&letter), "");
            let (roles, has_star) = self.pieces.listed(keys, &key, &letters)?;
            let is_barred = |&role: &Role| role == Role::Pawn || Some(role) == self.pieces.royal;
            let why = "a pawn must promote, and not to a pawn or to the royal king";
            keys.require(!has_star && !roles.is_empty() && !roles.iter().any(is_barred), &key, why)?;
            self.promotions[side] = roles;
        }
        self.add_squares("promotion-squares", regions, last_ranks);
        let [black, white] = [0, 1].map(|side| names(&self.promotions[side]));
        let usual =
            if self.pieces.royal == Some(Role::Knight) { "bishop,rook,queen,king" } else { "knight,bishop,rook,queen" };
        self.add_if(white != usual || black != usual, &format!("promote-to:{white}/{black}"));
        Ok(())
    }

    fn captures(&mut self) -> Result<(), Fault> {
        let keys = self.keys;
        self.add_if(keys.flag("mustCapture", false)?, "compulsory-captures");
        let (explodes, drops) = (keys.flag("blastOnCapture", false)?, keys.flag("pieceDrops", false)?);
        keys.require(!explodes || self.pieces.royal.is_none(), "blastOnCapture", "it needs a commoner as the king")?;
        // Fairy-Stockfish's rules for pawns in blasts and drops leave custom pawns out.
        let why = "flenn has this only with the usual pawns";
        keys.require(!explodes || self.pieces.pawn.is_none(), "blastOnCapture", why)?;
        keys.require(!drops || self.pieces.pawn.is_none(), "pieceDrops", why)?;
        self.add_if(explodes, "atomic");
        let fills_pockets = keys.flag("capturesToHand", false)?;
        if !drops {
            return keys.require(!fills_pockets, "capturesToHand", "flenn has this only with pieceDrops");
        }
        self.add_if(fills_pockets, if keys.flag("dropLoop", false)? { "crazyhouse:loop" } else { "crazyhouse" });
        let [white, black] = [Color::White, Color::Black].map(|color| self.start.pocket(color));
        let preset = format!("pocket-pieces:{}/{}", names(&white), names(&black));
        self.add_if(!fills_pockets || !white.is_empty() || !black.is_empty(), &preset);
        self.add_squares("drop-squares", keys.regions("dropRegion", [Bitboard::FULL; 2])?, [Bitboard::FULL; 2]);
        self.add_if(keys.flag("firstRankPawnDrops", false)?, "first-rank-drops");
        Ok(())
    }
}
