//! The rules once more, as slowly and plainly as they can be written: a board of squares, rays walked step by step,
//! and every move tried on a copy. It shares no logic with the crate, and learns a game from its spec and start.

mod arguments;
mod attacks;
mod ending;
mod moves;
mod state;

use flenn_rules::{Catalog, Color, File, Position, Rank, Role, Rules, Size, Square};

pub use state::State;

pub struct Plain {
    /// The canonical spec: the base, then each preset.
    parts: Vec<String>,
    layout: &'static str,
    start: Position,
}

impl Plain {
    pub fn new(rules: &'static Rules) -> Self {
        let catalog = Catalog::default();
        let named = catalog.variants().iter().find(|variant| variant.name == rules.spec());
        let spec = named.map_or(rules.spec(), |variant| &variant.spec);
        let layout = rules.layout().map_or("drawn", |layout| layout.name);
        Self { parts: spec.split('+').map(str::to_owned).collect(), layout, start: rules.start() }
    }

    /// The side or argument that follows a preset's name, if the preset is in force.
    fn suffix(&self, preset: &str) -> Option<&str> {
        let suffixes = self.parts[1..].iter().filter_map(|part| part.strip_prefix(preset));
        suffixes.into_iter().find(|rest| !rest.starts_with('-'))
    }

    fn has(&self, preset: &str) -> bool {
        self.suffix(preset).is_some()
    }

    fn has_for(&self, preset: &str, color: Color) -> bool {
        self.suffix(preset).is_some_and(|side| side.is_empty() || side[1..] == *color.fold_wb("white", "black"))
    }

    fn moves_twice(&self, color: Color) -> bool {
        let monster = self.suffix("monster-rules").map(|side| Color::from_white(side != "@black"));
        self.has("double-move") || monster == Some(color)
    }

    fn is_royal(&self, role: Role) -> bool {
        let no_royals = ["first-promotion-wins", "capture-all", "suicide-chess", "extinction-chess", "no-royals"];
        match role {
            _ if no_royals.iter().any(|preset| self.has(preset)) => false,
            Role::Knight => self.has("knightmate-rules"),
            Role::King => !self.has("knightmate-rules"),
            Role::Queen => self.has("coregal"),
            _ => false,
        }
    }

    fn one_safe_royal_is_enough(&self) -> bool {
        self.has("knightmate-rules") || self.has("weak-dual-king")
    }

    fn starts_with_royal(&self, color: Color) -> bool {
        Role::ALL.into_iter().any(|role| self.is_royal(role) && self.start.pieces(color, role).any())
    }

    fn is_extinction_target(&self, role: Role) -> bool {
        self.suffix("extinction-chess").is_some_and(|roles| match roles {
            "" => role == Role::Pawn,
            ":all" => true,
            _ => roles.contains(flenn_rules::role_name(role)),
        })
    }

    fn promotions(&self, color: Color) -> Vec<Role> {
        if self.has("promote-to") {
            let is_named = |&role: &Role| self.names_role("promote-to", "queen", color, role) == Some(true);
            return Role::ALL.into_iter().filter(is_named).collect();
        }
        let mut roles = vec![Role::Queen, Role::Rook, Role::Bishop];
        roles.push(if self.has("knightmate-rules") { Role::King } else { Role::Knight });
        if self.has("dual-king") || self.has("suicide-chess") || self.is_extinction_target(Role::King) {
            roles.push(Role::King);
        }
        roles
    }

    fn promotes_on(&self, color: Color, square: Square) -> bool {
        square.rank() == back_rank(!color) || self.names_square("promotion-squares", "6,7", color, square) == Some(true)
    }

    fn forbids_checks(&self) -> bool {
        self.has("racing-kings") || self.has("no-checks")
    }

    fn checks_to_win(&self) -> Option<u8> {
        self.has("three-check").then_some(3).or_else(|| self.argument("checks-to-win", "5")?.parse().ok())
    }

    /// Where the piece that castles stands while it has the right.
    fn castler(&self, state: &State, color: Color) -> Option<Square> {
        if self.layout != "chess960" {
            return Some(Square::from_coords(File::E, back_rank(color)));
        }
        let kings = state.squares(|man| man.color == color && man.role == Role::King);
        let home = self.start.pieces(color, Role::King).first().filter(|home| kings.contains(home));
        home.or(kings.into_iter().find(|king| king.rank() == back_rank(color)))
    }
}

fn back_rank(color: Color) -> Rank {
    Size::CHESS.relative(color, Rank::First)
}

fn mirrored(square: Square) -> Square {
    Square::new(square as u32 ^ 56)
}
