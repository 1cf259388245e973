//! Builds a [`Position`] from a FEN's fields, and validates it against the rules. There is no other way to make one.

use shakmaty::{Color, Role};

use crate::{Bitboard, File, Rank, Square};

use crate::fairy::extras::Flag;
use crate::fen::{Fields, Placement, read_piece};
use crate::params::{Capture, Check, PawnStyle};
use crate::position::EnPassant;
use crate::{FenError, Position, Rules, excerpt};

/// The most pieces on the board and in the pockets together. No move adds to them, so every later FEN fits too.
const MAX_PIECES: usize = 128;

impl Rules {
    /// Reads a FEN, which may lack its last fields. Castling rights and en passant squares that the board
    /// contradicts are dropped; anything else that the rules cannot play is refused.
    pub fn position(&'static self, fen: &str) -> Result<Position, FenError> {
        let fields = Fields::split(fen)?;
        let mut position = Position::empty(self);
        position.admit_pieces(fields.placement)?;
        position.turn = match fields.turn {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            other => return Err(FenError::field("side to move", other)),
        };
        position.admit_castling(fields.castling)?;
        position.admit_counters(&fields.counters)?;
        if let Some(checks) = fields.checks {
            position.admit_checks(checks)?;
        }
        position.admit_tokens(&fields.tokens)?;
        position.refuse_the_impossible()?;
        position.checkers = position.checkers_of(position.turn);
        position.verdict = position.judge();
        position.admit_en_passant(fields.en_passant)?;
        position.note_compulsion();
        position.rehash();
        Ok(position)
    }
}

fn require(in_force: bool, text: &str, needs: &'static str) -> Result<(), FenError> {
    if in_force { Ok(()) } else { Err(FenError::NotInForce { text: excerpt(text), needs }) }
}

impl Position {
    fn admit_pieces(&mut self, field: &str) -> Result<(), FenError> {
        let rules = self.rules;
        let placement = Placement::read(field, rules)?;
        for (square, kind, color) in placement.pieces {
            self.put(kind.code(color), square);
            self.royals.set(square, rules.params.is_royal(kind));
        }
        self.fairy.walls.add(placement.walls);
        require(placement.promoted.is_empty() || rules.params.has_drops() || rules.is_fairy(), "~", "crazyhouse")?;
        if rules.params.marks_promotions() {
            let pawns = Color::ALL.map(|color| self.of_kinds(color, self.params().extras().pawns[color as usize]));
            self.promoted = placement.promoted & !(pawns[0] | pawns[1]);
        }
        let Some(pocket) = placement.pocket else { return Ok(()) };
        require(
            rules.params.has_drops() || rules.is_fairy() && pocket.trim_matches('-').is_empty(),
            &format!("[{pocket}]"),
            "crazyhouse",
        )?;
        if pocket.len() + self.occupied().count() > MAX_PIECES {
            return Err(FenError::Impossible("the board and the pockets hold more than 128 pieces"));
        }
        for letter in pocket.chars().filter(|_| pocket != "-") {
            let (kind, color) = read_piece(letter, false, rules)?;
            if rules.params.is_royal(kind) && !rules.is_fairy() {
                return Err(FenError::Impossible("a pocket holds a royal piece"));
            }
            self.pockets[color as usize][kind.number()] += 1;
        }
        Ok(())
    }

