//! The sentences of the topics that only variants have.

use flenn::layers::{Holding, Kind, main_king, seen_role};
use flenn_rules::{Bitboard, Color, File, Role, Square};

use super::{Words, names};
use crate::words::{amount, counted, listed, number};

/// `e4 or e5`.
fn one_of(squares: Bitboard) -> String {
    names(squares).replace(" and ", " or ")
}

impl Words<'_> {
    /// The verb that suits the number of the fact's squares.
    fn verb(&self, one: &'static str, several: &'static str) -> &'static str {
        if self.holding.squares.more_than_one() { several } else { one }
    }

    /// The fact's value at `at`, whose last grade stands for any more too.
    fn at_least(&self, at: usize, noun: &str) -> String {
        let fact = self.holding.fact;
        let is_last = fact.values[at] + 1 == fact.kind.sizes()[at];
        format!("{}{}", if is_last { "at least " } else { "" }, amount(fact.values[at], noun))
    }

    fn attackers(&self, square: Square, by: Color) -> usize {
        self.position.attackers(square, by, self.position.occupied()).count()
    }

    pub(super) fn of_a_variant(&self) -> String {
        let Self { position, holding: &Holding { fact, color, subject, squares }, us, them } = *self;
        let (it, count, [first, second, ..]) = (self.subject(), squares.count(), fact.values);
        let (own, enemy) = (squares & position.side(color), squares & position.side(!color));
        let (king, enemy_king) = (self.king(color), self.king(!color));
        let (square, other) = (subject.unwrap_or(Square::A1), squares.first().unwrap_or(Square::A1));
        let (is, stands, reaches) =
            (self.verb("is", "are"), self.verb("stands", "stand"), self.verb("reaches", "reach"));
        match fact.kind {
            Kind::InHand => {
                let is_of_role = |kind| self.of_role().any(|piece| piece.kind == kind);
                format!(
                    "{us} has {} in hand",
                    self.tally(|kind| usize::from(position.held(color, kind)) * usize::from(is_of_role(kind)), amount)
                )
            }
            Kind::DropCheck => {
                format!(
                    "{us} eyes a safe check by a {} from its hand, at {}",
                    self.role(|kind| position.held(color, kind) > 0),
                    names(squares)
                )
            }
            Kind::Holes => format!("{king} has no help on {}, and {them} has a piece in hand", names(squares)),
            Kind::CloseCheck => {
                let (role, cover) = (self.role(|_| true), fact.values[2]);
                let cover = [", covering every flight square", ", covering all flight squares but one", ""][cover];
                match second {
                    0 => format!("{us} eyes a safe check by a {role} dropped on {other}{cover}"),
                    1 => format!("{us} attacks a {role}, and one dropped on {other} would check safely{cover}"),
                    _ => format!("{us} has no {role} in hand for the safe check on {other}{cover}"),
                }
            }
            Kind::DropThreat => {
                let (role, posts) = (self.role(|_| true), one_of(squares));
                format!(
                    "{us} eyes a safe {role} drop on {posts}, {}",
                    ["attacking a greater piece", "with a fork"][second]
                )
            }
            Kind::FairyInHand => {
                let meant = |kind| {
                    let held = usize::from(position.held(color, kind));
                    (fact.kind.with([position.model_of(kind)?, held.checked_sub(1)?]) == fact).then_some(held)
                };
                format!("{us} holds {} to drop", self.tally(|kind| meant(kind).unwrap_or(0), amount))
            }
            Kind::FairyReach => format!("{it} could capture on {}", amount(count, "square")),
            Kind::FairyPost => self.post(square, other),
            Kind::Neighbour => self.neighbour(other),
            Kind::Outskirts => {
                let (friends, foes) = (amount(own.count(), "friendly piece"), amount(enemy.count(), "enemy piece"));
                let entries = amount(count - own.count() - enemy.count(), "empty square");
                format!("Two steps from {it} are {friends}, {foes}, and {entries} that only {them} attacks")
            }
            Kind::ChecksToGo => {
                format!("{us} needs {} to win", amount(position.checks_to_go(color).unwrap_or(0).into(), "more check"))
            }
            Kind::CheckReady => format!("{} {reaches} a square from which to check", self.pieces(squares)),
            Kind::OpenLines => format!("{king} is open to attack from {}", amount(count, "unguarded square")),
            Kind::GoalDistance | Kind::FinishDistance => {
                let goal = position.rules().params().royal_goal(color).into_iter();
                let nearest = goal.min_by_key(|&to| position.rules().params().distance(other, to)).unwrap_or(other);
                format!("{} is {} from the goal", self.piece(other), self.steps(other, nearest))
                    .replace("no step from", "on")
            }
            Kind::Path => format!("{us} has a free path to the goal, of {}", amount(first + 1, "step")),
            Kind::Advance => format!("{us} has {} nearer to the goal", amount(count, "free square")),
            Kind::LastMove => format!("{us} gets a last move if {them} finishes first"),
            Kind::InBlast => format!("{} {stands} beside a piece that {them} attacks", self.pieces(squares)),
            Kind::Fuses => format!("{king} has {} beside it", amount(count, "friendly piece")),
            Kind::FuseHunters => {
                format!("{} {reaches} a square from which to attack a neighbour of {enemy_king}", self.pieces(squares))
            }
            Kind::KingsTouch => format!("{king} touches {enemy_king}"),
            Kind::Fuse => {
                let lines = [Role::Bishop, Role::Rook]
                    .map(|role| position.params().attacks(!color, role, square, position.occupied()));
                let open = ((lines[0] | lines[1]) & !position.occupied()).count();
                format!("{it} stands beside {king}, and its lines are open to {}", amount(open, "empty square"))
            }
            Kind::Primer => {
                let prize = if second == 0 { enemy_king } else { format!("{them}'s queen") };
                let guard = if fact.values[2] == 0 { format!(", which {them} guards") } else { String::new() };
                let (role, posts) = (self.role(|_| true), one_of(squares));
                format!("A {role} of {us}'s would threaten to blow up {prize} from {posts}{guard}")
            }
            Kind::Bomb => self.bomb(other),
            Kind::Duel => self.duel(),
            Kind::LeadingPawn => {
                let (state, way) = (["unhurt", "hurt"][first], ["can step on", "is blocked"][fact.values[2]]);
                format!("{it} leads its {state} pawns, and {way}")
            }
            Kind::Vital => {
                let freedom = ["no", "one", "two", "three or four", "five to seven", "at least eight"][second];
                let free = format!("{freedom} unattacked {}", if second == 1 { "square" } else { "squares" });
                let chase = squares.any().then(|| format!("; {them} could attack it from {}", one_of(squares)));
                let status = if position.royals(color).contains(square) { "is royal" } else { "cannot be spared" };
                format!("{it} {status}, and reaches {free}{}", chase.unwrap_or_default())
            }
            Kind::VitalFork => {
                let (role, posts) = (self.role(|_| true), one_of(squares));
                let guard = if second == 0 { format!(", which {us} guards") } else { String::new() };
                let prey = if position.last_of_kind(color).any() { "vital pieces" } else { "royals" };
                format!("From {posts}{guard}, a {role} of {them}'s would attack two of {us}'s {prey}")
            }
            Kind::Hurt => format!("{} {is} hurt", self.pieces(squares)),
            Kind::Crowned if own.is_subset(position.royals(color)) => format!("{} {is} royal", self.pieces(squares)),
            Kind::Crowned => format!("{} cannot be spared", self.pieces(squares)),
            Kind::Reign => {
                let choice = if position.has_transfer(color) {
                    format!("; {us} may still pass royalty on")
                } else {
                    String::new()
                };
                format!("{it} is royal, and reaches {}{choice}", amount(count, "unattacked square"))
            }
            Kind::Throne => format!("{us}'s royal is the {} on {square}", position.name_at(square).unwrap_or("piece")),
            Kind::Offers => format!("{} {reaches} an empty square that {them} attacks", self.pieces(squares)),
            Kind::TwoMoves if position.rules().is_fairy() => format!("{us} may make several moves in a turn"),
            Kind::TwoMoves if first == 1 => format!("{us} has made the first of its two moves"),
            Kind::TwoMoves => format!("{us} makes two moves in a turn"),
            Kind::CheckBy => self.counted_check(),
            Kind::Exposure => {
                let way = ["by a leap", "along a diagonal", "along a rank or file"][first];
                format!("{it} is open {way} to {}, and {them} has a piece that moves so", amount(count, "empty square"))
            }
            Kind::Escort => self.escort(square),
            Kind::Headway => {
                let blocked = if second > 0 { ", and more if its own pieces make way" } else { "" };
                format!("{it} can climb {} over free, unattacked squares{blocked}", self.at_least(0, "rank"))
            }
            Kind::Lure => self.lure(format!("{it} has {}", self.at_least(1, "waiting move")), "it", 2),
            Kind::PawnLure => self.lure(format!("{us} has {}", self.at_least(0, "waiting pawn move")), "a pawn", 1),
            Kind::LastPiece => {
                let shade = ["the other", "the same"][fact.values[2]];
                format!(
                    "{it}, its last, is {} from {}, on {shade} colour",
                    self.steps(square, other),
                    self.piece(other)
                )
            }
            Kind::HordeSize => format!("{us}'s horde has {}", amount(count, "pawn")),
            Kind::PawnMoves => {
                let free = squares.into_iter().filter(|&to| self.attackers(to, !color) == 0).count();
                let (free, backed) = (amount(free, "safe pawn step"), number(count - free));
                format!("{us} has {free}, and {backed} to a square that both sides attack")
            }
            Kind::Column => {
                let head = color.fold_wb(squares.last(), squares.first()).filter(|_| count > 1);
                let head = head.map_or_else(String::new, |head| format!(", led by the one on {head}"));
                format!("{us} has {} on the {}-file{head}", amount(count, "pawn"), File::new(first as u32))
            }
            Kind::Spearhead => {
                let [friends, foes] = [color, !color].map(|by| self.attackers(other, by));
                let stop = if position.occupied().contains(other) { self.piece(other) } else { other.to_string() };
                let (friends, foes) = (amount(friends, "attacker"), number(foes));
                format!("{it} leads its file and faces {stop}, where {us} has {friends} against {foes}")
            }
            Kind::Raider => self.raider(square),
            Kind::Prey => format!("{} {is} attacked, and {}", self.pieces(squares), self.moves_left(second)),
            Kind::Hunted => {
                let hunter = position.pieces(!color, seen_role(position, Role::ALL[second])).first();
                let hunter = counted(1, hunter.and_then(|at| position.name_at(at)).unwrap_or("piece"));
                let (loose, turn) = (["", "undefended and "][fact.values[3]], self.moves_left(fact.values[2]));
                format!("{} {is} {loose}two moves away from {hunter}, and {turn}", self.pieces(squares))
            }
            kind => unreachable!("{kind:?} is a fact of chess"),
        }
    }

    fn neighbour(&self, square: Square) -> String {
        let [_, _, attackers, defender, _] = self.holding.fact.values;
        let it =
            if self.position.occupied().contains(square) { self.piece(square) } else { format!("the empty {square}") };
        let attack =
            ["is not attacked", "is attacked by a pawn", "is attacked by a piece", "is attacked more than once"];
        let guard = ["has no other guard", "is guarded by a pawn", "is guarded by another piece"];
        format!("Beside {}, {it} {} and {}", self.king(self.holding.color), attack[attackers], guard[defender])
    }

    fn post(&self, square: Square, king: Square) -> String {
        let (it, owner) = (self.subject(), self.position.color_on(king));
        let in_front = (square.rank() as i32 - king.rank() as i32) * owner.fold_wb(1, -1);
        let ranks = match (in_front, amount(in_front.unsigned_abs() as usize, "rank")) {
            (0, _) => "level with".to_owned(),
            (1.., ranks) => format!("{ranks} in front of"),
            (_, ranks) => format!("{ranks} behind"),
        };
        let files = match self.position.params().file_distance(square, king) {
            0 => "on the same file".to_owned(),
            files => format!("{} aside", amount(files as usize, "file")),
        };
        format!("{it} is {ranks} {}, {files}", self.king(owner))
    }

    fn bomb(&self, target: Square) -> String {
        let Self { position, holding: &Holding { color, .. }, us, .. } = *self;
        let neighbours = position.params().neighbours(target) & position.side(!color) & !position.role(Role::Pawn);
        let blown = neighbours.any().then(|| format!(", which would blow up {} too", self.kinds(neighbours)));
        format!("A {} of {us}'s attacks {}{}", self.role(|_| true), self.piece(target), blown.unwrap_or_default())
    }

    fn duel(&self) -> String {
        let [_, is_hurt, attackers, is_defended, prey] = self.holding.fact.values;
        let by = ["", "by a hurt piece", "by an unhurt piece", "more than once"][attackers];
        let victims = self.holding.squares & if prey == 2 { self.position.hurt() } else { Bitboard::FULL };
        let prey_names = victims.into_iter().filter_map(|at| Some(format!("{} on {at}", self.position.name_at(at)?)));
        let prey_names = listed(prey_names);
        let clauses = [
            Some(["is unhurt", "is hurt"][is_hurt].to_owned()),
            (attackers > 0).then(|| format!("is attacked {by}")),
            (attackers > 0).then(|| ["has no defender", "is defended"][is_defended].to_owned()),
            (prey > 0).then(|| format!("attacks the {} {prey_names}", ["unhurt", "hurt"][prey - 1])),
        ];
        format!("{} {}", self.subject(), listed(clauses.into_iter().flatten()))
    }

    fn counted_check(&self) -> String {
        let Self { position, holding: &Holding { fact, color, squares, .. }, us, them } = *self;
        let (role, posts) = (self.role(|kind| position.of_kind(color, kind).any()), one_of(squares));
        let check = match fact.values[2] {
            0 => format!("prepares a {role} check by way of {posts}"),
            1 => format!("eyes a {role} check from {posts}, which {them} guards"),
            2 => format!("eyes a {role} check by a capture on {posts}, which {them} guards"),
            _ => format!("eyes a safe {role} check from {posts}"),
        };
        format!("{us}, with {} to go, {check}", amount(position.checks_to_go(color).unwrap_or(0).into(), "check"))
    }

    fn escort(&self, square: Square) -> String {
        let Holding { color, squares, .. } = *self.holding;
        let against = |color: Color| {
            let rank = main_king(self.position, color)?.rank();
            let ranks = amount(square.rank().distance(rank) as usize, "rank");
            Some(match square.rank().cmp(&rank) {
                std::cmp::Ordering::Less => format!("{ranks} behind {}", self.king(color)),
                std::cmp::Ordering::Equal => format!("level with {}", self.king(color)),
                std::cmp::Ordering::Greater => format!("{ranks} ahead of {}", self.king(color)),
            })
        };
        let barred = if squares.any() { format!(", whose way it bars on {}", names(squares)) } else { String::new() };
        format!("{} is {}{barred}", self.piece(square), listed([color, !color].into_iter().filter_map(against)))
    }

    /// Adds the offers, which the value at `offers` counts, and the baits.
    fn lure(&self, waits: String, it: &str, offers: usize) -> String {
        let Holding { fact, squares, .. } = *self.holding;
        let offer = (fact.values[offers] > 0).then(|| format!("{it} can be offered"));
        let bait = squares.any().then(|| format!("{} could bait {it} by a move to {}", self.them, one_of(squares)));
        Vec::from_iter([Some(waits), offer, bait].into_iter().flatten()).join("; ")
    }

    fn raider(&self, square: Square) -> String {
        let Self { position, holding: &Holding { color, squares, .. }, .. } = *self;
        let (params, pawns) = (position.params(), position.pieces(!color, Role::Pawn));
        let passed = params.ahead_of(!color, params.board() & square.rank()) & pawns;
        let (prey, entries) = (squares & pawns, squares & !pawns);
        let deeds = [
            Some(format!("is behind {} of the horde", amount(passed.count(), "pawn"))),
            prey.any().then(|| format!("attacks {}", amount(prey.count(), "undefended pawn"))),
            entries.any().then(|| format!("reaches {} in its half", amount(entries.count(), "safe square"))),
        ];
        format!("{} {}", self.piece(square), listed(deeds.into_iter().flatten()))
    }

    fn moves_left(&self, moves: usize) -> String {
        format!("{} {}", self.them, ["makes two moves in a turn", "has one move left", "has two moves to make"][moves])
    }
}
