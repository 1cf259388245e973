import assert from "node:assert/strict";
import { test } from "node:test";
import { act, analyse, label, marked, moveList, press, see, square, start, visit } from "./harness.js";

test("an explanation: bar, arrows, heat map, gates, forest and why not", async () => {
  const page = await analyse("chess");
  await act(page, "Import FEN or PGN…");
  await page.getByRole("textbox", { name: "FEN or PGN" }).fill("q3k3/7p/8/3N4/7b/8/PP3PPP/4K3 w - - 0 1");
  await press(page, "Open");
  await see(page, '[aria-label="d5, white knight"]');
  await page.getByRole("switch", { name: "Reasons" }).check();

  await see(page, "#verdict .summary", /Nc7\+.*fork/);
  await see(page, '#arrows .best[data-arrow="d5c7"]');
  await see(page, '#arrows .pin[data-arrow="h4e1"]');
  assert.match((await page.locator("#gauge").getAttribute("aria-label")) ?? "", /^\+\d.* for White/);

  await page.getByLabel("Heat map").check();
  assert.match((await square(page, "b3").getAttribute("style")) ?? "", /heat-white.*--heat: [1-9]/);

  await page.locator("#gates .more button").click();
  const gate = page.locator('#gates [data-squares]:not([data-squares=""])').first();
  await gate.hover();
  assert.deepEqual(await marked(page, "lit"), (await gate.getAttribute("data-squares"))?.split(" ").sort());
  await page.locator("#verdict").hover();
  assert.deepEqual(await marked(page, "lit"), []);

  await page.locator("#forest > details > summary", { hasText: "Nc7+" }).click();
  await see(page, "#forest [open] details summary", /^K/);

  await page.getByLabel("Why not this move?").selectOption({ label: "Nf6+" });
  await see(page, "#why", /Nf6\+.* is worse than Nc7\+/);
  await see(page, '#arrows .why[data-arrow="d5f6"]');

  await square(page, "d5").dragTo(square(page, "c7"));
  await see(page, '#arrows .fork[data-arrow="c7a8"]');
  await see(page, '#arrows .hanging[data-arrow="c7a8"]');
  await see(page, "#tactics", "Knight c7 forks queen a8 and king e8");
});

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
  await drawer.getByLabel("Search the rules").fill("berolina");
  assert.deepEqual(await drawer.locator("b").allTextContents(), ["berolina-pawns", "berolina-pawns-2"]);
  await drawer.getByRole("switch", { name: "berolina-pawns", exact: true }).check();
  await drawer.getByLabel("Side of berolina-pawns").selectOption("Black");
  await page.waitForURL(/\?spec=chess\+double-move\+berolina-pawns@black$/);
});

test("a PGN comes in, is stepped through, branches and goes out; its comment stays text", async () => {
  const comment = "<script>alert(1)</script><b>bold</b>";
  const page = await analyse("chess", `[White "<i>W</i>"]\n\n1. e4 {${comment}} e5 2. Nf3 Nc6 *`);
  assert.equal(await page.locator(".comment").textContent(), comment);
  assert.equal(await page.locator("#near .name").textContent(), "<i>W</i>");
  await press(page, "e5");
  await page.keyboard.press("ArrowLeft");
  await see(page, "#moves [aria-current]", "e4");
  assert.equal(await label(page, "e7"), "e7, black pawn");
  await square(page, "c7").dragTo(square(page, "c5"));
  await see(page, "#moves [aria-current]", "c5");
  await press(page, "Back to the main line");
  await see(page, "#moves [aria-current]", "Nc6");
  await act(page, "Export FEN or PGN…");
  assert.match(await page.getByRole("textbox", { name: "FEN" }).inputValue(), /^r1bqkbnr\/pppp1ppp\/2n5\//);
  assert.ok((await page.getByRole("textbox", { name: "PGN" }).inputValue()).includes(`{${comment}} 1... e5`));
});

test("a move by keyboard alone", async () => {
  const page = await analyse("chess");
  while (!(await page.locator("#board :focus").count())) await page.keyboard.press("Tab");
  for (const key of ["ArrowLeft", "Enter", "ArrowUp", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await see(page, "#moves", "d4");
  assert.deepEqual(await moveList(page), ["d4"]);
});

test("a phone in the dark: nothing overflows, and taps move", async () => {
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
  await see(page, "#gates li");
  assert.equal(await overflow(), 0);
  assert.equal(await ground(), "rgb(17, 20, 27)");
  await press(page, "Switch between light and dark");
  assert.equal(await ground(), "rgb(242, 243, 247)");
});

test("the link of a removed game still holds its rules", async () => {
  const page = await analyse("atomic+king-of-the-hill");
  const link = page.url();
  await page.getByRole("link", { name: "New game" }).click();
  await press(page, "Remove");
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await page.locator("#saved").waitFor({ state: "hidden" });
  await page.goto(link);
  await page.getByRole("link", { name: "Start a game with these rules" }).click();
  await see(page, "#chosen", /king-of-the-hill.*atomic/);
});
