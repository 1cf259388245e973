//! Builds a [`Position`] from a FEN's fields, and validates it against the rules. There is no other way to make one.

use shakmaty::{Bitboard, Color, File, Role, Square};

use crate::families::General;
use crate::fen::{Fields, Placement, read_piece};
use crate::geometry::forward;
use crate::params::{Capture, Check, PawnStyle};
use crate::position::EnPassant;
use crate::{FenError, Position, Rules, excerpt, role_name};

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
        position.checkers = position.checkers_of::<General>(position.turn);
        position.verdict = position.judge::<General>();
        position.admit_en_passant(fields.en_passant)?;
        position.note_compulsion::<General>();
        position.rehash::<General>();
        Ok(position)
    }
}

fn require(in_force: bool, text: &str, needs: &'static str) -> Result<(), FenError> {
    if in_force { Ok(()) } else { Err(FenError::NotInForce { text: excerpt(text), needs }) }
}

impl Position {
    fn admit_pieces(&mut self, field: &str) -> Result<(), FenError> {
        let rules = self.rules;
        let role_of = |letter| rules.role_of_letter(letter);
        let placement = Placement::read(field, role_of)?;
        for (square, piece) in placement.pieces {
            self.put(piece, square);
            self.royals.set(square, rules.params.is_royal_role(piece.role));
        }
        require(placement.promoted.is_empty() || rules.params.has_drops(), "~", "crazyhouse")?;
        if rules.params.marks_promotions() {
            self.promoted = placement.promoted & !self.role(Role::Pawn);
        }
        let Some(pocket) = placement.pocket else { return Ok(()) };
        require(rules.params.has_drops(), &format!("[{pocket}]"), "crazyhouse")?;
        if pocket.len() + self.occupied().count() > MAX_PIECES {
            return Err(FenError::Impossible("the board and the pockets hold more than 128 pieces"));
        }
        for letter in pocket.chars().filter(|_| pocket != "-") {
            let piece = read_piece(letter, role_of)?;
            if rules.params.is_royal_role(piece.role) {
                return Err(FenError::Impossible("a pocket holds a royal piece"));
            }
            self.pockets[piece.color as usize][piece.role as usize] += 1;
        }
        Ok(())
    }

    fn admit_castling(&mut self, field: &str) -> Result<(), FenError> {
        for letter in field.chars().filter(|_| field != "-") {
            let color = Color::from_white(letter.is_ascii_uppercase());
            let (side, file) = (letter.to_ascii_lowercase(), File::from_char(letter.to_ascii_lowercase()));
            if file.is_none() && !matches!(side, 'k' | 'q') {
                return Err(FenError::field("castling field", field));
            }
            let Some(role) = self.rules.castler_roles[color as usize] else { continue };
            let rooks = self.pieces(color, Role::Rook) & color.backrank();
            let candidates = self.pieces(color, role) & color.backrank();
            let home = self.rules.castler_homes[color as usize];
            let Some(castler) = Some(home).filter(|&home| candidates.contains(home)).or(candidates.first()) else {
                continue;
            };
            let corners = if self.rules.is_chess960() || file.is_some() { Bitboard::FULL } else { Bitboard::CORNERS };
            let rook = match file {
                Some(file) => (rooks & file).first(),
                None if side == 'k' => (rooks & corners).last().filter(|&rook| rook > castler),
                None => (rooks & corners).first().filter(|&rook| rook < castler),
            };
            let Some(rook) = rook.filter(|&rook| rook != castler) else { continue };
            if !self.rules.is_chess960() && (castler != home || !Bitboard::CORNERS.contains(rook)) {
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
        }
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
                    self.mid_turn = matches!(value, "0" | "1").then_some(value == "1").ok_or_else(bad)?;
                }
                "hurt" => {
                    require(params.capture == Capture::HurtsFirst, &token, "piece-hp")?;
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
        let born_royal = params.royal_roles.iter().fold(Bitboard::EMPTY, |all, role| all | self.role(role));
        let unexplained = |&color: &Color| {
            !self.transfer_spent[color as usize] && self.royals(color) != born_royal & self.side(color)
        };
        if Color::ALL.iter().any(unexplained) {
            return Err(FenError::Impossible("royals= changes the royals of a side that has not spent its transfer"));
        }
        Ok(())
    }

    fn refuse_the_impossible(&self) -> Result<(), FenError> {
        let params = &self.rules.params;
        for color in [Color::White, Color::Black] {
            let may_stand = self.rules.first_rank_pawns[color as usize].then(|| color.backrank());
            let barred = Bitboard::BACKRANKS & !may_stand.map_or(Bitboard::EMPTY, Bitboard::from);
            if let Some(square) = (self.pieces(color, Role::Pawn) & barred).first() {
                return Err(FenError::PawnOnBackRank(square));
            }
            let lacks_royal = |color: Color| params.needs_royal[color as usize] && self.royals(color).is_empty();
            let just_moved = color == self.last_mover();
            let just_blown_up = params.capture == Capture::Explodes && !just_moved && !lacks_royal(!color);
            if lacks_royal(color) && params.check != Check::Off && !just_blown_up {
                let royal = params.royal_roles.iter().next_back().map_or("royal", role_name);
                return Err(FenError::NoRoyal { color, royal });
            }
        }
        let in_check = |color: Color| self.checkers_of::<General>(color).any();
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
        let named = field.as_bytes().chunks(2).map(|name| Square::from_ascii(name).ok()).collect::<Option<Bitboard>>();
        let named = named.filter(|_| field.len() <= 4).ok_or_else(|| FenError::field("en passant field", field))?;
        let (params, them) = (&self.rules.params, !self.turn);
        let skippable = params.en_passant_on[self.turn as usize] & !self.occupied();
        let Some(skipped) = (named & skippable).first() else { return Ok(()) };
        let directions: &[i32] = if params.pawns[them as usize] == PawnStyle::Orthodox { &[0] } else { &[-1, 1] };
        let mut fitting = directions.iter().filter_map(|&files| {
            let origin = params.sideways(forward(!them, skipped.into()), -files);
            let pawn =
                (params.sideways(forward(them, skipped.into()), files) & self.pieces(them, Role::Pawn)).first()?;
            let stepped = (origin & params.double_step_from[them as usize] & !self.occupied()).any();
            (stepped && (named.contains(pawn) || !named.more_than_one())).then_some(EnPassant { skipped, pawn })
        });
        let (first, second) = (fitting.next(), fitting.next());
        for candidate in [second, first] {
            self.en_passant = self.en_passant.or(candidate);
            self.confirm_en_passant::<General>();
        }
        if self.en_passant.is_some() && second.is_some() {
            return Err(FenError::Impossible("two pawns fit the en passant square; add the pawn's square, as in d3e4"));
        }
        Ok(())
    }
}
