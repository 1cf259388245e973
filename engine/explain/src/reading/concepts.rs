//! The vocabulary of labels: what a pattern can be said to be about. Its numbering is part of the net file's format.

use flenn::layers::{Attackers, Input, Mark, Standing, VariantFact, motif_code, officer, pawn, seen_role};
use flenn_rules::{Color, General, Position, Role, Square, role_name};
use flenn_tactics::Motif;

/// What related aspects have in common. With a role it makes a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Number,
    Placement,
    Threats,
    Protection,
    Mobility,
    Siege,
    Pressure,
    Posts,
    Passers,
    Structure,
}

impl Topic {
    fn words(self, role: &str) -> String {
        match self {
            Self::Number => format!("number of {role}s"),
            Self::Placement => format!("{role} placement"),
            Self::Threats => format!("threats to {role}s"),
            Self::Protection => format!("protection of {role}s"),
            Self::Mobility => format!("{role} mobility"),
            Self::Siege => format!("{role} attack on the royal"),
            Self::Pressure => format!("{role} pressure on pieces"),
            Self::Posts => format!("open files and posts for {role}s"),
            Self::Passers => "passed pawns".to_owned(),
            Self::Structure => "pawn structure".to_owned(),
        }
    }
}

/// Something that can be true of a piece.
pub(crate) struct Aspect {
    pub topic: Topic,
    words: &'static str,
    /// It is given a row's meaning, with a square as the piece's own side sees it.
    holds: fn(Input) -> bool,
}

macro_rules! aspects {
    ($($topic:ident $words:literal: $input:pat $(if $guard:expr)?,)*) => {
        pub(crate) const ASPECTS: &[Aspect] =
            &[$(Aspect { topic: Topic::$topic, words: $words, holds: |input| matches!(input, $input $(if $guard)?) }),*];
    };
}

fn rank(square: Square) -> u8 {
    square.rank() as u8
}

fn is_central(square: Square) -> bool {
    (2..6).contains(&rank(square)) && (2..6).contains(&(square.file() as u8))
}

fn fears(role: Role, attack: Attackers) -> bool {
    attack.least().is_some_and(|least| least < role && (least, role) != (Role::Knight, Role::Bishop))
}

use Input::{Activity, Contact, Marked, Presence};
use Role::Pawn;

aspects! {
    Number "on the board": Presence(..),
    Placement "at home": Presence(role, square) if rank(square) <= u8::from(role == Pawn),
    Placement "advanced": Presence(_, square) if rank(square) >= 4,
    Placement "deep in the enemy camp": Presence(_, square) if rank(square) >= 6,
    Placement "in the centre": Presence(_, square) if is_central(square),
    Placement "on the edge": Presence(_, square) if matches!(square.file() as u8, 0 | 7),
    Threats "under attack": Contact { attack, .. } if attack.0 != 0,
    Threats "attacked and undefended": Contact { attack, defence, .. } if attack.0 != 0 && defence.0 == 0,
    Threats "attacked by a lesser piece": Contact { role, attack, .. } if fears(role, attack),
    Protection "undefended": Contact { defence, .. } if defence.0 == 0,
    Protection "defended by a pawn": Contact { defence, .. } if defence.least() == Some(Pawn),
    Protection "defended twice": Contact { defence, .. } if defence.is_double(),
    Mobility "with room to move": Activity(role, code) if role != Pawn && code & officer::MOBILITY >= 5,
    Mobility "short of safe squares": Activity(role, code) if role != Pawn && code & officer::MOBILITY <= 2,
    Siege "bearing on the enemy royal": Activity(role, code) if role != Pawn && code >> officer::SIEGE_SHIFT & 3 != 0,
    Siege "with a safe check": Activity(role, code) if role != Pawn && code & officer::SAFE_CHECK != 0,
    Pressure "attacking two pieces": Activity(role, code) if role != Pawn && code & officer::ATTACKS_TWO != 0,
    Posts "on an outpost": Activity(Role::Knight | Role::Bishop, code) if code & officer::POSTED != 0,
    Posts "on an open file": Activity(Role::Rook | Role::Queen | Role::King, code) if code & officer::POSTED != 0,
    Passers "passed": Activity(Pawn, code) if code & pawn::PASSED != 0,
    Passers "passed with a free path": Activity(Pawn, code) if !code & (pawn::PASSED | pawn::OPEN_PATH) == 0,
    Structure "blocked": Activity(Pawn, code) if code & pawn::BLOCKED != 0,
    Structure "in a phalanx": Activity(Pawn, code) if code & pawn::PHALANX != 0,
    Structure "isolated": Activity(Pawn, code) if code & pawn::ISOLATED != 0,
    Threats "pinned": Marked(_, Mark::Pinned),
    Siege "masking a check": Marked(_, Mark::Masking),
    Number "in hand": Input::Standing(Standing::InPocket(_)),
    Threats "hurt": Input::Standing(Standing::Hurt(_)),
    Threats "in reach of a blast": Input::VariantFact(VariantFact::InBlast(_) | VariantFact::FuseInReach),
    Siege "ready to drop with check": Input::VariantFact(VariantFact::DropCheck(_)),
    Protection "with weak squares around it": Input::VariantFact(VariantFact::Hole | VariantFact::HoleForADrop | VariantFact::OpenLines),
    Mobility "with an open way to the goal": Input::VariantFact(VariantFact::Path(_) | VariantFact::Advance),
}

