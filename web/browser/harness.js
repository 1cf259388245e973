// A real server and a real browser for one file of tests, and what a player does with them.

/** @import { ChildProcess } from "node:child_process" */
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { chromium, firefox } from "playwright-core";

/** Only a failing test waits this long, so it can be generous to a busy machine. */
const PATIENCE_MS = 45_000;

/** Where Firefox is, if the tests are to run in that. */
export const FIREFOX = process.env.FIREFOX;

const folder = mkdtempSync(join(tmpdir(), "flenn-board-"));
/** @type {Browser} */
let browser;
/** @type {ChildProcess} */
let server;
let url = "";
/** @type {string[]} */
const faults = [];

/** After the first time, on the same port. */
export async function startServer() {
  const flags = ["serve", "--port", url ? new URL(url).port : "0", "--data-dir", folder];
  const child = spawn(process.env.FLENN ?? "flenn", flags, { stdio: ["ignore", "pipe", "ignore"] });
  server = child;
  for await (url of createInterface(child.stdout)) return;
  assert.fail("the server did not start");
}

/** A stopped server keeps its sockets open and says nothing, as a cut network does. */
export const freezeServer = (isFrozen = true) => server.kill(isFrozen ? "SIGSTOP" : "SIGCONT");

export async function killServer() {
  if (server.kill("SIGKILL")) await once(server, "exit");
}

before(async () => {
  await startServer();
  // That channel drives an ordinary Firefox, through WebDriver BiDi.
  browser = FIREFOX
    ? await firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX })
    : await chromium.launch({ executablePath: process.env.CHROMIUM });
});

afterEach(async () => {
  freezeServer(false);
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  await browser?.close();
  await killServer();
  rmSync(folder, { recursive: true });
});

/**
 * Opens a page in a browser profile of its own. A script error, or a request to anywhere else, fails the test.
 * @param {string} link
 * @param {BrowserContextOptions} options
 */
export async function visit(link, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  // Firefox reports a lost socket as an error of the page.
  page.on("pageerror", ({ message, stack }) => message.includes(" ws://") || faults.push(`${message}\n${stack}`));
  page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
  page.on("request", (request) => request.url().replace("blob:", "").startsWith(url) || faults.push(request.url()));
  await page.goto(new URL(link, url).href);
  return page;
}

/**
 * Waits for an element that holds some text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} [text]
 */
export const see = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/**
 * @param {Page} page
 * @param {string} name
 */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * Types over a field's text. Firefox sends no `change` after a field is only filled.
 * @param {Page} page
 * @param {string} name
 * @param {string} text
 */
export async function retype(page, name, text) {
  await page.getByLabel(name, { exact: true }).selectText();
  await page.keyboard.type(text);
}

/**
 * Presses Start on the page that sets up a game.
 * @param {Page} page
 * @param {string} mode
 */
export async function start(page, mode) {
  await page.getByRole("radio", { name: mode }).check();
  await page.locator("#setup .start").click();
  await see(page, "#board .piece");
}

/**
 * @param {string} spec
 * @param {string} [from] A FEN or a PGN.
 * @param {BrowserContextOptions} [options]
 */
export async function analyse(spec, from, options) {
  const page = await visit(`/?spec=${spec}`, options);
  if (from) {
    await page.getByText("Start from a FEN").click();
    await page.getByLabel("FEN or PGN").fill(from);
  }
  // Searches would only slow down the tests that do not look at them.
  await page.evaluate(() => localStorage.setItem("flenn.reasons.analysis", "false"));
  await start(page, "Analyse");
  return page;
}

/**
 * @param {Page} page
 * @param {string} name
 */
export const square = (page, name) => page.locator(`#board [data-square="${name}"]`);

/**
 * @param {Page} page
 * @param {string} name
 */
export const label = (page, name) => square(page, name).getAttribute("aria-label");

/**
 * The squares that bear a mark, in alphabetical order.
 * @param {Page} page
 * @param {string} mark
 */
export const marked = (page, mark) =>
  page.$$eval(`#board .${mark}`, (squares) => squares.map((square) => square.dataset.square).sort());

/** @param {Page} page */
export const moveList = (page) => page.locator("#moves .san").allTextContents();

/**
 * Plays moves such as `e2e4` by clicking, and waits until each is in the move list.
 * @param {Page} page
 * @param {string} moves
 */
export async function play(page, moves) {
  for (const move of moves.split(" ")) {
    const [from = "", to = ""] = move.match(/[a-l]\d+/g) ?? [];
    await see(page, `#board .movable[data-square="${from}"]`);
    const played = (await moveList(page)).length;
    await square(page, from).click();
    await square(page, to).click();
    await page.locator("#moves .move").nth(played).waitFor();
  }
}

/**
 * @param {Page} page
 * @param {string} item
 */
export async function act(page, item) {
  await press(page, "Actions");
  await press(page, item);
}

/**
 * Goes to a move in the list.
 * @param {Page} page
 * @param {string} san
 */
export async function goTo(page, san) {
  const move = page.locator("#moves .move", { has: page.getByText(san, { exact: true }) }).first();
  await move.click();
  await move.and(page.locator("[aria-current]")).waitFor();
}

/**
 * The moves of the export dialog's PGN, and its tags.
 * @param {Page} page
 */
export async function exported(page) {
  await act(page, "Export FEN or PGN…");
  const [tags = "", moves = ""] = (await page.getByRole("textbox", { name: "PGN" }).inputValue()).split("\n\n");
  await press(page, "Close");
  return { tags, moves: moves.replaceAll("\n", " ") };
}

/**
 * Whether all of an element is on the screen, with nothing over its middle.
 * @param {Page} page
 * @param {string} selector
 */
export const isInSight = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const isUncovered = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
      return isUncovered && top >= 0 && bottom <= innerHeight;
    });
