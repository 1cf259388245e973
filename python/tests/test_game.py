"""flenn.Game and flenn.variants."""

import copy
import pickle
import random
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from program import command

import flenn


class Games(unittest.TestCase):
    def test_a_game_is_played_to_its_end_and_taken_back(self) -> None:
        game = flenn.Game()
        game.play("f3")
        game.play("e7e5 g4")
        self.assertEqual((game.turn(), game.result(), game.san("d8h4")), ("black", None, "Qh4#"))
        game.play("Qh4")
        self.assertEqual(game.result(), {"score": "0-1", "reason": "checkmate"})
        self.assertEqual((game.legal_moves(), game.checked(), game.pieces()["h4"]), ([], ["e1"], "q"))
        self.assertEqual(game.moves(san=True), ["f3", "e5", "g4", "Qh4#"])
        self.assertIn("1. f3 e5 2. g4 Qh4# 0-1", game.pgn())
        self.assertEqual(game.undo(), "d8h4")
        self.assertEqual((game.result(), game.moves()), (None, ["f2f3", "e7e5", "g2g4"]))

    def test_a_repetition_ends_the_game_but_may_be_played_through(self) -> None:
        game = flenn.Game(moves="Nf3 Nf6 Ng1 Ng8 " * 2)
        self.assertEqual(game.result(), {"score": "1/2-1/2", "reason": "threefold repetition"})
        self.assertEqual(game.legal_moves(), [])
        game.play("e4")
        self.assertIsNone(game.result())

    def test_the_moves_are_those_of_the_command(self) -> None:
        for spec, moves in [("chess+double-move+atomic", "e4"), ("shogi", "c3c4 g7g6"), ("duck", "")]:
            game, listed = flenn.Game(spec, moves=moves), command("moves", "--variant", spec, "--moves", moves)
            self.assertEqual((game.fen(), game.turn()), (listed["fen"], listed["turn"]))
            self.assertEqual(game.legal_moves(), [move["uci"] for move in listed["moves"]])
            self.assertEqual(game.legal_moves(san=True), [move["san"] for move in listed["moves"]])

    def test_every_named_game_can_be_played_drawn_and_pickled(self) -> None:
        variants = flenn.variants()["variants"]
        self.assertGreater(len(variants), 100)
        for variant in variants:
            with self.subTest(variant["name"]):
                game, rng = flenn.Game(variant["name"]), random.Random(1)
                self.assertEqual(game.fen(), variant["fen"])
                while len(game.moves()) < 30 and game.result() is None:
                    game.play(rng.choice(game.legal_moves()))
                self.assertEqual(ElementTree.fromstring(game._repr_svg_()).findtext("{*}title"), game.fen())
                restored = pickle.loads(pickle.dumps(game))
                self.assertEqual((restored.fen(), restored.moves()), (game.fen(), game.moves()))

    def test_copies_go_on_separately(self) -> None:
        game = flenn.Game(moves="e4")
        for other in game.copy(), copy.copy(game), copy.deepcopy(game):
            other.play("e5")
            self.assertEqual((game.moves(), other.moves()), (["e2e4"], ["e2e4", "e7e5"]))

    def test_a_variants_file_names_games(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "mes jeux é.ini"
            path.write_text("[tiny:chess]\nstartFen = 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\n")
            self.assertEqual(len(flenn.Game("tiny", variants_file=path).legal_moves()), 6)
            self.assertEqual(flenn.variants(path)["variants"][-1]["name"], "tiny")

    def test_bad_input_names_its_cause_and_changes_nothing(self) -> None:
        game = flenn.Game()
        with self.assertRaisesRegex(flenn.MoveError, "illegal move 'Ke3'"):
            game.play("e4 e5 Ke3")
        self.assertEqual(game.moves(), [])
        self.assertRaisesRegex(flenn.MoveError, "no move to take back", game.undo)
        self.assertRaisesRegex(flenn.SpecError, "atomc.*atomic", flenn.Game, "atomc")
        self.assertRaisesRegex(flenn.FenError, "3 ranks, not 8", flenn.Game, "chess", "8/8/8 w")
        self.assertRaisesRegex(flenn.FileError, "missing.toml", flenn.Game, variants_file="missing.toml")
        self.assertRaises(ValueError, game.play, "é\0")
