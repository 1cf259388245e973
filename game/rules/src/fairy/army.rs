//! The pieces of one game.

use shakmaty::{Color, Role};

use super::betza::{Betza, Step};
use super::likeness::nearest_model;
use super::movement::Movement;
use super::worth;
use crate::params::{PawnStyle, RuleParams, of_side};
use crate::piece::KindSet;
use crate::presets::{confine, drop_limit, pieces, promote_pieces, promotion_limit};
use crate::spec::Spec;
use crate::{Bitboard, Kind, Rank, Square, exchange_value, role_name};

/// The most kinds of piece in a game, promoted forms included.
pub const MAX_KINDS: usize = 40;

/// One kind of piece in a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PieceType {
    /// Its number in this game.
    pub kind: Kind,
    /// Its capital letter. A promoted form has that of the piece that it came from.
    pub letter: char,
    /// What it is called, in lower case.
    pub name: String,
    /// What it is worth in centipawns, as guessed from its moves.
    pub value: i32,
    /// What it becomes when it is turned over, as in shogi.
    pub other_side: Option<Kind>,
    /// Whether it is the promoted side.
    pub is_promoted: bool,
    betza: Betza,
    /// The piece that the rules count it as. That is another only for a promoted form.
    pub(crate) counts_as: Kind,
    /// No promotion gives a side more than this many, and no drop more than `per_file` on a file.
    pub(crate) limit: u8,
    pub(crate) per_file: u8,
}

impl PieceType {
    /// How it moves, in Betza's notation. Presets may change that for a pawn of chess.
    pub fn betza(&self) -> &str {
        &self.betza.text
    }

    /// Whether it moves as the piece with this name does.
    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.name.split(' ').eq(name.split('-'))
    }
}

#[derive(Default)]
pub struct Army {
    /// In the order of their kinds.
    pub(crate) pieces: Vec<PieceType>,
    /// By [`Kind::number`].
    places: Vec<u8>,
    pub(crate) values: Vec<i32>,
    /// The same: the model piece that it moves most like, unless it is a piece of chess.
    pub(crate) models: Vec<Option<u8>>,
    /// The same: each kind with those that count as it.
    pub(crate) alike: Vec<KindSet>,
    /// By [`Kind::code`]. The pieces of chess are always there, to stand for their roles.
    movements: Vec<Movement>,
    /// By colour, target and role: the squares from which a piece might attack it.
    pub(crate) sources: [Vec<[Bitboard; 6]>; 2],
    /// By square: those that touch it.
    pub(crate) neighbours: Vec<Bitboard>,
    /// By square: the number of the like one in chess.
    pub(crate) like_in_chess: Vec<u8>,
    /// By a rank of chess: the squares that are like those of a lower one.
    pub(crate) ranks_below: [Bitboard; 9],
    pub(crate) has_only_chess_pawns: bool,
    /// Whether their attacks can be found all at once, as in chess.
    pub(crate) pawns_attack_alike: bool,
    /// The pieces of chess that every piece with their role counts as.
    pub(crate) whole_roles: KindSet,
}

impl Army {
    /// The pieces that `spec` defines. `params` still names them by their letters.
    pub(crate) fn muster(spec: &Spec, params: &RuleParams) -> Result<Self, String> {
        let mut army = Self::default();
        let mut defined = pieces::of_chess(params.royal_roles.contains(Role::Knight));
        defined.extend(spec.argument(&pieces::PRESET).map(pieces::read).unwrap_or_default());
        for (letter, betza) in defined.into_iter().filter_map(|(letter, betza)| Some((letter, betza?))) {
            let slot = Kind::slot(letter).expect("it is a letter");
            let is_pawn = params.extras.pawns.iter().any(|pawns| pawns.contains(slot));
            let is_king = letter == 'k' || params.royal_roles.contains(slot);
            army.enlist(letter, betza, params, is_pawn.then_some(Role::Pawn).or(is_king.then_some(Role::King)), None)?;
        }
        for (letter, target) in spec.argument(&promote_pieces::PRESET).map(promote_pieces::read).unwrap_or_default() {
            let piece = army.lettered(letter)?.kind;
            let model = target.parse().ok().filter(char::is_ascii_lowercase).map(|of| army.lettered(of)).transpose()?;
            let (betza, model) = (model.map(|model| model.betza.clone()), model.map(|model| model.kind));
            let betza = betza.or_else(|| Betza::read(&target)).expect("the argument was checked");
            let role = model.map(Kind::role).filter(|&role| role == Role::King);
            army.enlist(letter, betza, params, role, Some((piece, model)))?;
        }
        for (letter, most) in spec.argument(&promotion_limit::PRESET).map(drop_limit::read).unwrap_or_default() {
            let kind = army.lettered(letter)?.kind;
            army.pieces.iter_mut().filter(|piece| piece.counts_as == kind).for_each(|piece| piece.limit = most);
        }
        for (letter, most) in spec.argument(&drop_limit::PRESET).map(drop_limit::read).unwrap_or_default() {
            let kind = army.lettered(letter)?.kind;
            army.pieces.iter_mut().filter(|piece| piece.kind == kind).for_each(|piece| piece.per_file = most);
        }
        army.pieces.sort_by_key(|piece| (piece.kind.role(), piece.kind));
        (army.places, army.values) = (vec![0; Kind::COUNT], vec![0; Kind::COUNT]);
        for (place, piece) in army.pieces.iter().enumerate() {
            (army.places[piece.kind.number()], army.values[piece.kind.number()]) = (place as u8, piece.value);
        }
        army.alike =
            (0..Kind::COUNT as u32).map(|number| army.with_alike(KindSet::NONE.with(Kind::numbered(number)))).collect();
        let is_whole = |kind: &Kind| army.alike[kind.number()] == army.kinds().in_role(kind.role());
        army.whole_roles = KindSet::ALL.iter().filter(is_whole).collect();
        Ok(army)
    }