    fn admit_castling(&mut self, field: &str) -> Result<(), FenError> {
        let (rules, has_gates) = (self.rules, self.params().extras().has(Flag::Gating));
        for letter in field.chars().filter(|_| field != "-") {
            let (color, side) = (Color::from_white(letter.is_ascii_uppercase()), letter.to_ascii_lowercase());
            let file = File::from_char(side).filter(|file| side != 'k' && rules.size().files().contains(file));
            if file.is_none() && !matches!(side, 'k' | 'q') {
                return Err(FenError::field("castling field", field));
            }
            if let Some(file) = file.filter(|_| has_gates) {
                self.fairy.gates.add(self.side(color) & rules.size().rank(color, Rank::First) & file);
                continue;
            }
            let (Some(kind), home) = (rules.castler_kinds[color as usize], rules.castler_homes[color as usize]) else {
                continue;
            };
            let rooks = self.of_kinds(color, rules.params.extras.castling.rooks) & home.rank();
            let candidates = self.like(color, kind) & home.rank();
            let Some(castler) = Some(home).filter(|&home| candidates.contains(home)).or(candidates.first()) else {
                continue;
            };
            let homes = if rules.is_chess960() { Bitboard::FULL } else { rules.rook_homes };
            let rook = match file {
                Some(file) => (rooks & file).first(),
                None if side == 'k' => (rooks & homes).last().filter(|&rook| rook > castler),
                None => (rooks & homes).first().filter(|&rook| rook < castler),
            };
            let Some(rook) = rook.filter(|&rook| rook != castler) else { continue };
            if !rules.is_chess960() && (castler != home || !homes.contains(rook)) {
                // A file letter that matches a rook is deliberate, so it is refused and not silently dropped.
                require(file.is_none(), field, "chess960")?;
                continue;
            }
            let same_wing = |other: Square| other != rook && (other > castler) == (rook > castler);
            if (self.castling_rooks & rooks).into_iter().any(same_wing) {
                return Err(FenError::field("castling field", field));
            }
            self.castlers[color as usize] = castler;
            self.castling_rooks.add(rook);
            self.fairy.gates.add(Bitboard::from(castler).with(rook).only_if(has_gates));
        }
        Color::ALL.into_iter().for_each(|color| self.close_useless_gates(color));
        Ok(())
    }

    fn admit_counters(&mut self, counters: &[&str]) -> Result<(), FenError> {
        if let Some(text) = counters.first() {
            self.quiet_half_moves = text.parse().map_err(|_| FenError::field("half-move count", text))?;
        }
        if let Some(text) = counters.get(1) {
            self.move_number = text.parse::<u32>().map_err(|_| FenError::field("move number", text))?.max(1);
        }
        Ok(())
    }

    /// `2+3` counts the checks left, and `+1+0` those given; White's come first.
    fn admit_checks(&mut self, field: &str) -> Result<(), FenError> {
        let to_win = self.rules.params.checks_to_win;
        require(to_win > 0, field, "three-check")?;
        let given = |count: &str| {
            let count = count.parse().ok().filter(|&count| count <= to_win)?;
            Some(if field.starts_with('+') { count } else { to_win - count })
        };
        let counts = field.strip_prefix('+').unwrap_or(field).split_once('+');
        let counts = counts.and_then(|(white, black)| Some([given(black)?, given(white)?]));
        self.checks_given = counts.ok_or_else(|| FenError::field("check count", field))?;
        Ok(())
    }

    fn admit_tokens(&mut self, tokens: &[(&str, &str)]) -> Result<(), FenError> {
        let params = &self.rules.params;
        for &(name, value) in tokens {
            let token = format!("{name}={value}");
            let bad = || FenError::field("token", &token);
            let occupied = self.occupied();
            let square = |name: &str| name.parse::<Square>().ok().filter(|&square| occupied.contains(square));
            let squares = || value.split_terminator(',').map(square).collect::<Option<Bitboard>>().ok_or_else(bad);
            match name {
                "half" => {
                    let needs = "double-move, or monster-rules for the side to move";
                    require(params.moves_twice[self.turn as usize], &token, needs)?;
                    let most = if params.extras.has(Flag::Progressive) { u8::MAX - 1 } else { 1 };
                    let made = value
                        .parse::<u8>()
                        .ok()
                        .filter(|&made| made <= most && made.to_string() == value)
                        .ok_or_else(bad)?;
                    let is_uneven = params.extras.has(Flag::Progressive) || params.extras.has(Flag::Marseillais);
                    (self.mid_turn, self.fairy.half_moves_made) = (made > 0, if is_uneven { made } else { 0 });
                }
                "hurt" => {
                    require(params.has_hit_points(), &token, "piece-hp")?;
                    self.hurt = squares()?;
                }
                "royals" | "spent" => {
                    require(params.transfers, &token, "transferable-royalty")?;
                    match (name, value) {
                        ("royals", _) => self.royals = squares()?,
                        (_, "w" | "b" | "wb" | "bw") => self.transfer_spent = [value != "w", value != "b"],
                        _ => return Err(bad()),
                    }
                }
                _ => return Err(bad()),
            }
        }
        let has = |wanted: &str| tokens.iter().any(|&(name, _)| name == wanted);
        if has("royals") != has("spent") {
            return Err(FenError::Impossible("royals= and spent= must be given together"));
        }
        let unexplained = |&color: &Color| {
            !self.transfer_spent[color as usize] && self.royals(color) != self.of_kinds(color, params.royal_roles)
        };
        if Color::ALL.iter().any(unexplained) {
            return Err(FenError::Impossible("royals= changes the royals of a side that has not spent its transfer"));
        }
        Ok(())
    }

