"""XBoard itself runs matches on a virtual screen, and flenn then checks the games that it saved."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from programs import FLENN, PATIENCE, require

# A depth limit makes the games quick, and a long clock that is never called keeps a busy machine from deciding them.
MATCH = (
    "-noGUI -xexit -mg 2 -tc 5 -inc 0 -depth 2 -xponder -xautoflag -adjudicateDrawMoves 100 -saveSettingsOnExit false"
)
# XBoard can spin for ever when an engine dies, so it gets a deadline that outlives this process.
DEADLINE = ["timeout", "--signal=KILL", str(PATIENCE)]
FAULTS = re.compile("forfeit|illegal|invalid|false|exit|error", re.IGNORECASE)
BEROLINA_EN_PASSANT = re.compile(r"\b([a-h])x\1[36]")


def run_match(variant: str, opponent: str, *flags: str) -> list[str]:
    """The two games, as PGN."""
    require("xboard", "xvfb-run", "xauth", "timeout", opponent)
    with tempfile.TemporaryDirectory() as folder:
        command = [
            "xvfb-run",
            "-a",
            *DEADLINE,
            "xboard",
            *MATCH.split(),
            "-soundProgram",
            "",
            "-variant",
            variant,
            *flags,
        ]
        command += ["-fcp", f'"{FLENN}"', "-scp", f'"{opponent}"', "-sgf", "games.pgn"]
        # Fairy-Max 5.0b often crashes once it is told `computer`.
        command += ["-secondComputerString", ""] if opponent == "fairymax" else []
        environment = {**os.environ, "HOME": folder}
        xboard = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert xboard.returncode == 0 and Path(folder, "games.pgn").exists(), xboard.stderr
        return re.split(r"(?m)^(?=\[Event )", Path(folder, "games.pgn").read_text())[1:]


class Matches(unittest.TestCase):
    def check(self, games: list[str], spec: str) -> None:
        """Each game is legal, and ends as the rules say unless it was resigned or adjudicated."""
        self.assertEqual(len(games), 2)
        for game in games:
            ending = re.findall(r"\{([^}]*)\}", game)[-1]
            *moves, result = re.sub(r"(?m)^\[.*\]$|\{[^}]*\}|\d+\.+", " ", game).split()
            refused = re.search(r"invalid move: (\w+)", ending)
            # XBoard 4.9.1 loses track of a pawn taken so, and then refuses moves that must still be legal.
            if refused and spec == "berolina" and BEROLINA_EN_PASSANT.search(game):
                moves.append(refused[1])
            else:
                self.assertNotRegex(ending, FAULTS, game)
            replay = [FLENN, "moves", "--json", "--variant", spec, "--moves", " ".join(moves)]
            verdict = json.loads(subprocess.check_output(replay))["result"]
            if not refused and not re.search("resign|adjudication", ending):
                self.assertEqual(verdict and verdict["score"], result, game)

    def test_chess(self) -> None:
        self.check(run_match("normal", "fairymax"), "chess")

    def test_knightmate(self) -> None:
        self.check(run_match("knightmate", "fairymax"), "knightmate")

    def test_berolina(self) -> None:
        self.check(run_match("berolina", "fairymax"), "berolina")

    def test_cylinder(self) -> None:
        self.check(run_match("cylinder", "fairymax"), "cylinder")

    def test_a_game_that_only_the_engine_knows(self) -> None:
        self.check(run_match("racingkings", FLENN), "racingkings")

    def test_a_game_whose_moves_xboard_cannot_check(self) -> None:
        self.check(run_match("bouncing", FLENN, "-xlegal"), "bouncing")

    def test_games_with_other_pieces_and_boards(self) -> None:
        for game in ["capablanca", "losalamos"]:
            with self.subTest(game):
                self.check(run_match(game, FLENN), game)

    def test_games_that_xboard_writes_in_a_notation_of_its_own(self) -> None:
        for game in ["xiangqi", "shogi"]:
            for pgn in run_match(game, FLENN):
                self.assertNotRegex(re.findall(r"\{([^}]*)\}", pgn)[-1], FAULTS, pgn)
                self.assertIn(" 8. ", pgn.replace("\n", " "))
