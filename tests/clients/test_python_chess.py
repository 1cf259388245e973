"""python-chess drives flenn over both protocols, and referees it by its own rules."""

import logging
import unittest
from collections.abc import Iterator

import chess
import chess.variant
from chess.engine import INFO_ALL, Limit, Mate, Opponent, SimpleEngine
from programs import FLENN, PATIENCE

BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"

# It warns of each `setup` line, which is meant for XBoard.
logging.getLogger("chess.engine").addFilter(lambda record: "'setup " not in record.getMessage())


def boards() -> Iterator[chess.Board]:
    """The start of every game that python-chess knows."""
    for variant in chess.variant.VARIANTS:
        yield variant()
    yield chess.Board.from_chess960_pos(77)


class Cases:
    """Keeps unittest from running the shared tests without a protocol."""

    class EitherProtocol(unittest.TestCase):
        engine: SimpleEngine

        def play_out(self, board: chess.Board, limit: Limit, *, ponder: bool = False, plies: int = 160) -> None:
            """python-chess raises an error at an illegal move, and logs one in a line of thought."""
            game = object()
            with self.assertNoLogs("chess.engine", logging.WARNING):
                while not board.is_game_over(claim_draw=True) and len(board.move_stack) < plies:
                    played = self.engine.play(board, limit, game=game, info=INFO_ALL, ponder=ponder)
                    assert played.move and played.move in board.legal_moves and "score" in played.info, (board, played)
                    board.push(played.move)
            self.assertGreater(len(board.move_stack), 4)

        def test_every_variant(self) -> None:
            for board in boards():
                with self.subTest(variant=board.uci_variant, chess960=board.chess960):
                    self.play_out(board, Limit(nodes=1000))

        def test_every_variant_from_a_fen_of_its_own_making(self) -> None:
            for board in boards():
                with self.subTest(variant=board.uci_variant, chess960=board.chess960):
                    self.play_out(board, Limit(depth=1), plies=15)
                    board.pop()
                    board.clear_stack()
                    self.assertIn(self.engine.play(board, Limit(depth=2)).move, board.legal_moves)

        def test_clocks_and_pondering(self) -> None:
            clocks = Limit(white_clock=0.3, black_clock=0.001, white_inc=0.01, remaining_moves=5)
            self.play_out(chess.Board(), clocks, ponder=True, plies=12)
            self.play_out(chess.Board(), Limit(time=0.02), plies=6)

        def test_analysis_of_all_moves_and_of_some(self) -> None:
            board, quiet = chess.Board(BACK_RANK), chess.Move.from_uci("e1e2")
            self.assertEqual(self.engine.analyse(board, Limit(depth=4), root_moves=[quiet])["pv"][0], quiet)
            self.assertEqual(self.engine.analyse(board, Limit(depth=4))["score"].relative, Mate(1))

        def test_moves_taken_back(self) -> None:
            board = chess.Board(BACK_RANK)
            for move in ["Kd1", "h6", "Kc1"]:
                board.push_san(move)
            self.engine.play(board, Limit(depth=2))
            self.assertEqual(self.engine.play(board.root(), Limit(depth=2)).move, chess.Move.from_uci("a1a8"))

        def test_opponent_and_result(self) -> None:
            board, opponent = chess.Board(BACK_RANK), Opponent("Some Bot", "BOT", 1700, True)
            played = self.engine.play(board, Limit(depth=2), opponent=opponent, draw_offered=True)
            assert played.move and not played.draw_offered
            board.push(played.move)
            self.engine.send_game_result(board)
            self.engine.quit()
            self.assertEqual(self.engine.returncode.result(PATIENCE), 0)


class OverUci(Cases.EitherProtocol):
    def setUp(self) -> None:
        self.engine = SimpleEngine.popen_uci(FLENN, timeout=PATIENCE)
        self.addCleanup(self.engine.close)

    def test_the_default_options_of_lichess_bot(self) -> None:
        options = {"Move Overhead": 100, "Threads": 4, "Hash": 512}
        self.engine.configure({**options, "SyzygyPath": "./syzygy/", "UCI_ShowWDL": True})
        lines = self.engine.analyse(chess.Board(BACK_RANK), Limit(depth=3), multipv=2)
        self.assertEqual([line["wdl"].relative.total() for line in lines], [1000, 1000])
        self.assertEqual(lines[0]["wdl"].relative.wins, 1000)

    def test_a_variant_with_chess960_castling(self) -> None:
        board = chess.variant.AtomicBoard("rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1", chess960=True)
        castling = board.parse_san("O-O")
        self.assertEqual(self.engine.play(board, Limit(depth=2), root_moves=[castling]).move, castling)


class OverXBoard(Cases.EitherProtocol):
    def setUp(self) -> None:
        self.engine = SimpleEngine.popen_xboard(FLENN, timeout=PATIENCE)
        self.addCleanup(self.engine.close)

    def test_options(self) -> None:
        self.engine.configure({"memory": 32, "cores": 2, "egtpath syzygy": "./syzygy/", "MoveOverhead": 50})
        self.engine.configure({"LimitStrength": True, "Elo": 800})
        self.assertLess(self.engine.play(chess.Board(), Limit(depth=12), info=INFO_ALL).info["depth"], 12)