/// The codes below this are for motifs, and a piece has this many for its aspects.
const CODES: usize = 32;

/// What a pattern is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Concept {
    /// It was taught to mean that its viewer has this motif.
    Named(Motif),
    /// It was found to respond to this.
    Learned(Feature),
}

/// An aspect of a kind of piece, or the lack of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Feature {
    pub role: Role,
    pub is_enemy: bool,
    pub aspect: usize,
    pub is_lacking: bool,
}

impl Feature {
    /// Whether the fact of `row` has this aspect, lacking or not.
    pub fn covers(self, row: usize) -> bool {
        let Some(input) = Input::of(row).filter(|_| (row & 1 == 1) == self.is_enemy) else { return false };
        let upright = match input {
            Presence(role, square) if self.is_enemy => Presence(role, square.flip_vertical()),
            other => other,
        };
        input.role() == Some(self.role) && (ASPECTS[self.aspect].holds)(upright)
    }
}

impl Concept {
    pub fn code(self) -> i16 {
        match self {
            Self::Named(motif) => motif_code(motif),
            Self::Learned(Feature { role, is_enemy, aspect, is_lacking }) => {
                let code = (CODES * (2 * role as usize - 1 + usize::from(is_enemy)) + aspect) as i16;
                if is_lacking { -code } else { code }
            }
        }
    }

    /// `None` for zero, and for any other code that means nothing.
    pub fn of(code: i16) -> Option<Self> {
        let size = usize::from(code.unsigned_abs());
        let Some(piece) = (size / CODES).checked_sub(1) else {
            return Motif::ALL.get(size.checked_sub(1)?).copied().map(Self::Named);
        };
        let (role, aspect) = (*Role::ALL.get(piece / 2)?, size % CODES);
        let feature = Feature { role, is_enemy: piece % 2 == 1, aspect, is_lacking: code < 0 };
        (aspect < ASPECTS.len()).then_some(Self::Learned(feature))
    }

    /// The same for both sides, so that their terms offset each other under it.
    pub fn label(self, position: &Position) -> String {
        match self {
            Self::Learned(Feature { role, aspect, .. }) => {
                ASPECTS[aspect].topic.words(role_name(seen_role::<General>(position, role)))
            }
            Self::Named(Motif::PassedPawn) => Topic::Passers.words("pawn"),
            Self::Named(Motif::Hanging) => "hanging piece".to_owned(),
            Self::Named(Motif::Trapped) => "trapped piece".to_owned(),
            Self::Named(motif) => motif.name().replace('_', " "),
        }
    }

    /// For the pattern as `viewer` has it. `is_absent` says that no piece has the feature.
    pub fn words(self, position: &Position, viewer: Color, is_absent: bool) -> String {
        let enemy = !viewer;
        match self {
            Self::Learned(Feature { role, is_enemy, aspect, is_lacking }) => {
                let role = role_name(seen_role::<General>(position, role));
                let (few, plural) = match (is_lacking, is_absent) {
                    (true, true) => ("no ", ""),
                    (true, false) => ("few ", "s"),
                    (false, _) => ("", ""),
                };
                format!("{few}{} {role}{plural} {}", viewer ^ is_enemy, ASPECTS[aspect].words)
            }
            Self::Named(Motif::Hanging) => format!("hanging {enemy} piece"),
            Self::Named(Motif::Trapped) => format!("trapped {enemy} piece"),
            Self::Named(Motif::OverloadedDefender) => format!("overloaded {enemy} defender"),
            Self::Named(Motif::BackRankWeakness) => format!("weak {enemy} back rank"),
            Self::Named(Motif::ExposedKing) => format!("exposed {enemy} king"),
            Self::Named(Motif::PassedPawn) => format!("{viewer} passed pawn"),
            Self::Named(Motif::PawnRace) => format!("pawn race led by {viewer}"),
            Self::Named(motif) => format!("{} by {viewer}", motif.name().replace('_', " ")),
        }
    }
}
