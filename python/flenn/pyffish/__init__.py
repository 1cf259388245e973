"""flenn's rules behind the functions of pyffish, Fairy-Stockfish's Python package.

A program switches with `import flenn.pyffish as sf`. A position is a variant's name, a FEN or "startpos", and a list
of moves from there. Results are for the side to move. Bad input raises a `flenn.Error`, which is a `ValueError`.
"""

from pathlib import Path

from flenn import Error, FenError, FileError, __version__
from flenn._native import Board
from flenn.pyffish import _fen, _material, _notation, _variants
from flenn.pyffish._squares import FILES

VALUE_MATE = 32000
VALUE_DRAW = 0

NOTATION_DEFAULT = _notation.DEFAULT
NOTATION_SAN = _notation.SAN
NOTATION_LAN = _notation.LAN
NOTATION_SHOGI_HOSKING = _notation.SHOGI_HOSKING
NOTATION_SHOGI_HODGES = _notation.SHOGI_HODGES
NOTATION_SHOGI_HODGES_NUMBER = _notation.SHOGI_HODGES_NUMBER
NOTATION_JANGGI = _notation.JANGGI
NOTATION_XIANGQI_WXF = _notation.XIANGQI_WXF

FEN_OK = 1
FEN_EMPTY = 0
FEN_INVALID_CHAR = -10
FEN_INVALID_PROMOTED_PIECE = -12
# Fairy-Stockfish's number for each fault, by the words of flenn's message.
_FEN_FAULTS = {
    "is empty": FEN_EMPTY,
    "move number": -1,
    "half-move count": -2,
    "has no ": -3,
    "en passant": -4,
    "castling": -5,
    "needs chess960": -5,
    "side to move": -6,
    "pocket": -7,
    "ranks": -8,
    "squares": -8,
    "is in check": -9,
    "extra field": -11,
    "'+' in the FEN": FEN_INVALID_PROMOTED_PIECE,
    "check count": -13,
}

error = Error


def _board(variant: str, fen: str, moves: list[str], chess960: bool) -> Board:
    return _fen.read(_variants.find(variant, chess960), fen).after(moves)


def version() -> tuple[int, int, int]:
    """flenn's version."""
    major, minor, patch = __version__.partition("-")[0].split(".")
    return int(major), int(minor), int(patch)


def info() -> str:
    """flenn's name and version."""
    return f"flenn {__version__}"


def variants() -> list[str]:
    """The names of the games that can be played."""
    return _variants.names()


def set_option(name: str, value: object) -> None:
    """Loads the variants.ini at a `VariantPath`. No other option concerns the rules."""
    if name.lower() != "variantpath":
        raise Error(f"there is no option '{name}': flenn.pyffish has only VariantPath")
    try:
        text = Path(str(value)).read_text(encoding="utf-8-sig", errors="replace")
    except OSError as cause:
        raise FileError(f"cannot read {value}: {cause.strerror}") from cause
    _variants.load(text, str(value))


def load_variant_config(config: str) -> None:
    """Adds the games of the text of a variants.ini. One that flenn cannot play raises an error when it is used."""
    _variants.load(config, "the configuration")


def start_fen(variant: str) -> str:
    """The FEN that a game starts from."""
    return _variants.find(variant).start.fen()


def two_boards(variant: str) -> bool:
    """Whether captured pieces go to a partner on another board."""
    return _variants.find(variant).two_boards


def captures_to_hand(variant: str) -> bool:
    """Whether captured pieces go to the captor's pocket."""
    return _variants.find(variant).captures_to_hand


def legal_moves(variant: str, fen: str, moves: list[str], chess960: bool = False) -> list[str]:
    """In coordinates, and in no particular order. A draw that could be claimed does not end them."""
    return _board(variant, fen, moves, chess960).legal_moves()


def get_fen(
    variant: str,
    fen: str,
    moves: list[str],
    chess960: bool = False,
    sfen: bool = False,
    show_promoted: bool = False,
    count_started: int = 0,
) -> str:
    """The position after the moves. `count_started` is the half-move at which a makruk player began to count."""
    game = _variants.find(variant, chess960)
    start, promoted = _fen.read(game, fen), None
    if (show_promoted or game.two_boards) and not game.marks_promotions:
        promoted = _fen.follow_promotions(start, _fen.marked_squares(game, fen), moves)
    return _fen.write(game, start.after(moves), moves, sfen=sfen, promoted=promoted, count_started=count_started)


