// The UCI engine in each kind of host, held against the native program.

/** @typedef {typeof import("../package/index.js")} Flenn */
/** @typedef {<T>(script: (flenn: Flenn, input: string) => Promise<T>, input?: string) => Promise<T>} Host */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { describe, test } from "node:test";
import * as flenn from "../package/index.js";
import { serve, visit } from "./browser.js";

const PACKAGE = new URL("../package/", import.meta.url);
const ISOLATING = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

/**
 * Runs scripts in a page at `origin`, with the package that is at `files`.
 * @param {{ origin: string, files: string }} site
 * @returns {Host}
 */
const inPageOf =
  ({ origin, files }) =>
  async (script, input = "") =>
    (await visit(origin)).evaluate(`import("${files}index.js").then((m) => (${script})(m, ${JSON.stringify(input)}))`);

/** @type {Record<string, Host>} */
const HOSTS = {
  "in Node": (script, input = "") => script(flenn, input),
  "in a page": async (script, input) => inPageOf(await serve(PACKAGE))(script, input),
  "in an isolated page": async (script, input) => inPageOf(await serve(PACKAGE, ISOLATING))(script, input),
};

/**
 * What the engine prints for some commands. A search must have ended before `ucinewgame` is obeyed.
 * @param {Flenn} flenn
 * @param {string} commands
 */
async function transcript({ Engine }, commands) {
  const engine = new Engine();
  return engine.ask(`${commands}\nucinewgame\nisready`, "readyok").finally(() => engine.close());
}

/** @param {string} commands */
async function nativeTranscript(commands) {
  const child = spawn(process.env.FLENN ?? "flenn", { stdio: ["pipe", "pipe", "inherit"] });
  child.stdin.write(`${commands}\nucinewgame\nisready\n`);
  const lines = [];
  for await (const line of createInterface(child.stdout)) if (lines.push(line) && line === "readyok") break;
  child.kill();
  return lines;
}

/**
 * Leaves out what depends on the clock, and the checksums that only the native program prints.
 * @param {string[]} lines
 */
const comparable = (lines) =>
  lines.map((line) => line.replace(/ (nps|time) \d+| \d+ nps$/g, "").replace(/^(info string net \S+) \w{8}/, "$1"));

/** @param {string[]} lines */
const bestmoves = (lines) => lines.filter((line) => line.startsWith("bestmove")).map((line) => line.split(" ")[1]);

test("bench, and a search of each family of rules, give what the native program gives", async () => {
  const games = ["atomic", "crazyhouse", "antichess", "horde", "chess+double-move", "minishogi", "xiangqi", "chess"];
  const searches = games.map((game) => `setoption name Rules value ${game}\nposition startpos\ngo nodes 20000`);
  const commands = ["bench", ...searches, "setoption name Explain value true", "go depth 6", "go perft 3"].join("\n");
  const lines = await inPageOf(await serve(PACKAGE))(transcript, commands);
  assert.match(lines[0] ?? "", /^\d+ nodes \d+ nps$/);
  assert.deepEqual(comparable(lines), comparable(await nativeTranscript(commands)));
});

for (const [name, host] of Object.entries(HOSTS)) {
  describe(name, () => {
    test("go infinite reports as it goes, answers isready, and waits for stop", async () => {
      const { before, after } = await host(async ({ Engine }) => {
        const engine = new Engine();
        const before = await engine.ask("position startpos moves e2e4\ngo infinite", "info");
        while (!before.at(-1)?.startsWith("info depth 9")) before.push(...(await engine.ask("", "info")));
        before.push(...(await engine.ask("isready", "readyok")));
        const after = await engine.ask("stop", "bestmove");
        after.push(...(await engine.ask("go depth 5", "bestmove")));
        engine.close();
        return { before, after };
      });
      assert.deepEqual(bestmoves(before), []);
      assert.equal(bestmoves(after).length, 2);
      assert.match(after.at(-2) ?? "", /^info depth 5 /, "the stop must not reach the next search");
    });

    test("every go gets one bestmove, however it is ended", async () => {
      const commands = [
        "go depth 99\nstop",
        "go infinite\ngo depth 2",
        "go ponder movetime 1\nponderhit",
        "go ponder depth 99\nstop",
        "go movetime 50",
        "position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1\ngo infinite\nstop",
      ];
      const moves = bestmoves(await host(transcript, commands.join("\n")));
      assert.deepEqual(
        moves.map((move) => move === "0000"),
        [false, false, false, false, false, false, true],
      );
    });
  });
}

