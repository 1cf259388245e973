import assert from "node:assert/strict";
import { test } from "node:test";
import { act, analyse, exported, freezeServer, goTo, isInSight, label, marked, press, see, square } from "./harness.js";

test("a PGN is stepped through, branches and goes out whole; its comment stays text", async () => {
  const comment = "<script>alert(1)</script><b>bold</b>";
  const tags = '[Event "Open [A]"]\n[Date "1999.01.20"]\n[White "<i>W</i>"]\n\n';
  const page = await analyse(
    "chess",
    `${tags}1. e4 {[%eval -0.3] [%clk 0:02:58] ${comment}} e5?! (1... e6 2. d4) 2. Nf3 1-0`,
  );
  assert.equal(await page.locator(".comment").textContent(), comment);
  assert.deepEqual(await page.locator("#moves > li").allTextContents(), [
    "1e4−0.30 · 2:58",
    comment,
    "1e5?!",
    "1…e6 2.d4 ",
    "2Nf3",
  ]);
  assert.equal(await page.locator("#near .name").textContent(), "<i>W</i>");

  await goTo(page, "e5");
  await page.keyboard.press("ArrowDown");
  await see(page, "#moves [aria-current]", "e6");
  await see(page, "#near .clock", "2:58");
  await square(page, "d2").dragTo(square(page, "d3"));
  await see(page, "#moves .variation .variation [aria-current]", "d3");
  await act(page, "Comment…");
  await page.getByRole("textbox", { name: "Comment" }).fill("quiet");
  await page.getByRole("dialog").getByRole("combobox").selectOption("!?");
  await press(page, "Save");
  await see(page, "#moves", "d3!?quiet");
  const pgn = await exported(page);
  assert.match(pgn.tags, /Event "Open \[A\]".*Date "1999.01.20"/s);
  assert.equal(
    pgn.moves,
    `1. e4 {[%eval -0.3] [%clk 0:02:58] ${comment}} 1... e5?! (1... e6 2. d4 (2. d3!? {quiet})) 2. Nf3 1-0`,
  );

  await act(page, "Delete from here…");
  await press(page, "Delete from here");
  await see(page, "#moves [aria-current]", "e6");
  await press(page, "Back to the main line");
  await see(page, "#moves [aria-current]", "e4");
  assert.equal(await label(page, "e7"), "e7, black pawn");
});

test("a game is chosen among those of a large file", async () => {
  const games = Array.from(
    { length: 400 },
    (_, at) => `[White "P${at}"]\n\n1. ${at === 350 ? "b3" : "e4"} {${"x ".repeat(400)}} *`,
  );
  const page = await analyse("chess");
  await act(page, "Import FEN or PGN…");
  const file = { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(games.join("\n\n")) };
  await page.getByLabel("Or choose a file").setInputFiles(file);
  await page.waitForFunction(() => document.querySelector("textarea")?.value);
  await press(page, "Open");
  await press(page, "Game 1 of 400…");
  await page.getByLabel("Search the games").fill("p350");
  await page.getByRole("button", { name: "351. P350" }).click();
  await see(page, "#moves [aria-current]", "b3");
  await see(page, "#about", "Game 351 of 400");
});

test("a review marks a blunder, which can be tried again", async () => {
  const page = await analyse("chess", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
  await press(page, "Review the game");
  await see(page, "#graph");
  await see(page, "#accuracy", /White\d+% accuracy.*Black.*1 \?\?/);
  await goTo(page, "Nf6");
  await see(page, "#note", /Nf6\?\? \(#1\).*Qxf7#/);
  await press(page, "Try again at 3… Nf6");
  await see(page, '#board .movable[data-square="a7"]');
  await square(page, "a7").dragTo(square(page, "a6"));
  await see(page, "#practice", "a6 is not enough. The answer is Qxf7#");
  await square(page, "g7").dragTo(square(page, "g6"));
  await see(page, "#practice .right", "Yes, g6");
  await press(page, "Done");
  await page.reload();
  await see(page, '#moves [data-mark="??"]', "Nf6");
});

test("the reasons: sentences, lines, topics, heat map, why not, gates and forest", async () => {
  const page = await analyse("chess", "q3k3/7p/8/3N4/7b/8/PP3PPP/4K3 w - - 0 1");
  await page.getByRole("switch", { name: "Reasons" }).check();
  await see(page, "#verdict .summary", /Nc7\+.*fork/);
  await see(page, '#arrows .best[data-arrow="d5c7"]');
  assert.equal(await page.locator("#arrows .pin").count(), 0);
  await page.locator("#tactics .row", { hasText: "pins" }).hover();
  await see(page, "#tactics", "Bishop h4 pins pawn f2 to king e1");
  await see(page, "#topics .row", /Material.*−\d/);

  const fact = page.locator('#facts > .row:not([data-squares=""])').first();
  await fact.focus();
  assert.deepEqual(await marked(page, "lit"), (await fact.getAttribute("data-squares"))?.split(" ").sort());
  await page.getByLabel("Heat map").check();
  assert.match((await square(page, "b3").getAttribute("style")) ?? "", /heat-white.*--heat: [1-9]/);

  await page.getByLabel("Lines").selectOption("3");
  await page.locator("#lines .line").nth(2).waitFor();
  await page.getByLabel("Why not this move?").selectOption({ label: "Nf6+" });
  await see(page, "#why", /Nf6\+ is worse than Nc7\+: −\d/);
  await see(page, '#arrows .why[data-arrow="d5f6"]');

  await page.getByText("Gates and forest").click();
  await see(page, "#gates .row");
  await page.locator("#forest > .future > summary", { hasText: "Nc7+" }).click();
  await see(page, "#forest [open] .future summary", /^K/);
});

test("on a phone the reasons follow the board, draw the threat, and never belong to another position", async () => {
  const page = await analyse("chess", "1. e4 e5 2. Bc4 Nc6 3. Qh5", { viewport: { width: 390, height: 750 } });
  await page.getByRole("switch", { name: "Reasons" }).check();
  await see(page, "#threat", "White threatens Qxf7#");
  await see(page, '#arrows .threat[data-arrow="h5f7"]');
  await page.evaluate(() => scrollTo(0, 0));
  for (const part of ["#board", "#score"]) assert.ok(await isInSight(page, part), part);
  assert.ok(((await page.locator("#verdict").boundingBox())?.y ?? Infinity) < 750 - 80);

  await page.evaluate(() => {
    // What is on show at the moment when the board changes.
    const look = () => Object.assign(window, { shown: document.querySelector("#findings")?.textContent });
    new MutationObserver(look).observe(document.querySelector('[data-square="h5"]') ?? document, { childList: true });
  });
  await press(page, "Back");
  await see(page, "#moves [aria-current]", "Nc6");
  assert.doesNotMatch(await page.evaluate("shown"), /Qxf7|Material|\d\.\d\d/);

  // Without the server, only what is remembered can be shown.
  freezeServer();
  await press(page, "Forward");
  await see(page, "#threat", "White threatens Qxf7#");
});
