//! The keys of one game, its own and those that it inherits, and the types of their values.

use std::borrow::Cow;
use std::collections::BTreeMap;

use flenn_rules::{Bitboard, File, Rank, Size, Square, excerpt};

use super::Fault;
use super::pieces::{Pieces, is_piece, is_piece_in_capitals};
use super::sections::Section;
use crate::limits::MAX_INI_KEYS;

/// The keys that flenn reads.
const PLAIN: &str = "maxRank maxFile startFen chess960 castling castlingKingsideFile castlingQueensideFile castlingRank \
    castlingRookKingsideFile castlingRookQueensideFile castlingKingPiece castlingRookPieces castlingDroppedPiece oppositeCastling doubleStep \
    checking mustCapture blastOnCapture pieceDrops capturesToHand dropLoop firstRankPawnDrops promotionZonePawnDrops \
    mustDrop dropChecks dropPromoted dropNoDoubled dropNoDoubledCount dropOppositeColoredBishop sittuyinRookDrop \
    shogiPawnDropMateIllegal gating seirawanGating wallingRule promotedPieceType promotionLimit mandatoryPawnPromotion \
    mandatoryPiecePromotion piecePromotionOnCapture pieceDemotion sittuyinPromotion immobilityIllegal makpongRule \
    flyingGeneral soldierPromotionRank checkmateValue stalemateValue stalematePieceCount nMoveRule nFoldRule nFoldValue \
    nFoldValueAbsolute perpetualCheckIllegal chasingRule countingRule materialCounting checkCounting extinctionValue \
    extinctionPieceTypes extinctionPieceCount extinctionOpponentPieceCount extinctionClaim extinctionPseudoRoyal dupleCheck \
    flagMove flagPieceCount flagPieceSafe flagPieceBlockedWin";
/// It also reads these, which set both sides at once, or one side if they end in `White` or `Black`.
const BY_SIDE: &str = "promotionRegion promotionPieceTypes promotionPawnTypes enPassantTypes nMoveRuleTypes \
    doubleStepRegion enPassantRegion dropRegion flagRegion flagPiece";
/// Other spellings, and a key that stands for three.
const RENAMED: [(&str, &str); 6] = [
    ("whiteFlag", "flagRegionWhite"),
    ("blackFlag", "flagRegionBlack"),
    ("whiteDropRegion", "dropRegionWhite"),
    ("blackDropRegion", "dropRegionBlack"),
    ("castlingRookPiece", "castlingRookPieces"),
    ("pawnTypes", "promotionPawnTypes enPassantTypes nMoveRuleTypes"),
];
/// These concern only pictures, or Fairy-Stockfish's evaluation.
const IGNORED: &str = "pieceToCharTable variantTemplate pocketSize pieceValueMg pieceValueEg";
/// Rules that flenn lacks, with the values at which they change nothing.
const NEUTRAL: &str = "castlingKingFile=e twoBoards=false pass=false passOnStalemate=false \
    mustDropType=* moveRepetitionIllegal=false bikjangRule=false shatarMateRule=false cambodianMoves=false connectN=0";

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// A result, for the side that the key speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win,
    Draw,
    Loss,
}

#[derive(Clone, Copy)]
struct Setting<'a> {
    value: &'a str,
    /// `None` if it comes from a built-in parent.
    line: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Keys<'a> {
    settings: BTreeMap<Cow<'a, str>, Setting<'a>>,
    header_line: usize,
    pub pieces: Pieces<'a>,
}

impl<'a> Keys<'a> {
    pub fn overridden_by(mut self, section: &Section<'a>) -> Result<Self, Fault> {
        self.header_line = section.line;
        // In whichever order they stand, pieces come first, and a key that says less wins over one that says more.
        let mut entries = section.entries.clone();
        entries.sort_by_key(|&(key, ..)| (!is_piece(key), key != "pawnTypes", !lists(BY_SIDE, key)));
        for (key, value, line) in entries {
            let fault = |why: &str| Fault { line, message: format!("{}: {why}", excerpt(&format!("{key} = {value}"))) };
            if is_piece(key) {
                self.pieces.define(key, value).map_err(fault)?;
                continue;
            }
            let keys =
                RENAMED.iter().find(|(old, _)| *old == key).map_or(vec![key], |(_, new)| new.split(' ').collect());
            for key in keys {
                let sides: &[&str] = if lists(BY_SIDE, key) { &["White", "Black"] } else { &[""] };
                for key in sides.iter().map(|side| format!("{key}{side}")) {
                    self.pieces.note(&key, value).map_err(fault)?;
                    self.settings.insert(key.into(), Setting { value, line: Some(line) });
                }
            }
            if self.settings.len() > MAX_INI_KEYS {
                return Err(Fault { line, message: format!("it has more than {MAX_INI_KEYS} keys") });
            }
        }
        Ok(self)
    }

    pub fn without_lines(mut self) -> Self {
        self.settings.values_mut().for_each(|setting| setting.line = None);
        self
    }