    /// `origin` is the piece that it is the promoted form of, and any piece that it counts as.
    fn enlist(
        &mut self,
        letter: char,
        betza: Betza,
        params: &RuleParams,
        role: Option<Role>,
        origin: Option<(Kind, Option<Kind>)>,
    ) -> Result<(), String> {
        let (name, value) = (betza.name(), worth::value(&betza.steps, params.size));
        let of_chess = Role::ALL
            .into_iter()
            .find(|&role| name == Some(if role == Role::King { "commoner" } else { role_name(role) }));
        let is_free = |kind: &Kind| self.pieces.iter().all(|piece| piece.kind != *kind);
        // The pieces of chess keep their kinds, if they keep their letters.
        let usual = Role::from_char(if letter == 'm' { 'k' } else { letter });
        let keeps_kind = |&role: &Role| {
            origin.is_none()
                && (usual == Some(role) || letter == 'k' && role == Role::Knight && params.royal_roles.contains(role))
        };
        let roles = role.or(of_chess).into_iter().chain(worth::roles(&betza.steps, value));
        let others = roles.flat_map(|role| (1..8).map(move |variant| Kind::numbered(8 * variant + role as u32)));
        let own = of_chess.filter(keeps_kind).filter(|_| letter != 'm' || params.royal_roles.contains(Role::Knight));
        let kind =
            own.map(Kind::from).into_iter().chain(others).find(is_free).filter(|_| self.pieces.len() < MAX_KINDS);
        let kind = kind.ok_or_else(|| format!("a game has at most {MAX_KINDS} kinds of piece"))?;
        let letter = letter.to_ascii_uppercase();
        let name = match name {
            _ if kind.is_of_chess() => role_name(kind.role()).to_owned(),
            _ if letter == 'K' && origin.is_none() => "king".to_owned(),
            Some(name) => name.replace('-', " "),
            None if origin.is_some() => format!("promoted {letter}-piece"),
            None if kind.role() == Role::Pawn && letter == 'P' => "pawn".to_owned(),
            None => format!("{letter}-piece"),
        };
        let other_side = origin.map(|(piece, _)| piece);
        self.pieces
            .iter_mut()
            .filter(|piece| Some(piece.kind) == other_side)
            .for_each(|piece| piece.other_side = Some(kind));
        self.pieces.push(PieceType {
            kind,
            letter,
            name,
            value: of_chess.map_or(value, exchange_value),
            other_side,
            is_promoted: origin.is_some(),
            betza,
            counts_as: origin.and_then(|(_, model)| model).unwrap_or(kind),
            limit: u8::MAX,
            per_file: u8::MAX,
        });
        Ok(())
    }

    /// The unpromoted piece with this letter, of either case.
    pub(crate) fn lettered(&self, letter: char) -> Result<&PieceType, String> {
        let found = self.pieces.iter().find(|piece| piece.letter == letter.to_ascii_uppercase() && !piece.is_promoted);
        found.ok_or_else(|| format!("it has no piece '{}'", letter.escape_default()))
    }

    /// The piece that a preset means by `slot`. A role is the piece of chess if the game has it, and otherwise whatever has
    /// its letter, if anything does.
    pub(crate) fn in_slot(&self, slot: Kind) -> Result<Option<Kind>, String> {
        match self.lettered(slot.letter_of_slot()) {
            _ if slot.is_of_chess() && self.kinds().contains(slot) => Ok(Some(slot)),
            Err(_) if slot.is_of_chess() => Ok(None),
            found => found.map(|piece| Some(piece.kind)),
        }
    }

    pub(crate) fn kinds(&self) -> KindSet {
        self.pieces.iter().map(|piece| piece.kind).collect()
    }

