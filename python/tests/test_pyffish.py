"""flenn.pyffish, held against pyffish itself."""

import random
import tempfile
import unittest
from pathlib import Path
from typing import Any

import flenn.pyffish as ours
import pyffish as theirs

import flenn

GAMES = (
    "chess crazyhouse atomic antichess 3check kingofthehill horde racingkings bughouse placement seirawan shouse "
    "capablanca capahouse grand shako makruk makpong asean sittuyin shatranj shogi minishogi kyotoshogi dobutsu "
    "xiangqi minixiangqi manchu duck"
)
SHUFFLED = {
    "chess": "rk2r3/pppppppp/8/8/8/8/PPPPPPPP/RK2R3 w EAea - 0 1",
    "crazyhouse": "nrkr4/pppppppp/8/8/8/8/PPPPPPPP/NRKR4[] w DBdb - 0 1",
    "capablanca": "1r2k2r2/pppppppppp/10/10/10/10/PPPPPPPPPP/1R2K2R2 w HBhb - 0 1",
    "seirawan": "nrk1r1bq/pppppppp/8/8/8/8/PPPPPPPP/NRK1R1BQ[EHeh] w EBACGHebacgh - 0 1",
}
FOG = """
[fog:chess]
king = -
commoner = k
castlingKingPiece = k
extinctionValue = loss
extinctionPieceTypes = k
"""
BARE_KING = "8/8/8/3k4/8/8/3M4/R2K4 w - 32 30 70"
NO_PAWNS = "3mk3/8/8/8/8/8/8/R2K4 w - 128 7 70"


