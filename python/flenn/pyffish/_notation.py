"""The notations in which servers show moves."""

from flenn._native import Board, Error, MoveParts
from flenn.pyffish._squares import FILES, file_of, rank_of
from flenn.pyffish._variants import Variant

DEFAULT, SAN, LAN, SHOGI_HOSKING, SHOGI_HODGES, SHOGI_HODGES_NUMBER, JANGGI, XIANGQI_WXF = range(8)

# Players of xiangqi write these letters, where its FEN has those of chess.
_XIANGQI_LETTERS = {("N", "horse"): "H", ("B", "elephant"): "E"}


def write(variant: Variant, board: Board, move: str, notation: int) -> str:
    if notation == DEFAULT:
        names = {kind.name for kind in variant.kinds.values()}
        is_shogi = "shogi pawn" in names and "pawn" not in names
        notation = SHOGI_HODGES_NUMBER if is_shogi else SAN
    writer = _Writer(variant, board, move)
    if notation in (SAN, LAN):
        return writer.algebraic(is_long=notation == LAN)
    if notation in (SHOGI_HOSKING, SHOGI_HODGES, SHOGI_HODGES_NUMBER):
        return writer.shogi(notation)
    if notation == JANGGI:
        return writer.janggi()
    if notation == XIANGQI_WXF:
        return writer.wxf()
    raise Error(f"notation {notation} is not one of flenn.pyffish's NOTATION_ constants")


