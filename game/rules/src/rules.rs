//! A compiled spec.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use shakmaty::{Color, Role};

use crate::catalog::built_in_name;
use crate::fairy::army::{Army, pawn_betza};
use crate::fairy::extras::{Extras, Flag};
use crate::fen::Placement;
use crate::layout::chess960_fen;
use crate::params::RuleParams;
use crate::piece::KindSet;
use crate::presets::{pocket_pieces, promote_to};
use crate::spec::{Base, Spec};
use crate::{
    Bitboard, Catalog, Category, File, Kind, LAYOUTS, Layout, Params, PieceType, Position, Preset, Size, SpecError,
    Square,
};

/// The rules of one game. Each distinct game is compiled once and kept for the life of the process, so that a
/// position can point to its rules and still be a plain value.
pub struct Rules {
    pub(crate) params: RuleParams,
    pub(crate) orthodox: bool,
    pub(crate) army: Army,
    /// `None` for a side that never castles.
    pub(crate) castler_kinds: [Option<Kind>; 2],
    /// Where a rook must stand to castle, outside Chess960.
    pub(crate) rook_homes: Bitboard,
    pub(crate) castler_homes: [Square; 2],
    pub(crate) first_rank_pawns: [bool; 2],
    pub(crate) parsed: Spec,
    spec: String,
    start: OnceLock<Position>,
}

type Compiled = HashMap<(String, Option<String>), &'static Rules>;
static COMPILED: LazyLock<Mutex<Compiled>> = LazyLock::new(Mutex::default);

