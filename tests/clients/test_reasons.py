"""Holds the reasons of `flenn explain` to python-chess, along games in chess and in Lichess's variants.

FLENN_REASONS sets how many positions are checked, and FLENN_REASONS_SEED which.
"""

# mypy: allow-untyped-defs, allow-untyped-calls

import json
import os
import random
import re
import subprocess
import unittest

import chess
import chess.variant
from programs import FLENN

GAMES = ["chess"] * 7 + ["crazyhouse", "atomic", "antichess", "3check", "kingofthehill", "horde", "racingkings"]
VALUES = dict(zip(chess.PIECE_TYPES, [1, 3, 3, 5, 9, 3], strict=True))
SQUARE = "[a-h][1-8]"
WINGS = {"on the queenside": "abc", "in the centre": "de", "on the kingside": "fgh"}


def rank(color, square):
    return chess.square_rank(square) + 1 if color else 8 - chess.square_rank(square)


def pawns(board, color, file):
    return [square for square in board.pieces(chess.PAWN, color) if chess.square_file(square) == file]


def pawns_ahead(board, color, square, offsets):
    """The opponent's pawns further up these files."""
    others = [pawn for offset in offsets for pawn in pawns(board, not color, chess.square_file(square) + offset)]
    return [pawn for pawn in others if rank(color, pawn) > rank(color, square)]


def is_passed(board, square):
    is_pawn = board.piece_type_at(square) == chess.PAWN
    return is_pawn and not pawns_ahead(board, board.color_at(square), square, [-1, 0, 1])


def balance(board, color):
    def total(side):
        hand = board.pockets[side] if hasattr(board, "pockets") else chess.variant.CrazyhousePocket()
        kinds = chess.PIECE_TYPES[:5]
        return sum(VALUES[kind] * (len(board.pieces(kind, side)) + hand.count(kind)) for kind in kinds)

    return total(color) - total(not color)