class AgainstPyffish(unittest.TestCase):
    def agree(self, function: str, *arguments: object) -> Any:  # noqa: ANN401
        found, wanted = (getattr(package, function)(*arguments) for package in (ours, theirs))
        if function == "legal_moves":
            found, wanted = sorted(found), sorted(wanted)
        # pyffish leaves the result undefined while the game goes on.
        if function.endswith("game_end") and not wanted[0]:
            wanted = False, 0
        self.assertEqual(found, wanted, (function, *arguments))
        return wanted

    def play(self, variant: str, fen: str, *, chess960: bool = False, plies: int = 70) -> tuple[list[str], list[str]]:
        """Plays as pychess's server does, from one FEN to the next. Returns the FENs and the moves."""
        rng, fens, line = random.Random(variant), [fen], list[str]()
        while len(line) < plies and (moves := self.agree("legal_moves", variant, fen, [], chess960)):
            # Captures and castling are rare among random moves.
            lively = [
                m for m in moves[:80] if {"x", "O"} & set(ours.get_san(variant, fen, m, chess960, ours.NOTATION_LAN))
            ]
            line.append(rng.choice(lively if lively and rng.random() < 0.6 else moves))
            fen = self.agree("get_fen", variant, fen, line[-1:], chess960, False, variant.startswith("mak"))
            fens.append(fen)
            if len(line) % 5 == 0:
                self.agree("gives_check", variant, fen, [], chess960)
                self.agree("has_insufficient_material", variant, fen, [], chess960)
        self.agree("get_san_moves", variant, fens[0], line, chess960)
        self.agree("get_san_moves", variant, fens[0], line, chess960, ours.NOTATION_LAN)
        self.agree("get_fen", variant, fens[0], line, chess960, False, True)
        self.agree("is_immediate_game_end", variant, fens[0], line, chess960)
        self.agree("is_optional_game_end", variant, fens[0], line, chess960)
        if len(line) < plies:
            self.agree("game_result", variant, fen, [], chess960)
        self.assertEqual(ours.validate_fen(fen, variant, chess960), ours.FEN_OK)
        return fens, line

    def test_random_games(self) -> None:
        for variant in GAMES.split():
            with self.subTest(variant):
                self.play(variant, theirs.start_fen(variant))
                self.assertEqual(
                    ours.get_fen(variant, ours.start_fen(variant), []), theirs.get_fen(variant, "startpos", [])
                )
                self.agree("two_boards", variant)
                self.agree("captures_to_hand", variant)

    def test_shuffled_games(self) -> None:
        for variant, fen in SHUFFLED.items():
            with self.subTest(variant):
                self.play(variant, fen, chess960=True, plies=40)

    def test_the_notations_of_shogi_and_xiangqi(self) -> None:
        fens, line = self.play("shogi", theirs.start_fen("shogi"), plies=120)
        for notation in ours.NOTATION_SHOGI_HOSKING, ours.NOTATION_SHOGI_HODGES, ours.NOTATION_SHOGI_HODGES_NUMBER:
            self.agree("get_san_moves", "shogi", fens[0], line, False, notation)
        self.agree("get_fen", "shogi", fens[0], line, False, True)
        for fen in (
            "3k5/4P4/4P4/4P4/2P6/2P1C4/9/2B1C4/3AA4/2BAK4 w - - 0 1",
            "3k1a3/r8/5a3/r8/9/p1p6/p1p6/9/9/4K4 b - - 0 1",
        ):
            for move in self.agree("legal_moves", "xiangqi", fen, []):
                self.agree("get_san", "xiangqi", fen, move, False, ours.NOTATION_XIANGQI_WXF)
                self.agree("get_san", "xiangqi", fen, move, False, ours.NOTATION_JANGGI)

    def test_the_ends_of_games(self) -> None:
        shuffle = ["g1f3", "g8f6", "f3g1", "f6g8"]
        for ends, variant, fen, moves in [
            (False, "chess", "startpos", shuffle),
            (True, "chess", "startpos", shuffle * 2),
            (True, "chess", "4k3/8/8/8/8/8/8/4K3 w - - 99 80", ["e1e2"]),
            (False, "crazyhouse", "4k3/8/8/8/8/8/8/4K3[R] w - - 99 80", ["R@a1"]),
            (
                True,
                "xiangqi",
                "3k5/9/R8/9/9/9/9/9/9/4K4 w - - 0 1",
                ["a8a10", "d10d9", *["a10a9", "d9d10", "a9a10", "d10d9"] * 2],
            ),
            (False, "makruk", BARE_KING, ["a1a2"]),
            (True, "makruk", BARE_KING, ["a1a2", "d5e5", "a2a3"]),
        ]:
            self.assertEqual(self.agree("is_optional_game_end", variant, fen, moves)[0], ends, (variant, fen))
            self.agree("legal_moves", variant, fen, moves)
        for result, variant, fen, moves in [
            (-ours.VALUE_MATE, "chess", "startpos", ["f2f3", "e7e5", "g2g4", "d8h4"]),
            (ours.VALUE_DRAW, "chess", "7k/5Q2/8/8/8/8/8/K7 b - - 0 1", []),
            (ours.VALUE_MATE, "antichess", "8/8/8/8/8/8/p7/R7 w - - 0 1", ["a1a2"]),
            (-ours.VALUE_MATE, "kingofthehill", "7k/8/8/8/8/4K3/8/8 w - - 0 1", ["e3e4"]),
        ]:
            self.assertEqual(self.agree("game_result", variant, fen, moves), result)
            self.agree("is_immediate_game_end", variant, fen, moves)

    def test_a_count_that_a_player_starts(self) -> None:
        for fen in BARE_KING, NO_PAWNS:
            for started in -1, 0, 5, 130:
                self.agree("get_fen", "makruk", fen, ["a1a2"], False, False, True, started)
                self.agree("is_optional_game_end", "makruk", fen, ["a1a2"], False, started)

    def test_material_that_cannot_win(self) -> None:
        for variant in "chess", "3check", "atomic", "kingofthehill":
            for rank in "8", "N7", "NN6", "B7", "B1b5", "Bb6", "Nn6", "P7", "R7", "N6p", "B6r":
                self.agree("has_insufficient_material", variant, f"7k/8/8/8/8/{rank}/8/7K w - - 0 1", [])
        for rank in "9", "C8", "N8", "C1B6", "CN7", "R8":
            self.agree("has_insufficient_material", "xiangqi", f"3k5/9/9/9/9/{rank}/9/9/9/4K4 w - - 0 1", [])

    def test_captures_in_bughouse(self) -> None:
        fen, line = "rn2k3/1P6/8/3pP3/8/8/8/4K2N~[] w - d6 0 1", ["e5d6", "a8a1", "e1e2", "a1h1"]
        self.assertEqual(
            [self.agree("piece_to_partner", "bughouse", fen, line[:n]) for n in range(5)], ["", "p", "", "", "P"]
        )
        self.assertEqual(
            [self.agree("is_capture", "bughouse", fen, line[:n], line[n]) for n in range(2)], [True, False]
        )

    def test_a_promotion_to_a_piece_that_moves_as_the_king_does(self) -> None:
        self.agree("load_variant_config", "[captain:chess]\ncommoner = c\npromotedPieceType = n:c\n")
        self.assertEqual(self.agree("get_san", "captain", "7k/8/N7/8/8/8/8/K7 w - - 0 1", "a6b8+"), "Nb8=C")

    def test_a_fen_without_its_en_passant_field(self) -> None:
        self.agree("legal_moves", "chess", "4k3/8/8/8/8/8/8/4K2R w K 0 1", [])

    def test_fens_with_faults(self) -> None:
        board = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
        faulty = [
            "",
            f"{board} x - - 0 1",
            f"{board} w Z - 0 1",
            f"{board} w - e 0 1",
            f"{board} w - - x 1",
            f"{board} w - - 0 x",
        ]
        for fen in [
            *faulty,
            "8/8/8/8/8/8/8/7K w - - 0 1",
            "k7/7K w - - 0 1",
            "kK6/8/8/8/8/8/8/8 w - - 0 1",
            "kZ6/8/8/8/8/8/8/7K w - - 0 1",
        ]:
            self.assertLess(self.agree("validate_fen", fen, "chess"), ours.FEN_OK)

    def test_loaded_games_and_fog(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "variants.ini"
            path.write_text(FOG)
            self.agree("set_option", "VariantPath", str(path))
        self.agree("load_variant_config", "[foghouse:fog]\npieceDrops = true\ncapturesToHand = true\n")
        self.assertLessEqual({"fog", "foghouse", "chess"}, set(ours.variants()))
        self.play("foghouse", theirs.start_fen("foghouse"), plies=30)
        for fen in self.play("fog", theirs.start_fen("fog"), plies=30)[0]:
            self.agree("get_fog_fen", fen, "fog")


class Refusals(unittest.TestCase):
    def test_bad_input_names_its_cause(self) -> None:
        self.assertRaisesRegex(flenn.SpecError, "janggi", ours.legal_moves, "janggi", "startpos", [])
        self.assertRaisesRegex(flenn.FenError, "1 ranks", ours.get_fen, "chess", "nonsense~", [], False, False, True)
        self.assertRaisesRegex(ValueError, "illegal move 'e2e5'", ours.get_fen, "chess", "startpos", ["e2e5"])
        self.assertRaisesRegex(ValueError, "must be written 'e2e4'", ours.get_fen, "chess", "startpos", ["e4"])
        self.assertRaisesRegex(ValueError, "notation 99", ours.get_san, "chess", "startpos", "e2e4", False, 99)
        self.assertRaisesRegex(ValueError, "no option 'Hash'", ours.set_option, "Hash", 16)
        self.assertRaisesRegex(flenn.FileError, "missing.ini", ours.set_option, "VariantPath", "missing.ini")

    def test_a_game_that_cannot_be_played_costs_only_itself(self) -> None:
        ours.load_variant_config("[fine:chess]\n[odd:chess]\nenclosingDrop = reversi\n")
        self.assertEqual(len(ours.legal_moves("fine", "startpos", [])), 20)
        self.assertRaisesRegex(flenn.SpecError, "enclosingDrop", ours.start_fen, "odd")
