//! Facts in words. Numbers and names are read off the board, so a sentence is exact even where its fact is a grade.

mod variants;

use std::collections::BTreeSet;

use flenn::layers::{Holding, Kind, main_king, seen_role};
use flenn_rules::{Bitboard, Color, PieceType, Position, Role, Square};

use crate::words::{amount, counted, listed, number, side};

/// `White has two rooks against one`.
pub(super) fn material_lead(position: &Position, leader: Color, kind: flenn_rules::Kind) -> String {
    let [more, fewer] = [leader, !leader].map(|color| position.of_kind(color, kind).count());
    format!("{} has {} against {}", side(leader), amount(more, position.name_of(kind)), number(fewer))
}

fn names(squares: Bitboard) -> String {
    listed(squares.into_iter().map(|square| square.to_string()))
}

/// The sentence of a fact that holds, and the squares that it speaks of besides its subject's.
pub(crate) fn sentence(position: &Position, holding: &Holding) -> (String, Bitboard) {
    let words = Words { position, holding, us: side(holding.color), them: side(!holding.color) };
    let Holding { fact, color, squares, .. } = *holding;
    match fact.kind {
        Kind::Shelter => words.shelter(),
        Kind::Holes | Kind::OpenLines | Kind::Advance | Kind::Path => (words.text(), squares | position.royals(color)),
        _ => (words.text(), squares),
    }
}

struct Words<'a> {
    position: &'a Position,
    holding: &'a Holding,
    us: &'static str,
    them: &'static str,
}