test("bad commands, and those that need files or threads, are errors that the engine outlives", async () => {
  const bad = ["position fen 8/8", "setoption name Threads value 2", "setoption name Hash value 4096", "xboard"];
  const files = ["EvalFile", "VariantPath", "SyzygyPath"].map((name) => `setoption name ${name} value a`);
  const lines = await transcript(flenn, [...bad, ...files, "position startpos", "go depth 1", "uci"].join("\n"));
  const causes = [
    /FEN|ranks|board/,
    /from 1 to 1,/,
    /from 1 to 1024/,
    /XBoard/,
    /not supported/,
    /not supported/,
    /Syzygy/,
  ];
  for (const [at, cause] of causes.entries()) assert.match(lines[at] ?? "", cause);
  assert.notEqual(bestmoves(lines)[0] ?? "0000", "0000");
  assert.ok(lines.includes("uciok") && !lines.some((line) => line.startsWith("option name EvalFile")));
});

test("it fetches the net of the game that is played, once, and no other", async () => {
  const site = await serve(PACKAGE);
  const search = "position startpos\ngo depth 2";
  await inPageOf(site)(transcript, `uci\nsetoption name UCI_Variant value giveaway\n${search}\n${search}`);
  const nets = site.requests.filter((name) => name.includes("safetensors"));
  assert.deepEqual(nets, ["dist/nets/antichess.safetensors.zst"]);
});

test("a net that is missing or damaged costs only the searches that need it", async () => {
  const site = await serve(PACKAGE);
  site.replaced.set("dist/nets/chess.safetensors.zst", null).set("dist/nets/horde.safetensors.zst", "<html>");
  const searches = ["chess", "horde", "atomic"].map((game) => `setoption name UCI_Variant value ${game}\ngo depth 2`);
  const lines = await inPageOf(site)(transcript, searches.join("\n"));
  assert.match(lines.join("\n"), /chess.safetensors.zst: status 404\n.*\nbestmove 0000\n.*net horde: not a net/);
  assert.match(bestmoves(lines).join(" "), /^0000 0000 [a-h]\d[a-h]\d$/);
});

test("the package and the nets can be on other sites", async () => {
  const open = { "access-control-allow-origin": "*" };
  const [page, cdn, nets] = [await serve(PACKAGE), await serve(PACKAGE, open), await serve(PACKAGE, open)];
  const lines = await inPageOf({ origin: page.origin, files: cdn.files })(
    ({ Engine }, nets) => new Engine({ nets }).ask("go depth 3\ngo depth 99\nstop", "bestmove"),
    `${nets.files}dist/nets`,
  );
  assert.notEqual(bestmoves(lines)[0], "0000");
  assert.deepEqual(nets.requests, ["dist/nets/chess.safetensors.zst"]);
});

test("an engine that cannot start, or has ended, says why", async () => {
  const ask = /** @param {Flenn} flenn */ ({ Engine }) => new Engine().ask("uci", "uciok");
  for (const [file, cause] of Object.entries({ "dist/flenn_bg.wasm": /wasm: status 404/, "worker.js": /its worker/ })) {
    const site = await serve(PACKAGE);
    site.replaced.set(file, null);
    await assert.rejects(inPageOf(site)(ask), cause);
  }
  const strict = await serve(PACKAGE, { "content-security-policy": "connect-src 'self'" });
  await assert.rejects(inPageOf(strict)(ask), /must allow blob:/);
  await assert.rejects(new flenn.Engine({ variants: "[[variant]]" }).ask("uci", "uciok"), /variants:1: .*name/);
  const engine = new flenn.Engine();
  await assert.rejects(engine.ask("go infinite\nquit", "uciok"), /has been closed/);
  assert.throws(() => engine.send("uci"), /has been closed/);
});
