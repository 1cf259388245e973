//! The drawings of the pieces.

macro_rules! pieces {
    ($($name:literal)*) => { [$((concat!($name, ".svg"), include_str!(concat!("../pieces/", $name, ".svg")))),*] };
}

/// Each file's name and SVG: White's pieces by role and then the man of Knightmate, and the same for Black.
pub const PIECES: [(&str, &str); 14] = pieces!("wP" "wN" "wB" "wR" "wQ" "wK" "wM" "bP" "bN" "bB" "bR" "bQ" "bK" "bM");
