use crate::arguments::read_piece;
use crate::fairy::extras::{Castling, Flag};
use crate::params::RuleParams;
use crate::piece::KindSet;
use crate::preset::{Argument, Category, Example, Preset};
use crate::{File, Rank, Size};

pub const PRESET: Preset = Preset {
    name: "castling",
    category: Category::Movement,
    summary: "Changes where and with which pieces a side castles.",
    example: Example {
        spec: "janus",
        fen: "4k5/10/10/10/10/10/10/R3K4R w KQ - 0 1",
        line: "O-O-O",
        point: "The king goes to b1.",
    },
    argument: Some(Argument {
        help: "a comma list of long=FILE and short=FILE (where the king lands), rank=N, king=LETTER, rook=LETTER (which may be repeated) and free (from any squares, as in Chess960)",
        normalise: |text, size| read(text, size).map(|_| text.replace(' ', "")),
    }),
    excludes: &["no-castling"],
    apply: |params, choice| {
        params.extras.castling = read(&choice.argument, params.size).unwrap_or(params.extras.castling);
        params.is_fairy = true;
        if choice.argument.split(',').any(|item| item == FREE) {
            params.extras.set(Flag::FreeCastling);
        }
    },
    ..Preset::BLANK
};

const FREE: &str = "free";

fn read(text: &str, size: Size) -> Option<Castling> {
    let (mut castling, mut rooks) = (RuleParams::on_board(size).extras.castling, KindSet::NONE);
    let file = |name: &str| File::from_char(name.parse().ok()?).filter(|file| size.files().contains(file));
    for item in text.split_terminator(',').filter(|item| item.trim() != FREE) {
        match item.trim().split_once('=')? {
            ("long", name) => castling.files[0] = file(name)?,
            ("short", name) => castling.files[1] = file(name)?,
            ("rank", name) => castling.rank = Rank::from_name(name).filter(|rank| size.ranks().contains(rank))?,
            ("king", name) => castling.castlers = KindSet::NONE.with(read_piece(name)?),
            ("rook", name) => rooks = rooks.with(read_piece(name)?),
            _ => return None,
        }
    }
    Some(Castling { rooks: if rooks.is_empty() { castling.rooks } else { rooks }, ..castling })
}
