"""Whether one side could still win, which decides a game when the other runs out of time."""

from flenn._native import Board
from flenn.pyffish._fen import pocket
from flenn.pyffish._squares import file_of, rank_of
from flenn.pyffish._variants import Variant

# These rules leave mate as the only way to win, and make it no easier. Under any rule not named, all material may win.
_ONLY_MATE = (
    "berolina-pawns castling confine counting double-steps drop-rules drop-squares en-passant-by flying-general gating "
    "move-limit no-castling no-en-passant pawns pawns-move-backward pawns-move-sideways perpetual-check-loses pieces "
    "pocket-pieces progress-by promote-pieces promote-to promotion-limit promotion-rules promotion-squares "
    "promotion-zone repetitions river"
)
# With these, any piece but the king may win.
_ANY_PIECE = "atomic checks-to-win knightmate-rules no-fleeing stalemate-wins three-check"
_KEEP_TO_ONE_SHADE = {"alfil", "bishop", "fers", "fers alfil"}
_CANNOT_MATE_ALONE = {"cannon", "horse", "knight", "soldier", "wazir"}


def is_insufficient(variant: Variant, board: Board, *, for_white: bool) -> bool:
    """False wherever it is in doubt."""
    other_rules = variant.presets.keys() - _ONLY_MATE.split()
    if other_rules.difference(_ANY_PIECE.split()) or any(x.isupper() == for_white for x in pocket(board)):
        return False
    pieces, names = board.pieces(), {}
    for square, symbol in pieces.items():
        kind, is_own = variant.kinds[symbol.upper()], symbol.isupper() == for_white
        # A confined piece never reaches the other king, but may block its own.
        if not kind.is_royal and not (is_own and kind.symbol in variant.confined):
            names[square] = kind.name
    own = {name for square, name in names.items() if pieces[square].isupper() == for_white}
    if not own:
        return _has_royal(variant, pieces, is_white=not for_white)
    if other_rules:
        return False
    if set(names.values()) <= _KEEP_TO_ONE_SHADE:
        return len({(file_of(square) + rank_of(square)) % 2 for square in names}) == 1
    return len(names) == 1 and own <= _CANNOT_MATE_ALONE


def _has_royal(variant: Variant, pieces: dict[str, str], *, is_white: bool) -> bool:
    """A side without one, such as the horde, can lose to a bare king."""
    return any(symbol.isupper() == is_white and variant.kinds[symbol.upper()].is_royal for symbol in pieces.values())
