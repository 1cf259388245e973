import assert from "node:assert/strict";
import { test } from "node:test";
import {
  analyse,
  FIREFOX,
  goTo,
  isInSight,
  label,
  moveList,
  play,
  press,
  retype,
  see,
  square,
  start,
  visit,
} from "./harness.js";

test("the rules drawer searches, gives sides, and says why a preset is disabled", async () => {
  const page = await visit("/?spec=chess+double-move");
  await see(page, "#chosen", "double-move");
  await press(page, "Add rules…");
  const drawer = page.locator("#drawer");
  assert.deepEqual(
    await drawer.locator("h3").allTextContents(),
    "King Objective Multi-move Movement Pieces".split(" "),
  );
  assert.ok(await drawer.getByRole("switch", { name: "monster-rules" }).isDisabled());
  await see(page, '#drawer [data-preset="monster-rules"]', "Cannot be combined with double-move");
  await see(page, '#drawer [data-preset="king-heals"]', "Needs piece-hp");
  for (const [word, preset] of Object.entries({ antichess: "suicide-chess", drops: "crazyhouse" })) {
    await drawer.getByLabel("Search the rules").fill(word);
    assert.ok((await drawer.locator("b").allTextContents()).includes(preset), word);
  }
  await drawer.getByLabel("Search the rules").fill("berolina");
  assert.deepEqual(await drawer.locator("b").allTextContents(), ["berolina-pawns", "berolina-pawns-2"]);
  await drawer.getByRole("switch", { name: "berolina-pawns", exact: true }).check();
  await drawer.getByLabel("Side of berolina-pawns").selectOption("Black");
  await page.waitForURL(/\?spec=chess\+double-move\+berolina-pawns@black$/);
});

test("a move by keyboard alone", async () => {
  const page = await analyse("chess");
  while (!(await page.locator("#board :focus").count())) await page.keyboard.press("Tab");
  for (const key of ["ArrowLeft", "Enter", "ArrowUp", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await see(page, "#moves", "d4");
  assert.deepEqual(await moveList(page), ["d4"]);
});

test("a phone in the dark: nothing overflows, and taps move", { skip: !!FIREFOX }, async () => {
  const page = await visit("/", { viewport: { width: 360, height: 700 }, hasTouch: true, colorScheme: "dark" });
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await see(page, "#layouts img");
  assert.equal(await overflow(), 0);
  await page.getByText("Start from a FEN").tap();
  await page.getByLabel("FEN or PGN").fill("7k/7p/8/8/8/8/3p4/7K b - - 0 1");
  await start(page, "Analyse");
  await square(page, "d2").tap();
  await square(page, "d1").tap();
  await page.getByRole("button", { name: "Knight" }).tap();
  await see(page, "#moves", "d1=N");
  await see(page, "#verdict .summary");
  assert.equal(await overflow(), 0);
  assert.equal(await ground(), "rgb(17, 20, 27)");
  await press(page, "Switch between light and dark");
  assert.equal(await ground(), "rgb(242, 243, 247)");
});

test("the link of a removed game still holds its rules", async () => {
  const page = await analyse("atomic+king-of-the-hill");
  const link = page.url();
  await page.getByRole("link", { name: "New game" }).click();
  await see(page, "#saved li", /White – Black.*White to move, after 0 half-moves/);
  await press(page, "Remove");
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await page.locator("#saved").waitFor({ state: "hidden" });
  await page.goto(link);
  await page.getByRole("link", { name: "Start a game with these rules" }).click();
  await see(page, "#chosen", /king-of-the-hill.*atomic/);
});

test("an error and the modes are in sight beside Start, and a double click makes one game", async () => {
  for (const viewport of [
    { width: 1280, height: 800 },
    { width: 1366, height: 657 },
    { width: 390, height: 750 },
  ]) {
    const page = await visit("/", { viewport });
    await page.waitForURL(/spec=chess$/);
    assert.ok(await isInSight(page, ".modes"), `at ${viewport.width}`);
    await retype(page, "Spec", "knightmate+double-move+atomic");
    await press(page, "Start");
    await see(page, "#problem", "cannot be combined");
    assert.ok(await isInSight(page, "#problem"), `at ${viewport.width}`);
  }
  const page = await visit("/");
  await see(page, "#preview .piece");
  await page.locator(".start").evaluate((button) => [1, 2].map(() => button.closest("form")?.requestSubmit()));
  await see(page, "#board .piece");
  assert.equal(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(".game.")).length), 1);
});

test("the preview shows a pasted PGN, which opens for study; a folded FEN does not count", async () => {
  const page = await visit("/");
  await page.getByText("Start from a FEN").click();
  await page.getByLabel("FEN or PGN").fill("1. e4 c5");
  await see(page, '#preview [aria-label="c5, black pawn"]');
  assert.ok(await page.getByRole("radio", { name: "Analyse" }).isChecked());
  await page.getByLabel("FEN or PGN").fill("4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
  await press(page, "horde");
  await start(page, "Analyse");
  assert.equal(await label(page, "a1"), "a1, white pawn");
  await page.locator("#rules button").click();
  await see(page, "dialog", "Black wins by taking all of White's pieces");
});

test("the rules dialog gives the options in force", async () => {
  const page = await analyse("chess+extinction-chess:queen+berolina-pawns@black");
  await page.locator("#rules button").first().click();
  await see(page, "dialog", "The target: queen");
  await see(page, "dialog", "For Black only");
});

test("typed moves need no capitals, F keeps the focus, and a reload keeps the move and the flip", async () => {
  const page = await analyse("chess");
  await play(page, "e2e4 e7e5");
  for (const text of ["nf3", "Qa1"]) {
    await page.getByLabel("Type a move").fill(text);
    await page.keyboard.press("Enter");
    await see(page, "#moves", "Nf3");
  }
  await see(page, "#toast", /^Illegal move 'Qa1' in this position$/);
  await goTo(page, "e5");
  await square(page, "d4").focus();
  await page.keyboard.press("f");
  assert.equal(await page.locator("#board :focus").getAttribute("data-square"), "d4");
  await page.reload();
  await see(page, "#moves [aria-current]", "e5");
  assert.equal(await page.locator("#near").getAttribute("data-color"), "black");
});

test("a click outlasts a move by flenn", async () => {
  const page = await visit("/");
  await start(page, "Watch flenn");
  await page.getByRole("button", { name: "Pause" }).hover();
  await page.mouse.down();
  await page
    .locator("#moves .move")
    .nth((await moveList(page)).length)
    .waitFor();
  await page.mouse.up();
  await see(page, "#prompts", "Resume");
});