impl Rules {
    /// Compiles a spec that begins with a layout or a built-in name. [`Catalog::rules`] also knows users' names.
    pub fn parse(spec: &str) -> Result<&'static Self, SpecError> {
        // Training asks this for every game that it reads.
        static BUILT_IN: LazyLock<Catalog> = LazyLock::new(Catalog::default);
        BUILT_IN.rules(spec)
    }

    /// Standard chess.
    pub fn chess() -> &'static Self {
        static CHESS: LazyLock<&Rules> = LazyLock::new(|| Rules::parse("chess").expect("chess is built in"));
        &CHESS
    }

    pub(crate) fn compile(spec: &Spec, start: Option<&str>) -> Result<&'static Self, SpecError> {
        let key = (spec.to_string(), start.map(str::to_owned));
        let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rules) = compiled.get(&key) {
            return Ok(rules);
        }
        let cannot_start = |cause| SpecError::Start { spec: crate::excerpt(&key.0), cause };
        let (rules, layout_fen) = Self::assemble(spec)?;
        let rules: &'static Self = Box::leak(Box::new(rules));
        let start = rules.position(start.unwrap_or(&layout_fen)).map_err(cannot_start)?;
        if let Some(outcome) = start.outcome() {
            return Err(SpecError::OverAtStart { spec: crate::excerpt(&key.0), reason: outcome.reason });
        }
        rules.start.get_or_init(|| start);
        compiled.insert(key, rules);
        Ok(rules)
    }

    /// The rules, and the layout's FEN in their piece letters.
    fn assemble(spec: &Spec) -> Result<(Self, String), SpecError> {
        let params = spec.params();
        let name = spec.to_string();
        let unplayable = |why| SpecError::Pieces { spec: crate::excerpt(&name), why };
        let mut rules = Self {
            params,
            orthodox: false,
            army: Army::muster(spec, &params).map_err(unplayable)?,
            castler_kinds: [None; 2],
            castler_homes: [Square::E8, Square::E1],
            rook_homes: Bitboard::EMPTY,
            first_rank_pawns: [false; 2],
            parsed: spec.clone(),
            spec: built_in_name(&name).unwrap_or(&name).to_owned(),
            start: OnceLock::new(),
        };
        let pockets = rules.resolve_letters().map_err(unplayable)?;
        let fen = match &spec.base {
            Base::Named(layout) => rules.respell(layout.fen),
            Base::Chess960(number) => rules.respell(&chess960_fen(*number)),
            Base::Custom(placement) => format!("{} w KQkq - 0 1", placement.trim_end_matches('/')),
        };
        let (placement, rest) = fen.split_once(' ').unwrap_or((&fen, ""));
        let pieces = Placement::read(placement, &rules)
            .map_err(|cause| SpecError::Start { spec: crate::excerpt(&name), cause })?
            .pieces;
        Color::ALL.into_iter().for_each(|color| rules.adapt_to_layout(color, &pieces, &pockets[color as usize]));
        rules.params.normalise();
        if rules.params.is_fairy {
            rules.army.drill(spec, &rules.params).map_err(unplayable)?;
        } else {
            rules.params.narrow_en_passant();
        }
        rules.orthodox = rules.params == RuleParams::CHESS;
        let mut rest = rest.to_owned();
        if rules.params.extras.has(Flag::Gating) {
            let files: String = spec.size.files().iter().map(|file| file.char()).collect();
            rest = rest.replacen(" -", &format!("{}{files} -", files.to_ascii_uppercase()), 1);
        }
        let letters =
            |color: Color| pockets[color as usize].iter().map(|&kind| rules.symbol(kind, color)).collect::<String>();
        let pockets = format!("[{}{}]", letters(Color::White), letters(Color::Black));
        let fen = format!("{placement}{} {rest}", if rules.params.starts_with_pockets { &pockets } else { "" });
        Ok((rules, fen))
    }

    /// Replaces the letters by which presets name pieces with their kinds. Returns what the pockets start with.
    fn resolve_letters(&mut self) -> Result<[Vec<Kind>; 2], String> {
        let (army, params) = (&self.army, &mut self.params);
        let kinds = |slots: &mut dyn Iterator<Item = Kind>| {
            slots.filter_map(|slot| army.in_slot(slot).transpose()).collect::<Result<Vec<_>, _>>()
        };
        let unpromoted: KindSet =
            army.pieces.iter().filter(|piece| !piece.is_promoted).map(|piece| piece.kind).collect();
        let resolve = |set: &mut KindSet| {
            *set = if *set == KindSet::ALL { unpromoted } else { kinds(&mut set.iter())?.into_iter().collect() };
            Ok::<(), String>(())
        };
        let (extras, [black, white]) = (&mut params.extras, &mut params.promotions);
        [&mut params.royal_roles, black, white, &mut extras.castling.castlers, &mut extras.castling.rooks]
            .into_iter()
            .try_for_each(resolve)?;
        let by_side = [
            &mut params.vital_roles,
            &mut params.goal_roles,
            &mut extras.pawns,
            &mut extras.en_passant_by,
            &mut extras.progress_by,
        ];
        by_side.into_iter().flatten().try_for_each(resolve)?;
        if self.parsed.argument(&promote_to::PRESET).is_none() {
            let new =
                unpromoted.without(KindSet::ALL).without(params.royal_roles).without(unpromoted.in_role(Role::Pawn));
            params.promotions = params.promotions.map(|usual| usual.union(new));
        }
        params.royal_roles = army.with_alike(params.royal_roles);
        params.goal_roles = params.goal_roles.map(|kinds| army.with_alike(kinds));
        let [black, white] = self.parsed.argument(&pocket_pieces::PRESET).map(pocket_pieces::read).unwrap_or_default();
        Ok([kinds(&mut black.into_iter())?, kinds(&mut white.into_iter())?])
    }

    /// Settles the rules that depend on which pieces a side starts with.
    fn adapt_to_layout(&mut self, color: Color, pieces: &[(Square, Kind, Color)], pocket: &[Kind]) {
        let (side, size, castling) = (color as usize, self.params.size, self.params.extras.castling);
        let own = || pieces.iter().filter(|piece| piece.2 == color).map(|&(at, kind, _)| (at, kind));
        let rank = size.relative(color, castling.rank);
        let at_home = || own().filter(|(square, _)| square.rank() == rank);
        let kinds: KindSet =
            own().map(|(_, kind)| kind).chain(pocket.iter().copied()).map(|kind| self.piece(kind).counts_as).collect();
        self.params.needs_royal[side] = !kinds.intersection(self.params.royal_roles).is_empty();
        self.params.vital_roles[side] = self.params.vital_roles[side].intersection(kinds);
        self.first_rank_pawns[side] =
            self.params.first_rank_drops || at_home().any(|(_, kind)| kind == Role::Pawn.into());
        let middle = size.files()[size.files().len() / 2];
        let is_dropped = self.params.extras.has(Flag::DropsCastle);
        let castler = match () {
            _ if self.is_chess960() => at_home().find(|&(_, kind)| castling.castlers.contains(kind)),
            _ if !self.params.is_fairy => {
                at_home().find(|&(at, kind)| at.file() == File::E && kind != Role::Pawn.into())
            }
            _ if is_dropped => castling.castlers.iter().next().map(|kind| (Square::from_coords(middle, rank), kind)),
            _ => at_home()
                .filter(|&(_, kind)| castling.castlers.union(self.params.royal_roles).contains(kind))
                .min_by_key(|(at, kind)| (!castling.castlers.contains(*kind), at.file().distance(middle))),
        };
        let Some((home, kind)) = castler.filter(|_| self.params.castling) else { return };
        (self.castler_homes[side], self.castler_kinds[side]) = (home, Some(kind));
        let rooks =
            at_home().filter(|&(_, kind)| castling.rooks.contains(kind)).map(|(at, _)| at).collect::<Bitboard>();
        let candidates = if self.params.is_fairy && !is_dropped { rooks } else { size.squares() & rank };
        self.rook_homes.extend(candidates.first().into_iter().chain(candidates.last()));
    }

    fn respell(&self, fen: &str) -> String {
        let (placement, rest) = fen.split_once(' ').unwrap_or((fen, ""));
        let respell = |usual: char| match Role::from_char(usual)
            .filter(|&role| self.army.kinds().contains(role))
            .map(|role| self.letter(role))
        {
            Some(letter) if usual.is_ascii_lowercase() => letter.to_ascii_lowercase(),
            letter => letter.unwrap_or(usual),
        };
        format!("{} {rest}", placement.chars().map(respell).collect::<String>())
    }

    /// The built-in name of this game, or else its canonical spec. Either compiles without a variants file.
    pub fn spec(&self) -> &str {
        &self.spec
    }

    /// The canonical spec, even if the game has a name.
    pub fn full_spec(&self) -> String {
        self.parsed.to_string()
    }

    /// The layout, unless the spec gives its own placement.
    pub fn layout(&self) -> Option<&'static Layout> {
        match self.parsed.base {
            Base::Named(layout) => Some(layout),
            Base::Chess960(_) => LAYOUTS.iter().find(|layout| layout.name == "chess960"),
            Base::Custom(_) => None,
        }
    }

    /// The presets in force, in the order of the registry.
    pub fn presets(&self) -> impl Iterator<Item = &'static Preset> {
        self.parsed.presets().map(|(preset, _)| preset)
    }

    /// Whether the preset of this name is in force.
    pub fn has_preset(&self, name: &str) -> bool {
        self.presets().any(|preset| preset.name == name)
    }

    /// The heading that the game is listed under: that of its last preset, if it has any.
    pub fn category(&self) -> Option<Category> {
        self.presets().last().map(|preset| preset.category)
    }

    /// The start position.
    pub fn start(&self) -> Position {
        *self.start.get().expect("compiling sets the start")
    }

    /// The compiled rules.
    #[inline(always)]
    pub fn params(&'static self) -> Params {
        Params::of(self)
    }

    /// The board.
    pub fn size(&self) -> Size {
        self.params.size
    }

    /// Whether the game has more than the board and the pieces of chess.
    pub fn is_fairy(&self) -> bool {
        self.params.is_fairy
    }

    /// Whether the two differ in no more than their start.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.params == other.params && (!self.is_fairy() || self.spec == other.spec)
    }

    /// Its kinds of piece, by role.
    pub fn pieces(&self) -> &[PieceType] {
        &self.army.pieces
    }

    /// One of those. A role must be one whose piece of chess is in the game.
    pub fn piece(&self, kind: impl Into<Kind>) -> &PieceType {
        self.army.piece(kind.into())
    }

    /// How a piece of `color` moves, in Betza's notation.
    pub fn betza(&self, kind: Kind, color: Color) -> String {
        if kind == Role::Pawn.into() { pawn_betza(&self.params, color) } else { self.piece(kind).betza().to_owned() }
    }

    /// Whether coordinates write castling as a move onto the rook, because the usual form could be another move.
    pub(crate) fn castles_onto_rook(&self, color: Color) -> bool {
        let slides = |kind: Kind| matches!(kind.role(), Role::Rook | Role::Queen);
        self.is_chess960() || !self.is_fairy() && self.castler_kinds[color as usize].is_some_and(slides)
    }

    /// The capital letter of a piece in FEN and move text. A royal knight is `K`, and then a king is `M`.
    pub fn letter(&self, kind: impl Into<Kind>) -> char {
        self.piece(kind).letter
    }

    /// A piece as a FEN writes it: its letter, after `+` if it is a promoted form.
    pub fn symbol(&self, kind: Kind, color: Color) -> String {
        let PieceType { letter, is_promoted, .. } = *self.piece(kind);
        format!("{}{}", if is_promoted { "+" } else { "" }, color.fold_wb(letter, letter.to_ascii_lowercase()))
    }

    /// The piece with this letter, of either case, or its promoted form. A horse is also `H`, and an elephant `E`.
    pub fn kind_of_letter(&self, letter: char, is_promoted: bool) -> Option<Kind> {
        let piece = self
            .army
            .pieces
            .iter()
            .find(|piece| piece.letter == letter.to_ascii_uppercase() && piece.is_promoted == is_promoted);
        let other_name =
            [('H', "horse"), ('E', "elephant")].into_iter().find(|(initial, _)| letter.eq_ignore_ascii_case(initial));
        let by_name = || {
            self.army.pieces.iter().find(|piece| !is_promoted && other_name.is_some_and(|(_, name)| piece.name == name))
        };
        piece.or_else(by_name).map(|piece| piece.kind)
    }
}

impl Spec {
    /// What its board and its presets say, before its pieces are known.
    pub(crate) fn params(&self) -> RuleParams {
        let mut params = RuleParams::on_board(self.size);
        if let Base::Named(layout) = self.base {
            params.double_step_from[Color::White as usize] = layout.white_double_steps;
        }
        self.presets().for_each(|(preset, choice)| (preset.apply)(&mut params, choice));
        let has_walls = matches!(&self.base, Base::Custom(placement) if placement.contains('*'));
        params.is_fairy |= self.size != Size::CHESS || params.extras != Extras::NONE || has_walls;
        params
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.spec)
    }
}