impl Words<'_> {
    /// `White's knight on f3`.
    fn piece(&self, square: Square) -> String {
        let named = |name: &str| format!("{}'s {name} on {square}", side(self.position.color_on(square)));
        self.position.name_at(square).map_or_else(|| square.to_string(), named)
    }

    fn pieces(&self, squares: Bitboard) -> String {
        listed(squares.into_iter().map(|square| self.piece(square)))
    }

    /// `a pawn and two rooks`.
    fn kinds(&self, squares: Bitboard) -> String {
        self.tally(|kind| squares.into_iter().filter(|&square| self.position.kind_on(square) == kind).count(), counted)
    }

    /// Each name that `count` finds some pieces of, with their number.
    fn tally(&self, count: impl Fn(flenn_rules::Kind) -> usize, words: fn(usize, &str) -> String) -> String {
        let mut counts: Vec<(&str, usize)> = Vec::new();
        for piece in self.position.rules().pieces() {
            match counts.iter_mut().find(|(name, _)| *name == piece.name) {
                Some((_, total)) => *total += count(piece.kind),
                None => counts.push((&piece.name, count(piece.kind))),
            }
        }
        listed(counts.into_iter().filter(|&(_, count)| count > 0).map(|(name, count)| words(count, name)))
    }

    fn subject(&self) -> String {
        self.holding.subject.map_or_else(|| self.us.to_owned(), |square| self.piece(square))
    }

    /// `White's king`, which in some games is another piece.
    fn king(&self, color: Color) -> String {
        let name = main_king(self.position, color).and_then(|square| self.position.name_at(square));
        format!("{}'s {}", side(color), name.unwrap_or("royal"))
    }

    /// The game's pieces that have the fact's role.
    fn of_role(&self) -> impl Iterator<Item = &'static PieceType> {
        let role = self.holding.fact.role().map(|role| seen_role(self.position, role));
        self.position.rules().pieces().iter().filter(move |piece| Some(piece.kind.role()) == role)
    }

    /// Their names, as `knight` or `horse or elephant`, if `is_meant`.
    fn role(&self, is_meant: impl Fn(flenn_rules::Kind) -> bool) -> String {
        let names: BTreeSet<&str> =
            self.of_role().filter(|piece| is_meant(piece.kind)).map(|piece| &*piece.name).collect();
        if names.is_empty() { "piece of that class".to_owned() } else { Vec::from_iter(names).join(" or ") }
    }

    fn steps(&self, a: Square, b: Square) -> String {
        amount(self.position.rules().params().distance(a, b) as usize, "step")
    }

    fn text(&self) -> String {
        let Self { position, holding: &Holding { fact, color, subject, squares }, us, them } = *self;
        let (it, count, [first, second, ..]) = (self.subject(), squares.count(), fact.values);
        let (own, enemy) = (squares & position.side(color), squares & position.side(!color));
        let enemy_king = self.king(!color);
        let (square, other) = (subject.unwrap_or(Square::A1), squares.first().unwrap_or(Square::A1));
        let is_on_board = |kind| position.of_kind(color, kind).any();
        match fact.kind {
            Kind::Count if count == 0 => format!("{us} has no {}", self.role(|_| true)),
            Kind::Count => {
                format!("{us} has {}", self.tally(|kind| (position.of_kind(color, kind) & squares).count(), amount))
            }
            Kind::BishopPair => format!("{us} has the bishop pair"),
            Kind::OppositeBishops => format!("{us} and {them} have bishops of opposite colours"),
            Kind::KingSquare | Kind::Placement => {
                let role = position.name_at(square).unwrap_or("piece");
                let is_seventh = role == "rook"
                    && second == 6
                    && position.rules().size().ranks().len() == 8
                    && !position.params().is_race();
                format!("{us}'s {role} stands on {square}{}", if is_seventh { ", on the seventh rank" } else { "" })
            }
            Kind::Castling => {
                format!("{us} keeps the right to castle {}", ["short", "long", "on either side"][first])
            }
            Kind::Shelter => self.shelter().0,
            Kind::Approach => format!("{it} is {} from {enemy_king}", self.steps(square, other)),
            Kind::RingAttack => {
                let weak = if fact.values[2] > 0 { ", where the defence is thin" } else { "" };
                format!("{it} attacks {} beside {enemy_king}{weak}", names(squares))
            }
            Kind::SafeCheck if position.royals(!color).any() => {
                format!("{us} eyes a safe {} check from {}", self.role(is_on_board), names(squares))
            }
            Kind::SafeCheck => {
                format!("{us} eyes a safe {} attack on {enemy_king} from {}", self.role(is_on_board), names(squares))
            }
            Kind::Flights => {
                let shut_in = if second == 1 && count > 0 { ", but none off its back rank" } else { "" };
                format!("{it} has {}{shut_in}", amount(count, "free square"))
            }
            Kind::WeakSquares => format!("{them} attacks {} beside {it}, which has no help there", names(squares)),
            Kind::Assault => {
                let defenders = amount(enemy.count(), "minor piece");
                format!("{us} bears on {enemy_king} with {}, against {defenders}", self.kinds(own))
            }
            Kind::NearestPawn => {
                format!("{it} is {} from {}, the nearest", self.steps(square, other), self.piece(other))
            }
            Kind::Pawn => self.pawn(square),
            Kind::Passer => self.passer(square),
            Kind::PasserKings => {
                let distance = |color| {
                    Some(format!("{} from {}", self.steps(main_king(position, color)?, other), self.king(color)))
                };
                let distances =
                    listed([color, !color].into_iter().filter_map(distance)).replace("no step from", "held by");
                format!("{} faces {other}, which is {distances}", self.passed(square))
            }
            Kind::Mobility => self.mobility(square),
            Kind::BishopPawns => {
                let pawns = squares & position.role(Role::Pawn);
                let blocked = (pawns & position.params().forward(!color, position.occupied())).count();
                let blocked =
                    if blocked > 0 { format!(", {} of them blocked", number(blocked)) } else { String::new() };
                let bishop = self.piece((squares & !pawns).first().unwrap_or(other));
                format!("{bishop} has {} on its colour{blocked}", amount(pawns.count(), "friendly pawn"))
            }
            Kind::Space => {
                let proviso = if position.pieces(!color, Role::Pawn).any() { " that no pawn guards" } else { "" };
                format!("{us} reaches {} in {them}'s half{proviso}", amount(count, "square"))
            }
            Kind::Attacked if own.is_empty() => format!("{it} is attacked by {} and undefended", self.kinds(enemy)),
            Kind::Attacked => format!("{it} is attacked by {}, and defended by {}", self.kinds(enemy), self.kinds(own)),
            Kind::Loose => format!("{it} is undefended"),
            Kind::Xray => self.xray(square),
            Kind::Fork => format!("{it} attacks {}", self.pieces(squares)),
            Kind::PawnPush => {
                format!("{us} has a safe pawn step that would attack {}", self.pieces(squares).replace(" and ", " or "))
            }
            _ => self.of_a_variant(),
        }
    }

    fn shelter(&self) -> (String, Bitboard) {
        let Holding { color, squares, fact, subject } = *self.holding;
        let nearest = |owner: Color| {
            let pawns = squares & self.position.pieces(owner, Role::Pawn) & !Bitboard::from_iter(subject);
            color.fold_wb(pawns.first(), pawns.last())
        };
        let (it, file) = (self.subject(), squares.first().unwrap_or(Square::A1).file());
        let shield = match (nearest(color), fact.values[1]) {
            (None, _) => format!("{it} has no pawn to shield it on the {file}-file"),
            (Some(pawn), 0) => format!("{it} is level with the pawn on {pawn}"),
            (Some(pawn), 1 | 2) => format!("{it} is shielded by the pawn on {pawn}"),
            (Some(pawn), _) => format!("{it} is far behind the pawn on {pawn}"),
        };
        let storm = nearest(!color).filter(|_| fact.values[2] < 3);
        let threat = match (storm, nearest(!color)) {
            (Some(pawn), _) => format!(", with {} close by", self.piece(pawn)),
            (_, None) if nearest(color).is_none() => ", and faces none there".to_owned(),
            (_, None) => ", and faces no enemy pawn on that file".to_owned(),
            _ => String::new(),
        };
        (shield + &threat, nearest(color).into_iter().chain(storm).collect())
    }

    fn pawn(&self, square: Square) -> String {
        let [_, _, support, front, doubled] = self.holding.fact.values;
        let support =
            ["isolated", "backward", "", "defended by a pawn", "in a phalanx", "in a phalanx and defended by a pawn"]
                [support];
        let traits = [
            support,
            ["", "doubled"][doubled],
            ["unopposed on its file", "", "face to face with an enemy pawn"][front],
        ];
        match listed(
            traits
                .into_iter()
                .flat_map(|words| words.split(" and "))
                .filter(|words| !words.is_empty())
                .map(str::to_owned),
        ) {
            traits if traits.is_empty() => {
                format!("{}'s {} stands on {square}", self.us, self.position.name_at(square).unwrap_or("pawn"))
            }
            traits => format!("{} is {traits}", self.piece(square)),
        }
    }

    /// Where pawns can change files, no file tells that a pawn is passed.
    fn passed(&self, square: Square) -> String {
        match self.position.rules().params().pawns_keep_to_files() {
            true => format!("{}'s passed pawn on {square}", self.us),
            false => format!("{}, with no enemy pawn ahead on its own or the next files,", self.piece(square)),
        }
    }

    fn passer(&self, square: Square) -> String {
        let Holding { color, squares, fact, .. } = *self.holding;
        let stop = color.fold_wb(squares.first(), squares.last()).unwrap_or(square);
        let path = match fact.values[1] {
            0 | 1 => format!("has {} in front of it", self.piece(stop)),
            2 => format!("faces {stop}, which only {} covers", self.them),
            3 => format!("faces {stop}, which both sides cover"),
            4 => format!("has {stop} free, but not the rest of its file"),
            _ => "has a clear file ahead".to_owned(),
        };
        let support = match (fact.values[2], fact.values[3]) {
            (_, 1) => "is connected and ",
            (1, _) => "is defended and ",
            _ => "",
        };
        format!("{} {support}{path}", self.passed(square))
    }

    fn mobility(&self, square: Square) -> String {
        let Holding { squares, fact, .. } = *self.holding;
        let (it, room, file) = (self.piece(square), amount(squares.count(), "safe square"), square.file());
        match (fact.role() <= Some(Role::Bishop), fact.values[2]) {
            (_, 0) => format!("{it} has {room}"),
            (true, 1) => format!("{it} holds an outpost and has {room}"),
            (true, _) => format!("{it} has {room} and reaches an outpost"),
            (false, 1) => format!("{it} is on the open {file}-file and has {room}"),
            (false, _) => format!("{it} is on the half-open {file}-file and has {room}"),
        }
    }

    fn xray(&self, slider: Square) -> String {
        let mut pair: Vec<Square> = self.holding.squares.into_iter().collect();
        pair.sort_by_key(|&square| slider.distance(square));
        let (it, [screen, target]) = (self.piece(slider), [pair[0], pair[1]].map(|square| self.piece(square)));
        let is_pin = self.holding.fact.values[2] == 1 && self.position.royals(!self.holding.color) == pair[1].into();
        if is_pin {
            format!("{it} pins {screen} to {target}")
        } else {
            format!("{it} aims at {target} through {screen}")
        }
    }
}
