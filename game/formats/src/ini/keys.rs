//! The keys of one game, its own and those that it inherits, and the types of their values.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use flenn_rules::{Bitboard, File, Rank, Square, excerpt};

use super::Fault;
use super::sections::Section;
use crate::limits::MAX_INI_KEYS;

/// The keys that flenn reads.
const PLAIN: &str = "pawn knight bishop rook queen king commoner startFen chess960 castling doubleStep checking \
    mustCapture blastOnCapture pieceDrops capturesToHand dropLoop firstRankPawnDrops checkmateValue stalemateValue \
    stalematePieceCount nFoldValue checkCounting extinctionValue extinctionPieceTypes extinctionPieceCount \
    extinctionPseudoRoyal dupleCheck flagMove";
/// It also reads these, which set both sides at once, or one side if they end in `White` or `Black`.
const BY_SIDE: &str =
    "promotionRegion promotionPieceTypes doubleStepRegion enPassantRegion dropRegion flagRegion flagPiece";
/// Older spellings.
const RENAMED: [(&str, &str); 4] = [
    ("whiteFlag", "flagRegionWhite"),
    ("blackFlag", "flagRegionBlack"),
    ("whiteDropRegion", "dropRegionWhite"),
    ("blackDropRegion", "dropRegionBlack"),
];
/// These concern only pictures, or Fairy-Stockfish's evaluation.
const IGNORED: &str = "pieceToCharTable variantTemplate pocketSize pieceValueMg pieceValueEg";
/// Rules that flenn lacks, with the values at which they change nothing.
const NEUTRAL: &str = "maxRank=8 maxFile=8 maxFile=h nMoveRule=50 nFoldRule=3 nFoldValueAbsolute=false \
    perpetualCheckIllegal=false mandatoryPawnPromotion=true mandatoryPiecePromotion=false immobilityIllegal=false \
    pawnTypes=p promotionPawnTypes=p enPassantTypes=p nMoveRuleTypes=p castlingKingPiece=k castlingRookPieces=r \
    castlingKingFile=e castlingKingsideFile=g castlingQueensideFile=c castlingRank=1 castlingDroppedPiece=false \
    oppositeCastling=false dropChecks=true mustDrop=false promotionZonePawnDrops=false twoBoards=false gating=false \
    pass=false passOnStalemate=false flagPieceCount=1 flagPieceSafe=false extinctionClaim=false \
    extinctionOpponentPieceCount=0 materialCounting=none countingRule=none chasingRule=none wallingRule=none";
const PIECES: &str = "pawn knight bishop rook queen king commoner customPiece1";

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
    /// The letters of pieces that were removed or defined anew after a side's promotions were set, and are no longer
    /// among them. By `Color as usize`.
    pub retired: [BTreeSet<char>; 2],
}

impl<'a> Keys<'a> {
    pub fn overridden_by(mut self, section: &Section<'a>) -> Result<Self, Fault> {
        self.header_line = section.line;
        // In whichever order they stand, pieces come first, and a key for one side wins over that for both.
        let mut entries = section.entries.clone();
        entries.sort_by_key(|(key, ..)| (!lists(PIECES, key), !lists(BY_SIDE, key)));
        for (key, value, line) in entries {
            let setting = Setting { value, line: Some(line) };
            let key = RENAMED.iter().find(|(old, _)| *old == key).map_or(key, |(_, new)| new);
            if lists(PIECES, key) {
                self.make_way_for_piece(key, value);
            }
            for (side, name) in ["Black", "White"].into_iter().enumerate() {
                if key.strip_prefix("promotionPieceTypes").is_some_and(|rest| rest.is_empty() || rest == name) {
                    self.retired[side].clear();
                }
            }
            if lists(BY_SIDE, key) {
                self.settings.extend(["White", "Black"].map(|side| (format!("{key}{side}").into(), setting)));
            } else {
                self.settings.insert(key.into(), setting);
            }
            if self.settings.len() > MAX_INI_KEYS {
                return Err(Fault { line, message: format!("it has more than {MAX_INI_KEYS} keys") });
            }
        }
        Ok(self)
    }

    /// Removes the piece if its value is `-`, and otherwise whichever piece has its letter.
    fn make_way_for_piece(&mut self, key: &str, value: &str) {
        self.settings.retain(|other, old| {
            let letter = old.value.chars().next();
            let gives_way = lists(PIECES, other) && (other == key && value == "-" || letter == value.chars().next());
            self.retired.iter_mut().for_each(|letters| letters.extend(letter.filter(|_| gives_way)));
            !gives_way
        });
    }

    pub fn without_lines(mut self) -> Self {
        self.settings.values_mut().for_each(|setting| setting.line = None);
        self
    }

    /// If each key has just the value given, removes them all and returns true.
    pub fn take_all(&mut self, wanted: &[(&str, &str)]) -> bool {
        let has_all = wanted.iter().all(|&(key, value)| self.text(key) == Some(value));
        self.settings.retain(|key, _| !has_all || wanted.iter().all(|(taken, _)| taken != key));
        has_all
    }

    /// Refuses the first key of the file that asks for something that flenn lacks.
    pub fn check_all_known(&self) -> Result<(), Fault> {
        let is_known = |key: &str, value: &str| {
            let for_both = key.strip_suffix("White").or(key.strip_suffix("Black"));
            lists(PLAIN, key)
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

    fn parsed<T>(&self, key: &str, kind: &str, default: T, parse: impl Fn(&str) -> Option<T>) -> Result<T, Fault> {
        self.text(key).map_or(Some(default), parse).ok_or_else(|| self.refuse(key, &format!("expected {kind}")))
    }

    pub fn flag(&self, key: &str, default: bool) -> Result<bool, Fault> {
        self.parsed(key, "true or false", default, |text| text.parse().ok())
    }

    pub fn count(&self, key: &str) -> Result<u8, Fault> {
        self.parsed(key, "a number from 0 to 255", 0, |text| text.parse().ok())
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

    /// A region of each side, by `Color as usize`.
    pub fn regions(&self, key: &str, [black, white]: [Bitboard; 2]) -> Result<[Bitboard; 2], Fault> {
        let area = |word: &str| match *word.as_bytes() {
            [b'-'] => Some(Bitboard::EMPTY),
            [b'*'] | [b'*', b'*'] => Some(Bitboard::FULL),
            [b'*', rank] => Rank::from_char(rank.into()).map(Bitboard::from),
            [file, b'*'] => File::from_char(file.into()).map(Bitboard::from),
            _ => word.parse::<Square>().ok().map(Bitboard::from),
        };
        let region = |side: &str, default: Bitboard| {
            self.parsed(&format!("{key}{side}"), "squares of an 8x8 board, such as d4 e4 or *8", default, |text| {
                text.split_whitespace().try_fold(Bitboard::EMPTY, |all, word| Some(all | area(word)?))
            })
        };
        Ok([region("Black", black)?, region("White", white)?])
    }
}
