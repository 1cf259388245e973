//! A compiled spec.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use shakmaty::{Color, File, Role, Square};

use crate::catalog::built_in_name;
use crate::fen::Placement;
use crate::layout::chess960_fen;
use crate::params::{RoleSet, RuleParams};
use crate::spec::{Base, Spec};
use crate::{Catalog, Category, FenError, LAYOUTS, Layout, Position, Preset, SpecError};

/// The rules of one game. Each distinct game is compiled once and kept for the life of the process, so that a
/// position can point to its rules and still be a plain value.
pub struct Rules {
    pub(crate) params: RuleParams,
    pub(crate) orthodox: bool,
    /// `None` for a side that never castles.
    pub(crate) castler_roles: [Option<Role>; 2],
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
        Catalog::default().rules(spec)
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
        let (rules, layout_fen) = Self::assemble(spec).map_err(cannot_start)?;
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
    fn assemble(spec: &Spec) -> Result<(Self, String), FenError> {
        let mut params = RuleParams::CHESS;
        if let Base::Named(layout) = spec.base {
            params.double_step_from[Color::White as usize] = layout.white_double_steps;
        }
        spec.presets().for_each(|(preset, choice)| (preset.apply)(&mut params, choice));
        let name = spec.to_string();
        let mut rules = Self {
            params,
            orthodox: false,
            castler_roles: [None; 2],
            castler_homes: [Square::E8, Square::E1],
            first_rank_pawns: [false; 2],
            parsed: spec.clone(),
            spec: built_in_name(&name).map_or(name, str::to_owned),
            start: OnceLock::new(),
        };
        let fen = match &spec.base {
            Base::Named(layout) => rules.respell(layout.fen),
            Base::Chess960(number) => rules.respell(&chess960_fen(*number)),
            Base::Custom(placement) => format!("{placement} w KQkq - 0 1"),
        };
        let (placement, rest) = fen.split_once(' ').unwrap_or((&fen, ""));
        rules.adapt_to_layout(placement)?;
        rules.params.normalise();
        rules.orthodox = rules.params == RuleParams::CHESS;
        let fen = format!("{placement}{} {rest}", rules.start_pockets());
        Ok((rules, fen))
    }

    /// The pockets that presets fill, as a FEN writes them.
    fn start_pockets(&self) -> String {
        let Some([black, white]) = self.params.start_pockets else { return String::new() };
        let letters = |pocket: [u8; 8]| -> String {
            let held = |role: Role| std::iter::repeat_n(self.letter(role), pocket[role as usize].into());
            Role::ALL.into_iter().flat_map(held).collect()
        };
        format!("[{}{}]", letters(white), letters(black).to_ascii_lowercase())
    }

    /// Settles the rules that depend on which pieces a side starts with.
    fn adapt_to_layout(&mut self, placement: &str) -> Result<(), FenError> {
        let pieces = Placement::read(placement, |letter| self.role_of_letter(letter))?.pieces;
        for color in Color::ALL {
            let own = || pieces.iter().filter(|(_, piece)| piece.color == color).map(|&(at, piece)| (at, piece.role));
            let on_first_rank = || own().filter(|(square, _)| square.rank() == color.backrank());
            let side = color as usize;
            let pocket = self.params.start_pockets.unwrap_or_default()[side];
            let pocketed = Role::ALL.into_iter().filter(|&role| pocket[role as usize] > 0);
            let roles = own().map(|(_, role)| role).chain(pocketed).fold(RoleSet::NONE, RoleSet::with);
            self.params.needs_royal[side] = !roles.intersection(self.params.royal_roles).is_empty();
            self.params.vital_roles[side] = self.params.vital_roles[side].intersection(roles);
            self.first_rank_pawns[side] =
                self.params.first_rank_drops || on_first_rank().any(|(_, role)| role == Role::Pawn);
            let castles = |&(square, role): &(Square, Role)| {
                if self.is_chess960() { role == Role::King } else { square.file() == File::E && role != Role::Pawn }
            };
            if let Some((square, role)) = on_first_rank().find(castles).filter(|_| self.params.castling) {
                (self.castler_homes[side], self.castler_roles[side]) = (square, Some(role));
            }
        }
        Ok(())
    }

    fn respell(&self, fen: &str) -> String {
        let (placement, rest) = fen.split_once(' ').unwrap_or((fen, ""));
        let respell = |usual: char| match Role::from_char(usual).map(|role| self.letter(role)) {
            Some(letter) if usual.is_ascii_lowercase() => letter.to_ascii_lowercase(),
            letter => letter.unwrap_or(usual),
        };
        format!("{} {rest}", placement.chars().map(respell).collect::<String>())
    }

    /// The built-in name of this game, or else its canonical spec. Either compiles without a variants file.
    pub fn spec(&self) -> &str {
        &self.spec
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
    pub fn params(&self) -> &RuleParams {
        &self.params
    }

    /// Whether coordinates write castling as a move onto the rook, because the usual form could be another move.
    pub(crate) fn castles_onto_rook(&self, color: Color) -> bool {
        self.is_chess960() || matches!(self.castler_roles[color as usize], Some(Role::Rook | Role::Queen))
    }

    /// The capital letter of a role in FEN and move text. A royal knight is `K`, and then a king is `M`.
    pub fn letter(&self, role: Role) -> char {
        match role {
            Role::Knight if self.params.is_royal_role(Role::Knight) => 'K',
            Role::King if self.params.is_royal_role(Role::Knight) => 'M',
            _ => role.upper_char(),
        }
    }

    pub(crate) fn role_of_letter(&self, letter: char) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| self.letter(role) == letter.to_ascii_uppercase())
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.spec)
    }
}
