//! What the arguments of presets say.

use flenn_rules::{Color, Role, Square, role_name};

use super::{Plain, mirrored};

impl Plain {
    /// The argument of a preset that is in force.
    pub(super) fn argument<'a>(&'a self, preset: &str, default: &'a str) -> Option<&'a str> {
        Some(self.suffix(preset)?.strip_prefix(':').unwrap_or(default))
    }

    /// Whether a preset that is in force names `square` for `color`.
    pub(super) fn names_square(&self, preset: &str, default: &str, color: Color, square: Square) -> Option<bool> {
        let argument = self.argument(preset, default)?;
        let (list, square) = match argument.split_once('/') {
            Some((white, black)) => (color.fold_wb(white, black), square),
            None => (argument, color.fold_wb(square, mirrored(square))),
        };
        Some(list.split(',').any(|item| item == "all" || square.to_string().contains(item)))
    }

    /// Whether a preset that is in force names `role` for `color`.
    pub(super) fn names_role(&self, preset: &str, default: &str, color: Color, role: Role) -> Option<bool> {
        let argument = self.argument(preset, default)?;
        let list = argument.split_once('/').map_or(argument, |(white, black)| color.fold_wb(white, black));
        Some(list.split([',', '=']).any(|item| item == "all" || item == role_name(role)))
    }
}
