// The board from static files, in a folder below a site's root.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve, visit } from "./browser.js";

const SITE = pathToFileURL(`${process.env.SITE}/`);

/** @type {(page: Page, selector: string, text?: string | RegExp) => Promise<void>} */
const see = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, count: number) => Promise<void>} */
const seeMoves = (page, count) => page.locator(`#moves .move >> nth=${count - 1}`).waitFor();

/** @type {(page: Page, mode: string) => Promise<void>} */
async function start(page, mode) {
  await page.getByRole("radio", { name: mode }).check();
  await page.locator("#setup .start").click();
  await see(page, "#board .piece");
}

/** @type {(page: Page, from: string, to: string) => Promise<void>} */
async function move(page, from, to) {
  await page.locator(`#board .movable[data-square="${from}"]`).click();
  await page.locator(`#board [data-square="${to}"]`).click();
}

test("a game against flenn needs one net, outlives a reload, follows another tab, and is deleted", async () => {
  const site = await serve(SITE);
  const page = await visit(`${site.files}?spec=atomic`);
  assert.ok(await page.getByText("Invite a friend").isHidden());
  await start(page, "Play flenn");
  await move(page, "g1", "f3");
  await seeMoves(page, 2);
  const nets = new Set(site.requests.filter((name) => name.includes("safetensors")));
  assert.deepEqual([...nets], ["package/dist/nets/atomic.safetensors.zst"]);

  await page.reload();
  await seeMoves(page, 2);
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await move(tab, "a2", "a3");
  await seeMoves(page, 4);

  await tab.locator("a.brand").click();
  await see(tab, "#saved-games", "after 4 half-moves");
  await press(tab, "Remove");
  await tab.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await see(page, "#why-gone", "This browser has no such game");
});

test("a pasted game gets its reasons and a review, and is exported", async () => {
  const page = await visit((await serve(SITE)).files);
  await page.getByText("Start from a FEN").click();
  await page.getByLabel("FEN or PGN").fill("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *");
  await start(page, "Analyse");
  await see(page, "#reasons", "Qxf7#");
  await press(page, "Review the game");
  await see(page, "#accuracy", /Black.*1 \?\?/);
  await press(page, "Actions");
  await press(page, "Export FEN or PGN…");
  assert.match(await page.getByRole("textbox", { name: "PGN" }).inputValue(), /3\. Qh5 Nf6/);
});

test("a game is invented and played", async () => {
  const page = await visit((await serve(SITE)).files);
  await page.getByRole("link", { name: "Invent a game" }).click();
  await page.getByText("Paste a variants.ini").click();
  await page.getByLabel("Variants file").fill("[tiny:losalamos]\nstalemateValue = loss");
  await see(page, "#chosen", "stalemate-wins");
  await press(page, "Play flenn");
  await move(page, "b1", "c3");
  await seeMoves(page, 2);
});

test("a net that does not come is named, and a reload tries again", async () => {
  const site = await serve(SITE);
  site.replaced.set("package/dist/nets/chess.safetensors.zst", null);
  const page = await visit(site.files);
  await start(page, "Play flenn");
  await move(page, "e2", "e4");
  await see(page, "#trouble", /chess.safetensors.zst: status 404/);
  site.replaced.clear();
  await page.reload();
  await seeMoves(page, 2);
});

test("a module that does not come is named", async () => {
  const site = await serve(SITE);
  site.replaced.set("package/dist/flenn_bg.wasm", null);
  await see(await visit(`${site.files}game.html?id=1`), "#loading", /flenn_bg.wasm: status 404/);
});