    /// Refuses the first key of the file that asks for something that flenn lacks.
    pub fn check_all_known(&self) -> Result<(), Fault> {
        let is_known = |key: &str, value: &str| {
            let for_both = key.strip_suffix("White").or(key.strip_suffix("Black"));
            let confined =
                ["White", "Black"].into_iter().find_map(|side| key.strip_prefix("mobilityRegion")?.strip_prefix(side));
            lists(PLAIN, key)
                || confined.is_some_and(is_piece_in_capitals)
                || lists(IGNORED, key)
                || for_both.is_some_and(|key| lists(BY_SIDE, key))
                || lists(NEUTRAL, &format!("{key}={value}"))
        };
        let unknown = self.settings.iter().filter(|(key, setting)| !is_known(key, setting.value));
        match unknown.min_by_key(|(_, setting)| setting.line) {
            Some((key, _)) => Err(self.refuse(key, "flenn lacks this rule")),
            None => Ok(()),
        }
    }

    /// A fault at the line of `key`, or at the header if no line of the file sets it.
    pub fn refuse(&self, key: &str, why: &str) -> Fault {
        let setting = self.settings.get(key);
        let stated = setting.map_or(excerpt(key), |setting| excerpt(&format!("{key} = {}", setting.value)));
        let line = setting.and_then(|setting| setting.line).unwrap_or(self.header_line);
        Fault { line, message: format!("{stated}: {why}") }
    }

    /// Refuses `key` unless `holds`.
    pub fn require(&self, holds: bool, key: &str, why: &str) -> Result<(), Fault> {
        if holds { Ok(()) } else { Err(self.refuse(key, why)) }
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.settings.get(key).map(|setting| setting.value)
    }

    pub fn parsed<T>(&self, key: &str, kind: &str, default: T, parse: impl Fn(&str) -> Option<T>) -> Result<T, Fault> {
        self.text(key).map_or(Some(default), parse).ok_or_else(|| self.refuse(key, &format!("expected {kind}")))
    }

    pub fn flag(&self, key: &str, default: bool) -> Result<bool, Fault> {
        self.parsed(key, "true or false", default, |text| text.parse().ok())
    }

    pub fn count(&self, key: &str, default: u16) -> Result<u16, Fault> {
        self.parsed(key, "a number", default, |text| text.parse().ok())
    }

    /// A file, by its letter or its number.
    pub fn file(&self, key: &str, default: File) -> Result<File, Fault> {
        let numbered = |text: &str| File::ALL.get(text.parse::<usize>().ok()?.checked_sub(1)?).copied();
        self.parsed(key, "a file from a to l, or from 1 to 12", default, |text| {
            numbered(text).or_else(|| File::from_char(text.parse().ok()?))
        })
    }

    pub fn rank(&self, key: &str, default: Rank) -> Result<Rank, Fault> {
        self.parsed(key, "a rank from 1 to 10", default, Rank::from_name)
    }

    pub fn size(&self) -> Result<Size, Fault> {
        let (file, rank) = (self.file("maxFile", File::H)?, self.rank("maxRank", Rank::Eighth)?);
        Ok(Size::new(file.to_usize() + 1, rank.to_usize() + 1).expect("every file and rank fits"))
    }

    /// The preset that goes with the key's value. `none` has none.
    pub fn choice(&self, key: &str, presets: &[(&str, &'static str)]) -> Result<Option<&'static str>, Fault> {
        let Some(text) = self.text(key).filter(|&text| text != "none") else { return Ok(None) };
        let preset = presets.iter().find(|(value, _)| *value == text).map(|&(_, preset)| Some(preset));
        preset.ok_or_else(|| self.refuse(key, "flenn lacks this rule"))
    }

    /// `None` if the key is missing or says `none`.
    pub fn value(&self, key: &str) -> Result<Option<Value>, Fault> {
        self.parsed(key, "win, draw or loss", None, |text| match text {
            "win" => Some(Some(Value::Win)),
            "draw" => Some(Some(Value::Draw)),
            "loss" => Some(Some(Value::Loss)),
            "none" => Some(None),
            _ => None,
        })
    }

    /// The squares of the board that a key lists.
    pub fn region(&self, key: &str, default: Bitboard) -> Result<Bitboard, Fault> {
        let area = |word: &str| match (word, word.strip_prefix('*'), word.strip_suffix('*')) {
            ("-", ..) => Some(Bitboard::EMPTY),
            ("*" | "**", ..) => Some(Bitboard::FULL),
            (_, Some(rank), _) => Rank::from_name(rank).map(Bitboard::from),
            (_, _, Some(file)) => File::from_char(file.parse().ok()?).map(Bitboard::from),
            _ => word.parse::<Square>().ok().map(Bitboard::from),
        };
        let squares = self.parsed(key, "squares, such as d4 e4 or *8", default, |text| {
            text.split_whitespace().try_fold(Bitboard::EMPTY, |all, word| Some(all | area(word)?))
        });
        Ok(squares? & self.size()?.squares())
    }

    /// A region of each side, by `Color as usize`.
    pub fn regions(&self, key: &str, [black, white]: [Bitboard; 2]) -> Result<[Bitboard; 2], Fault> {
        Ok([self.region(&format!("{key}Black"), black)?, self.region(&format!("{key}White"), white)?])
    }
}
