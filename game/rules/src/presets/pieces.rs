use crate::arguments::{normalise_by_letter, read_by_letter};
use crate::fairy::betza::Betza;
use crate::preset::{Argument, Category, Example, Preset};

pub const PRESET: Preset = Preset {
    name: "pieces",
    category: Category::Pieces,
    summary: "Adds pieces, or changes how they move. A new piece can be promoted to, unless promote-to says otherwise.",
    example: Example {
        spec: "capablanca",
        fen: "4k5/10/10/10/10/10/10/2A1K2C2 w - - 0 1",
        line: "Af4 Kd7 Ch7+",
        point: "The archbishop is a bishop and a knight, and the chancellor a rook and a knight.",
    },
    argument: Some(Argument {
        help: "a comma list of LETTER=MOVES, where MOVES is a piece's name, Betza's notation or none, such as a=archbishop,z=mZcK,q=none",
        normalise: |text, _| {
            normalise_by_letter(
                text,
                ',',
                |moves| if moves == "none" { Some(moves.to_owned()) } else { canonical(moves) },
            )
        },
    }),
    is_list: true,
    apply: |params, _| params.is_fairy = true,
    ..Preset::BLANK
};

/// A movement by its name, if it has one.
pub fn canonical(moves: &str) -> Option<String> {
    let betza = Betza::read(moves).filter(|_| !moves.is_empty())?;
    Some(betza.name().map_or(betza.text, str::to_owned))
}

/// By letter; `None` for a piece that is taken out of the game.
pub type Pieces = std::collections::BTreeMap<char, Option<Betza>>;

pub fn read(argument: &str) -> Pieces {
    read_by_letter(argument, ',').into_iter().flatten().map(|(letter, moves)| (letter, Betza::read(moves))).collect()
}

/// A royal knight is `K`, and then a king is `M`.
pub fn of_chess(has_royal_knight: bool) -> Pieces {
    read(if has_royal_knight { "p=pawn,k=N,b=B,r=R,q=Q,m=K" } else { "p=pawn,n=N,b=B,r=R,q=Q,k=K" })
}