    /// `kinds`, and the promoted forms that count as them.
    pub(crate) fn with_alike(&self, kinds: KindSet) -> KindSet {
        self.pieces.iter().filter(|piece| kinds.contains(piece.counts_as)).map(|piece| piece.kind).collect()
    }

    #[inline(always)]
    pub(crate) fn piece(&self, kind: Kind) -> &PieceType {
        &self.pieces[usize::from(self.places[kind.number()])]
    }

    #[inline(always)]
    pub(crate) fn movement(&self, code: u8) -> &Movement {
        &self.movements[usize::from(code)]
    }

    /// Compiles the tables, which only a fairy game needs.
    pub(crate) fn drill(&mut self, spec: &Spec, params: &RuleParams) -> Result<(), String> {
        let mut regions = [[params.size.squares(); 2]; Kind::COUNT];
        for (letter, squares) in
            spec.argument(&confine::PRESET).and_then(|text| confine::read(text, params.size)).unwrap_or_default()
        {
            regions[self.lettered(letter)?.kind.number()] = squares;
        }
        self.models = vec![None; Kind::COUNT];
        for piece in self.pieces.iter().filter(|piece| !piece.kind.is_of_chess()) {
            self.models[piece.kind.number()] = Some(nearest_model(&piece.betza.steps));
        }
        self.movements.resize_with(2 * Kind::COUNT, Movement::default);
        self.sources = [(); 2].map(|()| vec![Default::default(); Square::ALL.len()]);
        let kinds = self.kinds();
        let king = Movement::compile(
            &Betza::read("K").expect("it is well formed").steps,
            Color::White,
            params,
            Bitboard::FULL,
            |_, _| true,
        );
        self.has_only_chess_pawns = kinds.in_role(Role::Pawn).without(KindSet::ALL).is_empty();
        let roam_freely = regions[Kind::from(Role::Pawn).number()] == [params.size.squares(); 2];
        let are_orthodox = self.has_only_chess_pawns && params.pawns == [PawnStyle::Orthodox; 2];
        self.pawns_attack_alike = are_orthodox && roam_freely && !params.wraps;
        self.ranks_below = std::array::from_fn(|rank| {
            params.size.squares().into_iter().filter(|&at| params.size.as_in_chess(at).1 < rank).collect()
        });
        self.like_in_chess =
            Square::ALL.map(|at| params.size.as_in_chess(at)).map(|(file, rank)| (8 * rank + file) as u8).into();
        self.neighbours = king.captures.iter().map(|reach| reach.span).collect();
        for (kind, color) in kinds.union(KindSet::ALL).iter().flat_map(|kind| Color::ALL.map(|color| (kind, color))) {
            let piece = kinds.contains(kind).then(|| self.piece(kind));
            let is_pawn = kind == Role::Pawn.into();
            let steps = match piece {
                _ if is_pawn => pawn_steps(params, color),
                Some(piece) => piece.betza.steps.clone(),
                None => Betza::read(role_name(kind.role())).expect("each role has a name").steps,
            };
            let is_soldier = piece.is_some_and(|piece| piece.is_named("soldier"));
            let allows = |from: Square, step: Step| {
                let rank = params.size.relative(color, from.rank());
                !(is_soldier && step.forward == 0 && rank < params.extras.river
                    || is_pawn && step.forward < 0 && rank <= Rank::Second)
            };
            let region = regions[piece.map_or(kind, |piece| piece.counts_as).number()][color as usize];
            let movement = Movement::compile(&steps, color, params, region, allows);
            for (from, reach) in Square::ALL.into_iter().zip(&movement.captures).filter(|_| kinds.contains(kind)) {
                reach
                    .span
                    .into_iter()
                    .for_each(|to| self.sources[color as usize][to as usize][kind.role() as usize - 1].add(from));
            }
            self.movements[usize::from(kind.code(color))] = movement;
        }
        Ok(())
    }
}

/// How the presets let the pawn of chess move.
pub(crate) fn pawn_betza(params: &RuleParams, color: Color) -> String {
    let style = match of_side(params.pawns, color) {
        PawnStyle::Orthodox => "fmWfceFifmnD",
        PawnStyle::Berolina => "fmFfceWifmnA",
        PawnStyle::BerolinaSideways => "fmFfceWscWifmnA",
    };
    let extra = of_side(params.extra_steps, color);
    let extra = [(extra.backward, "bmW"), (extra.sideways, "smW"), (extra.diagonal, "fmF")];
    extra.into_iter().filter(|&(is_allowed, _)| is_allowed).fold(style.to_owned(), |all, (_, step)| all + step)
}

fn pawn_steps(params: &RuleParams, color: Color) -> Vec<Step> {
    Betza::read(&pawn_betza(params, color)).expect("it is well formed").steps
}
