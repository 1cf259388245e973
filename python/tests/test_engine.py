"""flenn.Engine."""

import doctest
import select
import signal
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

from program import command

import flenn

FORK = "r3k3/8/8/3N4/8/8/PP5P/4K3 w"
# No machine searches this deep, and only a hung one takes this many seconds.
ENDLESS = 200
PATIENCE = 120

# Its second thread can find the engine busy only if the search has released the interpreter.
SEARCH_UNTIL_INTERRUPTED = f"""
import flenn, signal, sys, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
engine, game = flenn.Engine(threads=2), flenn.Game()

def announce():
    try:
        while True:
            engine.eval(game)
            time.sleep(0.01)
    except RuntimeError:
        print("searching", flush=True)

threading.Thread(target=announce).start()
try:
    while True:
        try:
            getattr(engine, sys.argv[1])(game, depth={ENDLESS})
        except RuntimeError:
            pass
except KeyboardInterrupt:
    print("interrupted at depth", engine.bestmove(game, depth=3)["depth"])
"""


class Answers(unittest.TestCase):
    def test_bestmove_answers_as_the_command_does_every_time(self) -> None:
        engine = flenn.Engine()
        for spec, moves in [("chess", "e4 c5"), ("chess", "e4 c5"), ("atomic", "Nf3"), ("chess", "f3 e5 g4 Qh4")]:
            found = engine.bestmove(flenn.Game(spec, moves=moves), nodes=5000, multipv=2)
            wanted = command("bestmove", "--variant", spec, "--moves", moves, "--nodes", "5000", "--multipv", "2")
            self.assertEqual(found | {"nps": 0}, wanted | {"nps": 0})

    def test_eval_answers_as_the_command_does(self) -> None:
        engine, game = flenn.Engine(), flenn.Game("chess", FORK)
        found = engine.eval(game)
        self.assertEqual(found, command("eval", "--fen", FORK))
        node = found["terms"][0]["node"]
        self.assertEqual(engine.eval(game, set={node: 0.0}), command("eval", "--fen", FORK, "--set", f"{node}=0"))
        self.assertNotEqual(engine.eval(game, set={node: 0.0})["cp"], found["cp"])

    def test_explain_answers_as_the_command_does_and_draws(self) -> None:
        found = flenn.Engine().explain(game=flenn.Game("chess", FORK), depth=8, why="Nf6+", svg=True)
        self.assertIn("Nc7+ forks", "".join(ElementTree.fromstring(found.pop("svg")).itertext()))
        self.assertEqual(found, command("explain", "--fen", FORK, "--depth", "8", "--why", "Nf6+"))

    def test_a_kept_hash_table_shortens_the_next_search(self) -> None:
        engine = flenn.Engine(keep_hash=True, hash=2)
        first, second = (engine.bestmove(flenn.Game(), depth=9)["nodes"] for _ in range(2))
        self.assertLess(second, first)

    def test_a_low_elo_plays_at_random(self) -> None:
        engine = flenn.Engine()
        self.assertGreater(len({engine.bestmove(flenn.Game(), elo=800, depth=9)["bestmove"] for _ in range(25)}), 2)

    def test_bad_input_names_its_cause(self) -> None:
        engine, game = flenn.Engine(), flenn.Game()
        self.assertRaisesRegex(flenn.Error, "depth must be at least 1, not -3", engine.bestmove, game, depth=-3)
        self.assertRaisesRegex(flenn.Error, "elo must be from 800", engine.bestmove, game, elo=5)
        self.assertRaisesRegex(flenn.Error, "no node is named 'x'", engine.eval, game, set={"x": 1})
        self.assertRaisesRegex(flenn.MoveError, "'e5'", engine.explain, game, why="e5")
        self.assertRaisesRegex(flenn.Error, "threads must be from 1", flenn.Engine, threads=0)
        self.assertRaisesRegex(flenn.FileError, "test_engine.py.*not a net", flenn.Engine, net=__file__)

    def test_the_examples_of_the_manual(self) -> None:
        manual = Path(__file__).resolve().parents[2] / "docs" / "python.md"
        examples = manual.read_text(encoding="utf-8").replace("```", "")
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        results = runner.run(doctest.DocTestParser().get_doctest(examples, {}, manual.name, str(manual), 0))
        self.assertEqual((results.failed, doctest.testmod(flenn).failed), (0, 0))
        self.assertGreater(results.attempted, 10)


class LongSearches(unittest.TestCase):
    def test_another_thread_plays_on_and_stops_the_search(self) -> None:
        engine, game = flenn.Engine(), flenn.Game()
        with ThreadPoolExecutor() as pool:
            search = pool.submit(engine.bestmove, game.copy(), depth=ENDLESS)
            self.assertEqual(flenn.Engine().bestmove(game, depth=4)["depth"], 4)
            while not search.done():
                engine.stop()
        self.assertIn(search.result()["bestmove"], game.legal_moves())

    def test_ctrl_c_interrupts_a_search_and_the_engine_lives_on(self) -> None:
        for method in "bestmove", "explain":
            program = [sys.executable, "-B", "-c", SEARCH_UNTIL_INTERRUPTED, method]
            with subprocess.Popen(program, stdout=subprocess.PIPE, text=True) as python:
                try:
                    assert python.stdout
                    self.assertTrue(select.select([python.stdout], [], [], PATIENCE)[0])
                    self.assertEqual(python.stdout.readline(), "searching\n")
                    python.send_signal(signal.SIGINT)
                    self.assertEqual(python.communicate(timeout=PATIENCE)[0], "interrupted at depth 3\n")
                finally:
                    python.kill()