class _Writer:
    def __init__(self, variant: Variant, board: Board, move: str) -> None:
        self.variant, self.board, self.move = variant, board, move
        self.parts = board.parts(move)
        self.is_white = board.white_to_move()

    def algebraic(self, *, is_long: bool) -> str:
        parts, is_pawn = self.parts, self._moves_a_plain_pawn()
        if parts.kind == "castle":
            text = "O-O" if file_of(parts.target) > file_of(parts.origin) else "O-O-O"
        elif parts.kind == "drop":
            text = f"{self._letter(parts.piece)}@{parts.target}"
        else:
            origin = parts.origin if is_long else self._shortest_origin(is_pawn)
            link = "x" if parts.victim else "-" if is_long else ""
            text = f"{'' if is_pawn else self._letter(parts.piece)}{origin}{link}{parts.target}{self._promotion()}"
        if parts.gate:
            text += f"/{parts.gate[0]}{parts.gate[1] if parts.kind == 'castle' else ''}"
        wall = parts.wall or parts.origin
        return text + (f",{wall}" if "," in self.move else "") + self._check()

    def shogi(self, notation: int) -> str:
        def name(square: str) -> str:
            row = self.variant.ranks - rank_of(square)
            return f"{self.variant.files + 1 - file_of(square)}{FILES[row] if notation == SHOGI_HODGES else row + 1}"

        parts, is_hosking = self.parts, notation == SHOGI_HOSKING
        if parts.kind == "drop":
            return parts.piece + ("'" if is_hosking else "*") + name(parts.target)
        origin = name(parts.origin) if self._rivals() else ""
        link = "x" if parts.victim else "-" if origin or not is_hosking else ""
        if parts.kind == "flip":
            ending = self.move[-1]
        else:
            ending = self._promotion() or ("=" if f"{self.move}+" in self.board.legal_moves() else "")
        return f"{parts.piece}{origin}{link}{name(parts.target)}{ending}"

    def janggi(self) -> str:
        def name(square: str) -> str:
            return f"{(self.variant.ranks + 1 - rank_of(square)) % 10}{file_of(square)}"

        parts = self.parts
        path = "@" if parts.kind == "drop" else name(parts.origin) + ("x" if parts.victim else "-")
        return f"{self._letter(parts.piece)}{path}{name(parts.target)}{self._promotion()}{self._check()}"

    def wxf(self) -> str:
        """Files count from the mover's right. A move along a file gives its length in place of a file."""
        parts = self.parts
        (_, from_rank), (to_file, to_rank) = self._as_mover_counts(parts.origin), self._as_mover_counts(parts.target)
        if parts.kind == "drop":
            return f"{self._letter(parts.piece)}@{to_file}{to_rank}"
        direction = "=" if to_rank == from_rank else "+" if to_rank > from_rank else "-"
        amount = abs(to_rank - from_rank) if parts.origin[0] == parts.target[0] else to_file
        return f"{self._wxf_mover(to_rank - from_rank)}{direction}{amount}{self._promotion()}"

    def _wxf_mover(self, advance: int) -> str:
        """Two like pieces on a file are told apart as front and rear, and more by their places from the front."""
        pieces, letter = self.board.pieces(), self._letter(self.parts.piece)
        alike = [self._as_mover_counts(at) for at, symbol in pieces.items() if symbol == pieces[self.parts.origin]]
        file, rank = self._as_mover_counts(self.parts.origin)
        column = sorted((other_rank for other_file, other_rank in alike if other_file == file), reverse=True)
        files = [other_file for other_file, _ in alike]
        shared_files = {each for each in files if files.count(each) > 1}
        if len(column) > 2 or (len(column) == 2 and len(shared_files) > 1):
            return f"{column.index(rank) + 1}{file}"
        if len(column) == 2 and 1 <= sum(column) - rank + advance <= self._last_rank_allowed():
            return letter + ("+" if rank == column[0] else "-")
        return f"{letter}{file}"

    def _last_rank_allowed(self) -> int:
        allowed = self.variant.confined.get(self.parts.piece)
        return max(int(place.lstrip(FILES)) for place in allowed) if allowed else self.variant.ranks

    def _as_mover_counts(self, square: str) -> tuple[int, int]:
        if self.is_white:
            return self.variant.files + 1 - file_of(square), rank_of(square)
        return file_of(square), self.variant.ranks + 1 - rank_of(square)

    def _letter(self, symbol: str) -> str:
        """A promoted form goes by the letter of the piece that it moves like, if the game has one."""
        kind = self.variant.kinds[symbol]
        if symbol.startswith("+"):
            like = (other for other in self.variant.kinds.values() if other.betza == kind.betza)
            return min(like, key=lambda other: (len(other.symbol), other.is_royal != kind.is_royal)).symbol
        return _XIANGQI_LETTERS.get((symbol, kind.name), symbol)

    def _moves_a_plain_pawn(self) -> bool:
        """A pawn that moves in any other way than in chess is written with its letter."""
        is_altered = any("pawn" in preset and preset != "pawns" for preset in self.variant.presets)
        return self.variant.kinds[self.parts.piece].betza.startswith("fmWfcF") and not is_altered

    def _promotion(self) -> str:
        return f"={self._letter(self.parts.becomes)}" if self.parts.kind in ("promotion", "flip") else ""

    def _check(self) -> str:
        after = self.board.after([self.move])
        return "" if not after.in_check() else "+" if after.legal_moves() else "#"

    def _rivals(self) -> set[str]:
        """The other squares from which the same kind of piece could make this move."""

        def without_origin(parts: MoveParts) -> tuple[str, ...]:
            return parts.kind, parts.piece, parts.target

        others = (self.board.parts(move) for move in self.board.legal_moves() if self.parts.target in move[1:])
        rivals = {other.origin for other in others if without_origin(other) == without_origin(self.parts)}
        return rivals - {self.parts.origin}

    def _shortest_origin(self, is_pawn: bool) -> str:
        origin, rivals = self.parts.origin, self._rivals()
        if is_pawn and self.parts.victim:
            return origin[0]
        # In sittuyin a pawn promotes by a step that no pawn makes.
        if is_pawn and self.parts.kind == "promotion" and origin[0] != self.parts.target[0]:
            return origin
        if not rivals:
            return ""
        if all(file_of(rival) != file_of(origin) for rival in rivals):
            return origin[0]
        return origin[1:] if all(rank_of(rival) != rank_of(origin) for rival in rivals) else origin
