"""flenn finds the moves of a Polyglot book whose keys python-chess has computed."""

import random
import struct
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.polyglot
from chess.engine import INFO_ALL, Limit, SimpleEngine
from programs import FLENN, PATIENCE

# Castling, en passant, en passant that a pin forbids, and each promotion.
LINES = {
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1": "O-O O-O-O",
    "r3k2r/8/8/8/8/8/8/R3K2R w Qk - 0 1": "O-O-O O-O",
    "4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1": "d5 exd6",
    "4r1k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1": "d5 Kf1",
    "8/PP6/4k3/8/8/4K3/6pp/8 w - - 0 1": "a8=N h1=B b8=R g1=Q",
}


def games() -> Iterator[chess.Board]:
    for fen, line in LINES.items():
        board = chess.Board(fen)
        for san in line.split():
            board.push_san(san)
        yield board
    board = chess.Board("1rk3r1/pppppppp/8/8/8/8/8/1RK3R1 w GBgb - 0 1", chess960=True)
    board.push_san("O-O")
    board.push_san("O-O-O")
    yield board
    rng = random.Random(1)
    for board in chess.Board(), chess.Board.from_chess960_pos(77):
        for _ in range(40):
            board.push(rng.choice(list(board.legal_moves)))
        yield board


def entry(board: chess.Board, move: chess.Move) -> bytes:
    """Castling is stored as the king taking its rook."""
    target = chess.Move.from_uci(board.uci(move, chess960=True)).to_square
    bits = target | move.from_square << 6 | ((move.promotion or 1) - 1) << 12
    return struct.pack(">QHHI", chess.polyglot.zobrist_hash(board), bits, 1, 0)


class Book(unittest.TestCase):
    def test_every_move_of_the_book_is_found(self) -> None:
        cases = []
        for board in games():
            while board.move_stack:
                move = board.pop()
                cases.append((board.copy(), move))
        with tempfile.TemporaryDirectory() as folder, SimpleEngine.popen_uci(FLENN, timeout=PATIENCE) as engine:
            path = Path(folder) / "book.bin"
            path.write_bytes(b"".join(sorted(entry(board, move) for board, move in cases)))
            engine.configure({"OwnBook": True, "BookFile": str(path)})
            for board, move in cases:
                played = engine.play(board, Limit(depth=2), info=INFO_ALL)
                self.assertEqual(
                    (played.move, played.info.get("string")), (move, f"book move {board.uci(move)}"), board.fen()
                )
