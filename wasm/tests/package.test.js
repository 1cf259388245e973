// The package as npm delivers it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const project = mkdtempSync(join(tmpdir(), "flenn café "));

/**
 * @param {string} program
 * @param {string[]} flags
 */
const run = (program, ...flags) => execFileSync(program, flags, { cwd: project, encoding: "utf8" }).trim();

before(() => {
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  const archive = run("npm", "pack", "--silent", beside("../package"));
  run("npm", "install", "--silent", "--offline", "--no-audit", "--no-fund", archive);
});

after(() => rmSync(project, { recursive: true }));

test("the examples of the README and the manual run once it is installed", () => {
  const text = ["../package/README.md", "../../docs/webassembly.md"].map((page) => readFileSync(beside(page))).join();
  const examples = [...text.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1] ?? "");
  assert.ok(examples.length > 1);
  for (const example of examples) assert.notEqual(run("node", "--input-type=module", "--eval", example), "");
});

test("its types accept good calls and refuse bad ones", () => {
  const code = `
    import { Engine, type Game, loadRules } from "flenn";
    const game: Game = new (await loadRules()).Game("atomic");
    const score: "1-0" | "0-1" | "1/2-1/2" | undefined = game.result()?.score;
    const lines: string[] = await new Engine({ onLine: (line) => line.length }).ask("uci", "uciok");
    // @ts-expect-error
    game.play(4);
    // @ts-expect-error
    new Engine({ nets: 4 });`;
  writeFileSync(join(project, "use.ts"), code);
  assert.equal(run(beside("../node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "use.ts"), "");
});

test("its version is the program's", () => {
  const { version } = JSON.parse(readFileSync(join(project, "node_modules/flenn/package.json"), "utf8"));
  assert.equal(run(process.env.FLENN ?? "flenn", "--version").split("\n")[0], `flenn ${version}`);
});