class Claim:
    """One reason, with the positions of its line."""

    def __init__(self, root, move, reason):
        self.root, self.move, self.us, self.text = root, move, root.turn, reason["text"]
        self.squares = [chess.parse_square(name) for name in reason["squares"]]
        self.line = [chess.Move.from_uci(text) for text in reason["line"]]
        self.boards, self.sans = [root], []
        for step in self.line:
            board = self.boards[-1].copy(stack=False)
            assert board.is_legal(step) if step else not board.is_check(), f"{step} is illegal"
            self.sans.append(re.sub("^@", "P@", board.san(step).rstrip("+#")))
            board.push(step)
            self.boards.append(board)
        self.after = root.copy(stack=False)
        self.after.push(move)
        self.end, self.to = self.boards[-1], move.to_square

    def pieces_are_there(self):
        for owner, name, square in re.findall(rf"(White's|Black's|the) (?:\w+ )?(\w+) on ({SQUARE})", self.text):
            if name in chess.PIECE_NAMES:
                found = [board.piece_at(chess.parse_square(square)) for board in [*self.boards, self.after]]
                colors = {"White's": [chess.WHITE], "Black's": [chess.BLACK]}.get(owner, chess.COLORS)
                yield any(chess.Piece(chess.PIECE_NAMES.index(name), color) in found for color in colors)

    def phrases_hold(self):
        """Each phrase that the text has is checked, whatever the reason's kind."""
        root, after, end, us, to, text = self.root, self.after, self.end, self.us, self.to, self.text
        is_about_the_move = not re.search(
            r", which (?!shields|no enemy|can now)|^After|drawback|because|after which|does less", text
        )
        mover, file = after.piece_type_at(to), chess.square_file(to)

        def at(found, group=1):
            return chess.parse_square(found[group])

        def is_open(found):
            board, number = (end if "towards" in text else after), chess.FILE_NAMES.index(found[2])
            return not pawns(board, us, number) and bool(pawns(board, not us, number)) == bool(found[1])

        def is_on_diagonal(found):
            return mover in (chess.BISHOP, chess.QUEEN) and chess.ray(at(found), at(found, 2)) & chess.BB_SQUARES[to]

        def is_outpost(found):
            board, square = (end if "towards" in text else after), at(found)
            is_guarded = board.attackers(us, square) & board.pieces(chess.PAWN, us)
            return is_guarded and rank(us, square) >= 4 and not pawns_ahead(board, us, square, [-1, 1])

        def undermines(found):
            return at(found, 2) in after.attacks(to) and at(found) in after.attacks(at(found, 2))

        def can_trade(board, square):
            takers = [move.from_square for move in board.legal_moves if move.to_square == square]
            return any(VALUES[board.piece_type_at(taker)] == VALUES[mover] for taker in takers)

        def has_opposition(_):
            kings = [after.king(color) for color in chess.COLORS]
            return all(abs(side(kings[0]) - side(kings[1])) % 2 == 0 for side in (chess.square_file, chess.square_rank))

        def targets(found):
            return [chess.parse_square(name) for name in re.findall(SQUARE, found[1])]

        def gain(found):
            color = found[1] == "White"
            return balance(end, color) - balance(root, color)

        of_the_move = {
            r"seventh rank": lambda _: rank(us, to) == 7 and mover in (chess.ROOK, chess.QUEEN),
            r"(?:takes|on|contests|towards) the (half-)?open ([a-h])-file": is_open,
            rf"takes the ({SQUARE})-({SQUARE}) diagonal": is_on_diagonal,
            rf"aiming at the \w+ on ({SQUARE})": lambda found: at(found) in after.attacks(to),
            rf"the outpost (?:on )?({SQUARE})": is_outpost,
            rf"weak square ({SQUARE})": lambda found: at(found) == to and not pawns_ahead(after, us, to, [-1, 1]),
            r"invades": lambda _: rank(us, to) >= 5,
            r"centralises": lambda _: chess.BB_CENTER & chess.BB_SQUARES[to],
            r"(?:space|break|advances|passed pawn) (on the \w+side|in the centre)": lambda found: (
                mover == chess.PAWN and chess.FILE_NAMES[file] in WINGS[found[1]]
            ),
            rf"undermines the \w+ on ({SQUARE}), by attacking its guard on ({SQUARE})": undermines,
            rf"(?:against|supports|pressure on|defence of) the [\w ]+? on ({SQUARE})": lambda found: (
                at(found) in after.attacks(to)
            ),
            r"(?:pushes the|makes a) passed pawn": lambda _: any(is_passed(after, pawn) for pawn in self.squares),
            rf"the passed pawn on ({SQUARE})": lambda found: is_passed(after, at(found)),
            r"offers a trade": lambda _: can_trade(after, to),
            r"avoids a trade": lambda _: (
                not after.is_legal(chess.Move(self.squares[-1], to)) or not can_trade(after, to)
            ),
            r" trades ": lambda _: VALUES[root.piece_type_at(to)] == VALUES[mover] and after.attackers(not us, to),
            r"bishop pair": lambda _: len(root.pieces(chess.BISHOP, not us)) >= 2,
            r"restores the material": lambda _: balance(root, us) < 0 and balance(after, us) == 0,
            r"wins back material": lambda _: balance(root, us) < min(balance(after, us), 0),
            r"gives check": lambda _: after.is_check(),
            r"gets out of check": lambda _: root.is_check(),
            r"is (?:checkmate|a [\w-]+ mate)": lambda _: after.is_checkmate(),
            r"only legal move": lambda _: root.legal_moves.count() == 1,
            r" forks (.*?)(?:;|, and |$)": lambda found: all(square in after.attacks(to) for square in targets(found)),
            r" attacks (.*), threatening": lambda found: all(after.attackers(us, square) for square in targets(found)),
            r"to capture\.": lambda _: all(after.is_capture(move) for move in after.legal_moves),
            r"opposition": has_opposition,
        }
        of_the_line = {
            r"(White|Black) has (?:won|promoted)": lambda found: gain(found) > 0 or root.move_stack,
            r"(White|Black) has given up": lambda found: gain(found) < 0 or root.move_stack,
            r"forces mate in (\d+): ": lambda found: end.is_checkmate() and len(self.line) <= 2 * int(found[1]),
            rf"an isolated pawn on ({SQUARE})": lambda found: (
                not any(pawns(end, not us, chess.square_file(at(found)) + offset) for offset in (-1, 1))
            ),
            r"doubled pawns on the (.)-file": lambda found: len(pawns(end, not us, "abcdefgh".index(found[1]))) > 1,
            r"[Aa]fter \d+\.+ ([^,:]*)": lambda found: re.sub(r"\d+\.+ |[+#]|\.$", "", found[1]) in " ".join(self.sans),
            r"(?:threatening|threatens|threat of|allows|misses) ([^ ,.]*\d[^ ,.]*)": lambda found: (
                found[1].rstrip("+#") in self.sans
            ),
        }
        for pattern, holds in ((of_the_move if is_about_the_move else {}) | of_the_line).items():
            if found := re.search(pattern, text):
                yield pattern, holds(found)


def explain(game, board, *more):
    moves = " ".join(move.uci() for move in board.move_stack)
    command = [FLENN, "explain", "--variant", game, "--moves", moves, "--nodes", "6000", "--hash", "1", "--json", *more]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def explained_positions(rng):
    """Positions of games that follow flenn's own lines, with a move at random now and then."""
    while True:
        game = rng.choice(GAMES)
        board = chess.variant.find_variant(game)()
        while not board.is_game_over(claim_draw=True) and board.ply() < 140:
            other = rng.choice(list(board.legal_moves))
            found = explain(game, board, "--why", other.uci())
            yield game, board, found
            for text in [other.uci()] if rng.random() < (0.7 if board.ply() < 4 else 0.1) else found["pv"][:7]:
                board.push_uci(text)


class Reasons(unittest.TestCase):
    def test_no_reason_is_false(self):
        rng, checks = random.Random(int(os.environ.get("FLENN_REASONS_SEED", "1"))), 0
        count = int(os.environ.get("FLENN_REASONS", "60"))
        for _, (game, board, found) in zip(range(count), explained_positions(rng), strict=False):
            self.assertLessEqual(len(found["reasons"]), 3)
            for part, move in [(found, found["bestmove"]), (found["why"], found["why"]["move"])]:
                for reason in part["reasons"]:
                    with self.subTest(game=game, fen=board.fen(), reason=reason):
                        self.assertIn(reason["text"], part["summary"])
                        claim = Claim(board, chess.Move.from_uci(move), reason)
                        verdicts = [*(("piece", holds) for holds in claim.pieces_are_there()), *claim.phrases_hold()]
                        self.assertEqual([pattern for pattern, holds in verdicts if not holds], [])
                        checks += len(verdicts)
        self.assertGreater(checks, count)