def get_san(variant: str, fen: str, move: str, chess960: bool = False, notation: int = NOTATION_DEFAULT) -> str:
    """A legal move in SAN, or in another notation."""
    return get_san_moves(variant, fen, [move], chess960, notation)[0]


def get_san_moves(
    variant: str, fen: str, moves: list[str], chess960: bool = False, notation: int = NOTATION_DEFAULT
) -> list[str]:
    """The same for a line of moves."""
    game = _variants.find(variant, chess960)
    board, written = _fen.read(game, fen), []
    for move in moves:
        written.append(_notation.write(game, board, move, notation))
        board = board.after([move])
    return written


def gives_check(variant: str, fen: str, moves: list[str], chess960: bool = False) -> bool:
    """Whether the side to move is in check."""
    return _board(variant, fen, moves, chess960).in_check()


def is_capture(variant: str, fen: str, moves: list[str], move: str, chess960: bool = False) -> bool:
    """Whether `move`, played after `moves`, captures."""
    return _board(variant, fen, moves, chess960).parts(move).victim is not None


def piece_to_partner(variant: str, fen: str, moves: list[str], chess960: bool = False) -> str:
    """The letter of the piece that the last move captured, as it was before any promotion; or else ""."""
    game, before = _variants.find(variant, chess960), _board(variant, fen, moves[:-1], chess960)
    victim = before.parts(moves[-1]).victim if moves else None
    if victim is None:
        return ""
    symbol = before.pieces()[victim]
    if victim in _fen.follow_promotions(_fen.read(game, fen), _fen.marked_squares(game, fen), moves[:-1]):
        return "P" if symbol.isupper() else "p"
    return symbol.removeprefix("+")


def game_result(variant: str, fen: str, moves: list[str], chess960: bool = False) -> int:
    """For a position without legal moves: VALUE_MATE, VALUE_DRAW or -VALUE_MATE."""
    return VALUE_MATE * _board(variant, fen, moves, chess960).result_without_moves()


def is_immediate_game_end(variant: str, fen: str, moves: list[str], chess960: bool = False) -> tuple[bool, int]:
    """Whether a variant's own rule has ended the game, and its result. Mate and stalemate do not count."""
    verdict = _board(variant, fen, moves, chess960).verdict()
    return verdict is not None, VALUE_MATE * (verdict or 0)


def is_optional_game_end(
    variant: str, fen: str, moves: list[str], chess960: bool = False, count_started: int = 0
) -> tuple[bool, int]:
    """Whether a player could end the game by repetition or by a count of moves, and with what result."""
    board = _board(variant, fen, moves, chess960)
    claim, counting = board.claim(), _fen.count(board, count_started)
    if counting and counting[1] > counting[0] and board.legal_moves():
        return True, VALUE_DRAW
    rule, result = claim or (None, 0)
    # Counting is settled above, and for Fairy-Stockfish a drop is progress.
    if rule == "repetition" or (rule == "moves" and _fen.since_last_drop(moves) >= 100):
        return True, VALUE_MATE * result
    return False, VALUE_DRAW


def has_insufficient_material(variant: str, fen: str, moves: list[str], chess960: bool = False) -> tuple[bool, bool]:
    """Whether White, and whether Black, can no longer win."""
    game, board = _variants.find(variant, chess960), _board(variant, fen, moves, chess960)
    white, black = (_material.is_insufficient(game, board, for_white=side) for side in (True, False))
    return white, black


def validate_fen(fen: str, variant: str, chess960: bool = False) -> int:
    """FEN_OK, or a lower number for the kind of fault. `flenn.Game(variant, fen)` says the fault in words."""
    game = _variants.find(variant, chess960)
    try:
        _fen.read(game, fen)
    except FenError as fault:
        return next((code for words, code in _FEN_FAULTS.items() if words in str(fault)), FEN_INVALID_CHAR)
    return FEN_OK


def get_fog_fen(fen: str, variant: str, chess960: bool = False) -> str:
    """The position with a `*` on each square that the side to move neither holds nor can move to."""
    game = _variants.find(variant, chess960)
    board = _fen.read(game, fen)
    pieces = board.pieces()
    seen = {square for square, symbol in pieces.items() if symbol.isupper() == board.white_to_move()}
    seen |= {board.parts(move).target for move in board.legal_moves()}
    squares = (f"{file}{rank}" for file in FILES[: game.files] for rank in range(1, game.ranks + 1))
    cells = {square: pieces.get(square, "") if square in seen else "*" for square in squares}
    return f"{_fen.placement(game, cells)} {get_fen(variant, fen, [], chess960).partition(' ')[2]}"
