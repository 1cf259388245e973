//! Turns the keys of a game into presets. This file has the pieces and their moves; `promotions`, `drops` and `endings`
//! have the rest.

use flenn_rules::{Bitboard, Color, File, Rank, Role, Size, squares_argument};

use super::Fault;
use super::keys::Keys;
use super::pieces::Pieces;
use super::start::{Start, USUAL_BOARD};

pub const SIDES: [&str; 2] = ["Black", "White"];

/// The custom pawns that flenn has a preset for, which keeps a game on its faster code.
const CUSTOM_PAWNS: [(&str, &str); 3] = [
    ("mfFcfeWimfnA", "berolina-pawns"),
    ("fsmWfceFifmnD", "pawns-move-sideways"),
    ("fbmWfceFifmnD", "pawns-move-backward"),
];

pub struct Translation<'a> {
    pub keys: &'a Keys<'a>,
    pub pieces: &'a Pieces<'a>,
    pub size: Size,
    pub start: Start<'a>,
    /// The letter of Fairy-Stockfish's `king`, which is always royal. A `commoner` is not.
    pub king: Option<char>,
    /// Whether the king is a knight and the game has no other, so that `knightmate-rules` says it.
    pub is_knightmate: bool,
    /// The preset that stands for a custom pawn.
    pub pawn_preset: Option<&'static str>,
    /// The letters that pawns promote to, by `Color as usize`.
    pub promotions: [String; 2],
    presets: Vec<String>,
}

/// The spec of a game, and the FEN that it starts from.
pub fn spec_and_start(keys: &Keys) -> Result<(String, String), Fault> {
    keys.check_all_known()?;
    let (pieces, size, start) = (&keys.pieces, keys.size()?, Start::read(keys)?);
    let mut game = Translation {
        keys,
        pieces,
        size,
        start,
        king: pieces.named("king").map(|king| king.letter),
        is_knightmate: false,
        pawn_preset: None,
        promotions: Default::default(),
        presets: Vec::new(),
    };
    game.new_pieces()?;
    let layout = game.castling()?;
    game.movement()?;
    game.pawns()?;
    game.promotions()?;
    game.captures()?;
    game.royals_and_extinction()?;
    game.goals_and_checks()?;
    game.results()?;
    let spec = game.presets.iter().fold(format!("layout:{layout}"), |spec, preset| spec + "+" + preset);
    Ok((spec, game.start.fen()))
}

