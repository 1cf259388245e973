"""FENs as Fairy-Stockfish writes them."""

import math
import re
from collections.abc import Callable
from itertools import groupby

from flenn._native import Board
from flenn.pyffish._squares import FILES, rank_of
from flenn.pyffish._variants import Variant

# A pocket lists its pieces in this order, after any that are not named here.
_POCKET_ORDER = (
    "centaur,commoner,wazir,elephant,horse,soldier,cannon,dragon horse,gold,shogi knight,lance,shogi pawn,amazon,"
    "chancellor,archbishop,dragon,silver,alfil,fers,queen,rook,bishop,knight,pawn"
)
_POCKET_PLACES = {name: place for place, name in enumerate(_POCKET_ORDER.split(","))}


def read(variant: Variant, fen: str) -> Board:
    if fen == "startpos":
        return variant.start
    fen = fen if variant.marks_promotions else fen.replace("~", "")
    # Some games are written with a castling field, but none for en passant.
    if fen.count(" ") == 4:
        fen = re.sub(r"^(\S+ [wb] [-A-Za-z]+)( \d+ \d+)$", r"\1 -\2", fen)
    board = variant.start.at(fen)
    if variant.chess960 and "gating" in variant.presets and len(fields := fen.split()) > 2:
        rights = "".join(_rights_among_gates(variant, board, fields[2], side) for side in (str.upper, str.lower))
        return board.at(" ".join([*fields[:2], fields[2] + rights, *fields[3:]]))
    return board


def _rights_among_gates(variant: Variant, board: Board, field: str, in_case: Callable[[str], str]) -> str:
    """Where pieces enter by gates, flenn takes each file for a gate, and needs K or Q for the right to castle."""
    home = 1 if in_case("k") == "K" else variant.ranks
    row = {at[0]: symbol for at, symbol in board.pieces().items() if rank_of(at) == home}
    kings, rooks = (sorted(file for file in row if row[file] == in_case(letter)) for letter in "kr")
    if not kings or not rooks or (_has_gates(variant, board, in_case) and in_case(kings[0]) not in field):
        return ""
    short, long = (in_case(rooks[end]) in field for end in (-1, 0))
    return in_case("k" * (short and rooks[-1] > kings[0]) + "q" * (long and rooks[0] < kings[0]))


def _has_gates(variant: Variant, board: Board, in_case: Callable[[str], str]) -> bool:
    may_hold = variant.captures_to_hand or any(letter == in_case(letter) for letter in pocket(board))
    return "gating" in variant.presets and may_hold


def marked_squares(variant: Variant, fen: str) -> set[str]:
    """Those whose pieces a FEN marks as promoted."""
    marked = set()
    for rank, row in zip(range(variant.ranks, 0, -1), re.split(r"[\[ ]", fen.strip())[0].split("/"), strict=False):
        files = 0
        for cell in re.findall(r"1\d|[^+]" if variant.files > 9 else r"[^+]", row):
            files += int(cell) if cell.isdigit() else cell != "~"
            if cell == "~":
                marked.add(f"{FILES[files - 1]}{rank}")
    return marked


def follow_promotions(board: Board, promoted: set[str], moves: list[str]) -> set[str]:
    """Where the promoted pieces stand after the moves."""
    for move in moves:
        parts, board = board.parts(move), board.after([move])
        arrives_promoted = parts.kind == "promotion" or parts.origin in promoted
        promoted = promoted - {parts.origin, parts.target} | ({parts.target} if arrives_promoted else set())
        promoted &= board.pieces().keys()
    return promoted


def placement(variant: Variant, cells: dict[str, str]) -> str:
    """A FEN's board, from what each occupied square shows."""

    def row(rank: int) -> str:
        runs = groupby((cells.get(f"{file}{rank}", "") for file in FILES[: variant.files]), key=bool)
        return "".join("".join(run) if is_occupied else str(len(list(run))) for is_occupied, run in runs)

    return "/".join(map(row, range(variant.ranks, 0, -1)))


def count(board: Board, count_started: int) -> tuple[int, int] | None:
    """The half-moves that makruk's counting allows, and those that it has counted.

    Until a king is bare, a player chooses when to count: from half-move `count_started`, or not at all if that is
    negative. With zero the count starts by itself.
    """
    _, _, _, limit, *_, counted, _ = _fields(board)
    if not limit.isdigit():
        return None
    whites = [symbol.isupper() for symbol in board.pieces().values()]
    if count_started == 0 or min(whites.count(True), whites.count(False)) <= 1:
        return int(limit), int(counted)
    return int(limit), 0 if count_started < 0 else max(_ply(board) - count_started, 0)


def since_last_drop(moves: list[str]) -> float:
    """In half-moves."""
    return next((since for since, move in enumerate(reversed(moves)) if "@" in move), math.inf)


def write(
    variant: Variant, board: Board, moves: list[str], *, sfen: bool, promoted: set[str] | None, count_started: int
) -> str:
    """The position that `moves` have led to. `promoted` are squares to mark, in a game where flenn marks none."""
    first, *fields = board.fen().split()
    squares, bracket, pocket = first.removesuffix("]").partition("[")
    if promoted and "*" not in squares:
        squares = placement(variant, {at: symbol + "~" * (at in promoted) for at, symbol in board.pieces().items()})
    held = sorted(pocket, key=lambda x: (x.islower(), _POCKET_PLACES.get(variant.kinds[x.upper()].name, -1)))
    if sfen:
        runs = ((letter, len(list(run))) for letter, run in groupby(held))
        hand = "".join(f"{number if number > 1 else ''}{letter}" for letter, number in runs)
        return f"{squares} {'b' if board.white_to_move() else 'w'} {hand or '-'} {_ply(board)}"
    if variant.chess960:
        fields[1] = _castling_by_files(variant, board, fields[1])
    counting, clock = count(board, count_started), len(_fields(board)) - 3
    fields[clock] = str(counting[1] if counting else min(int(fields[clock]), since_last_drop(moves)))
    return " ".join([f"{squares}[{''.join(held)}]" if bracket else squares, *fields])


def _fields(board: Board) -> list[str]:
    """Without flenn's own tokens."""
    return [field for field in board.fen().split() if "=" not in field]


def _ply(board: Board) -> int:
    """The number of the next half-move."""
    return 2 * int(_fields(board)[-1]) - board.white_to_move()


def _castling_by_files(variant: Variant, board: Board, field: str) -> str:
    """Each side's castling rooks from the right, and then the other squares on which its pieces may enter."""
    pieces, text = board.pieces(), ""
    for in_case in (str.upper, str.lower):
        own = {at: symbol for at, symbol in pieces.items() if symbol == in_case(symbol)}
        rooks = sorted((at[0] for at in board.castling_rooks() if at in own), reverse=True)
        gates = {letter.lower() for letter in field if letter == in_case(letter) and letter not in "KQkq-"}
        if rooks and _has_gates(variant, board, in_case):
            gates |= {at[0] for at, symbol in own.items() if variant.kinds[symbol.upper()].is_royal}
        text += in_case("".join(rooks + sorted(gates - set(rooks))))
    return text or "-"


def pocket(board: Board) -> str:
    """The letters of the pieces that both sides hold."""
    return board.fen().partition("[")[2].partition("]")[0]
