// The rules, as JavaScript sees them.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { loadRules } from "../package/index.js";

const { Catalog, Game } = await loadRules();

test("every perft case of the Rust tests has the same counts", () => {
  const folder = new URL("../../game/rules/tests/perft/", import.meta.url);
  const lines = readdirSync(folder).flatMap((file) => readFileSync(new URL(file, folder), "utf8").split("\n"));
  const cases = lines.filter((line) => line && !line.startsWith("#"));
  assert.ok(cases.length > 100);
  for (const line of cases) {
    const [spec, fen, counts = ""] = line.split(" ; ");
    const game = new Game(spec, fen);
    assert.equal(Array.from(counts.split(" "), (_, at) => game.perft(at + 1)).join(" "), counts, line);
  }
});

test("a game is played to its end, and taken back", () => {
  const game = new Game();
  assert.deepEqual([game.legalMoves().length, game.san("g1f3"), game.result(), game.undo()], [20, "Nf3", null, false]);
  for (const move of ["f3", "e7e5", "g4"]) game.play(move);
  const before = game.fen();
  assert.deepEqual(game.play("d8h4"), { uci: "d8h4", san: "Qh4#" });
  assert.deepEqual(game.result(), { score: "0-1", reason: "checkmate" });
  assert.deepEqual([game.turn(), game.checked(), game.legalMoves()], ["white", ["e1"], []]);
  assert.match(game.pgn(), /1\. f3 e5 2\. g4 Qh4# 0-1/);
  assert.deepEqual([game.undo(), game.fen(), game.moves()], [true, before, ["f2f3", "e7e5", "g2g4"]]);
});

test("a variants file names new games", () => {
  const catalog = new Catalog("[mine:chess]\r\nstartFen = 4k3/8/8/8/8/8/8/R3K3 w - - 0 1\r\n");
  assert.equal(catalog.game("mine").legalMoves().length, 15);
  assert.ok(catalog.list().variants.some(({ name }) => name === "mine"));
  assert.throws(() => new Game("mine"), /mine/);
});

test("bad input throws an error that names it, and changes nothing", () => {
  const game = new Game("atomic");
  assert.throws(() => new Game("atomik"), /atomik/);
  assert.throws(() => new Game("chess", "4k3/8/8/8/8/8/8/4K3 x"), /'x'/);
  assert.throws(() => game.play("e5"), /e5/);
  assert.throws(() => game.play(/** @type {any} */ (4)), /expected a string/);
  for (const depth of [-1, 1.5, 1e9, Number.NaN]) assert.throws(() => game.perft(depth), /whole number from 0 to 64/);
  assert.equal(game.fen(), new Game("atomic").fen());
});