impl Translation<'_> {
    pub fn add(&mut self, preset: impl Into<String>) {
        self.presets.push(preset.into());
    }

    pub fn add_if(&mut self, applies: bool, preset: &str) {
        self.presets.extend(applies.then(|| preset.to_owned()));
    }

    pub fn has(&self, preset: &str) -> bool {
        self.presets.iter().any(|added| added.split(':').next() == Some(preset))
    }

    /// Adds a preset with a list as its argument, unless that is empty.
    pub fn add_list(&mut self, preset: &str, separator: &str, items: impl IntoIterator<Item = String>) {
        let items: Vec<String> = items.into_iter().collect();
        self.add_if(!items.is_empty(), &format!("{preset}:{}", items.join(separator)));
    }

    /// Adds a preset with a word for each key that has the opposite of its usual value.
    pub fn add_words(&mut self, preset: &str, words: &[(&str, bool, &str)]) -> Result<(), Fault> {
        let word = |&(key, usual, word): &(&str, bool, &str)| {
            Ok((self.keys.flag(key, usual)? != usual).then(|| word.to_owned()))
        };
        let words = words.iter().map(word).collect::<Result<Vec<_>, Fault>>()?;
        self.add_list(preset, ",", words.into_iter().flatten());
        Ok(())
    }

    pub fn add_squares(&mut self, preset: &str, squares: [Bitboard; 2], usual: [Bitboard; 2]) {
        self.add_if(squares != usual, &format!("{preset}:{}", squares_argument(squares, self.size)));
    }

    /// One rank as each side counts it, by `Color as usize`.
    pub fn own_rank(&self, rank: Rank) -> [Bitboard; 2] {
        [Color::Black, Color::White].map(|color| self.size.rank(color, rank))
    }

    /// Pieces as the argument of a preset.
    pub fn names(&self, letters: &str) -> String {
        let name = |letter: char| match letter {
            'k' if self.is_knightmate => 'n',
            'm' if self.is_knightmate => 'k',
            _ => letter,
        };
        if letters.is_empty() {
            "none".to_owned()
        } else {
            letters.chars().map(|letter| name(letter).to_string()).collect::<Vec<_>>().join(",")
        }
    }

    fn new_pieces(&mut self) -> Result<(), Fault> {
        let (keys, pieces) = (self.keys, self.pieces);
        let mut new: Vec<_> = pieces.all.iter().filter(|piece| !piece.is_of_chess()).collect();
        let custom_pawn =
            pieces.lettered('p').and_then(|pawn| CUSTOM_PAWNS.iter().find(|(betza, _)| pawn.betza == Some(betza)));
        if let Some(&(betza, preset)) = custom_pawn {
            let (goes_back, name) =
                (betza.starts_with("fb"), pieces.lettered('p').map(|pawn| pawn.in_capitals()).unwrap_or_default());
            let region = |side: &str| keys.region(&format!("mobilityRegion{side}{name}"), Bitboard::FULL);
            let has_lists = |side: &&str| {
                let lists = |key: &str| pieces.listed(&format!("{key}{side}"));
                lists("promotionPawnTypes") == "p" && lists("nMoveRuleTypes") == if goes_back { "" } else { "p" }
            };
            let usual_regions = self.own_rank(Rank::First).map(|first| self.size.squares() & !first.only_if(goes_back));
            // Fairy-Stockfish's rules for pawns in blasts and drops leave custom pawns out.
            let is_plain = !keys.flag("blastOnCapture", false)? && !keys.flag("pieceDrops", false)?;
            if is_plain && SIDES.iter().all(has_lists) && [region("Black")?, region("White")?] == usual_regions {
                self.pawn_preset = Some(preset);
                self.add(preset);
                new.retain(|piece| piece.letter != 'p');
            }
        }
        let shown: Vec<_> = new.iter().map(|piece| (piece.letter, piece.moves())).collect();
        let knightmate = [('k', "N".to_owned()), ('m', "commoner".to_owned())];
        self.is_knightmate = self.king == Some('k')
            && pieces.lettered('n').is_none()
            && (shown == knightmate || shown == knightmate[..1]);
        if !new.is_empty() && !self.is_knightmate {
            let absent = Role::ALL.into_iter().filter(|role| pieces.lettered(role.char()).is_none());
            let items = shown.iter().map(|(letter, moves)| format!("{letter}={moves}"));
            self.add_list("pieces", ",", items.chain(absent.map(|role| format!("{}=none", role.char()))));
        }
        Ok(())
    }

    /// Returns the layout.
    fn castling(&mut self) -> Result<String, Fault> {
        let keys = self.keys;
        // A commoner castles only if it is named.
        let (castler, rooks) = (self.pieces.listed("castlingKingPiece"), self.pieces.listed("castlingRookPieces"));
        let is_of_chess = self.size == Size::CHESS && !self.has("pieces");
        let may_have_rights =
            is_of_chess || self.start.has_castling_rights() || keys.flag("castlingDroppedPiece", false)?;
        let castles = keys.flag("castling", true)? && !castler.is_empty() && !rooks.is_empty() && may_have_rights;
        // A built-in layout has the usual letters, which a royal knight changes.
        let (is_usual, is_free) =
            (self.start.board == USUAL_BOARD && !self.is_knightmate, keys.flag("chess960", false)?);
        self.add_if(!castles, "no-castling");
        if castles {
            self.add_if(keys.flag("oppositeCastling", false)?, "opposite-castling");
            let files = self.size.files();
            let (long, short) =
                (keys.file("castlingQueensideFile", File::C)?, keys.file("castlingKingsideFile", File::G)?);
            let rank = keys.rank("castlingRank", Rank::First)?;
            let items = [
                (long != File::C || is_of_chess && !self.start.castles_as_in_chess(), format!("long={long}")),
                (files.len() < 2 || short != files[files.len() - 2], format!("short={short}")),
                (rank != Rank::First, format!("rank={rank}")),
                (castler != "k", format!("king={}", self.names(&castler))),
                (rooks != "r", rooks.chars().map(|rook| format!("rook={rook}")).collect::<Vec<_>>().join(",")),
                (is_free && !is_usual, "free".to_owned()),
            ];
            self.add_list("castling", ",", items.into_iter().filter(|(differs, _)| *differs).map(|(_, item)| item));
        }
        Ok(match (is_usual, is_free) {
            (true, true) => "chess960".to_owned(),
            (true, false) => "standard".to_owned(),
            _ => self.start.layout(),
        })
    }

    fn movement(&mut self) -> Result<(), Fault> {
        let (keys, board, mut confined) = (self.keys, self.size.squares(), Vec::new());
        for piece in self.pieces.all.iter().filter(|piece| piece.letter != 'p' || self.pawn_preset.is_none()) {
            let region = |side: &str| keys.region(&format!("mobilityRegion{side}{}", piece.in_capitals()), board);
            let regions = [region("Black")?, region("White")?].map(|region| if region.any() { region } else { board });
            confined.extend(
                (regions != [board; 2]).then(|| format!("{}={}", piece.letter, squares_argument(regions, self.size))),
            );
        }
        self.add_list("confine", ";", confined);
        let river = keys.rank("soldierPromotionRank", Rank::First)?;
        self.add_if(river != Rank::First && self.pieces.named("soldier").is_some(), &format!("river:{river}"));
        self.add_if(keys.flag("immobilityIllegal", false)?, "no-dead-pieces");
        self.add_if(keys.flag("flyingGeneral", false)? && self.king.is_some(), "flying-general");
        self.add_if(keys.flag("makpongRule", false)? && self.king.is_some(), "no-fleeing");
        self.presets
            .extend(keys.choice("wallingRule", &[("duck", "walls"), ("past", "walls:trail")])?.map(str::to_owned));
        Ok(())
    }
}