    fn refuse_the_impossible(&self) -> Result<(), FenError> {
        let params = &self.rules.params;
        for color in [Color::White, Color::Black] {
            let first_rank = params.size.last_rank(!color).only_if(!self.rules.first_rank_pawns[color as usize]);
            let barred = (first_rank | params.size.last_rank(color)).only_if(!params.is_fairy);
            if let Some(square) = (self.pieces(color, Role::Pawn) & barred).first() {
                return Err(FenError::PawnOnBackRank(square));
            }
            let lacks_royal = |color: Color| self.lacks_royal(color);
            let just_moved = color == self.last_mover();
            let just_blown_up = params.capture == Capture::Explodes && !just_moved && !lacks_royal(!color);
            if lacks_royal(color) && params.check != Check::Off && !just_blown_up {
                let royal = params
                    .royal_roles
                    .iter()
                    .next_back()
                    .map_or("royal", |kind| &self.rules.piece(kind).name)
                    .to_owned();
                return Err(FenError::NoRoyal { color, royal });
            }
        }
        let in_check = |color: Color| self.checkers_of(color).any();
        if in_check(!self.turn) && !self.mid_turn {
            Err(FenError::WaitingSideInCheck(!self.turn))
        } else if in_check(self.turn) && params.checks_forbidden {
            Err(FenError::Impossible("a king is in check, which this game forbids"))
        } else {
            Ok(())
        }
    }

    fn admit_en_passant(&mut self, field: &str) -> Result<(), FenError> {
        if field == "-" {
            return Ok(());
        }
        let (params, them) = (self.params(), !self.turn);
        if let Some(limit) = field.parse().ok().filter(|&limit| limit < u16::MAX && params.extras().counting.is_some())
        {
            self.fairy.count = [limit, if limit > 0 { std::mem::take(&mut self.quiet_half_moves) } else { 0 }];
            return Ok(());
        }
        let read = |(first, rest): (Square, &str)| {
            Some(Bitboard::from(first) | if rest.is_empty() { first } else { rest.parse().ok()? })
        };
        let named = Square::split_off(field).and_then(read).filter(|named| named.is_subset(params.board()));
        let named = named.ok_or_else(|| FenError::field("en passant field", field))?;
        let skippable = params.en_passant_on[self.turn as usize] & self.vacant();
        let Some(skipped) = (named & skippable).first() else { return Ok(()) };
        let mut fitting = [0, -1, 1].into_iter().filter_map(|files| {
            let origin = params.sideways(params.forward(!them, skipped.into()), -files).first()?;
            let pawn = (params.sideways(params.forward(them, skipped.into()), files) & self.side(them)).first()?;
            let has_stepped = match params.army() {
                Some(army) => {
                    army.movement(self.code_at(pawn)).initial.get(origin as usize).is_some_and(|to| to.contains(pawn))
                }
                None => {
                    let is_its_way = (files == 0) == (params.pawns[them as usize] == PawnStyle::Orthodox);
                    is_its_way
                        && self.role(Role::Pawn).contains(pawn)
                        && params.double_step_from[them as usize].contains(origin)
                }
            };
            let is_named = named.contains(pawn) || !named.more_than_one();
            (has_stepped && !self.occupied().contains(origin) && is_named).then_some(EnPassant { skipped, pawn })
        });
        let (first, second) = (fitting.next(), fitting.next());
        for candidate in [second, first] {
            self.en_passant = self.en_passant.or(candidate);
            self.confirm_en_passant();
        }
        if self.en_passant.is_some() && second.is_some() {
            return Err(FenError::Impossible("two pawns fit the en passant square; add the pawn's square, as in d3e4"));
        }
        Ok(())
    }
}
