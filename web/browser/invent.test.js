import assert from "node:assert/strict";
import { test } from "node:test";
import { label, marked, play, press, retype, see, square, visit } from "./harness.js";

test("a game is invented, measured, exported, linked to and played", async () => {
  const page = await visit("/invent");
  const put = (/** @type {string} */ name) => page.locator(`#editor [data-square="${name}"]`).click();
  await see(page, "#editor .piece");
  for (const [name, size] of Object.entries({ Files: "5", Ranks: "6" })) {
    await retype(page, name, size);
    await page.keyboard.press("Tab");
  }
  await page.waitForURL(/layout:rnbqk\/ppppp\/5\/5\//);

  await press(page, "New piece…");
  await page.getByRole("combobox", { name: "Letter" }).selectOption("Z");
  await page.getByRole("combobox", { name: "Step" }).selectOption("N");
  await page.getByLabel("Purpose").selectOption("Only to move");
  await press(page, "Add this move");
  await page.getByRole("combobox", { name: "Step" }).selectOption("W");
  await page.getByLabel("Purpose").selectOption("Only to capture");
  await press(page, "Add this move");
  await page.locator(".diagram .captures").nth(3).waitFor();
  await press(page, "Save the piece");
  await see(page, "#kinds", "mNcW");
  await put("b1");
  await page.waitForURL(/layout:rzbqk\/.*RZBQK.*pieces:z=mNcW/);

  await press(page, "Measure the balance");
  await see(page, "#balance", /White scores \d+% ± \d+.*30 games.*Z-piece/s);
  assert.match(await page.getByLabel("Definition").inputValue(), /name = "mygame"\nbase = "layout:rzbqk.*z=mNcW/);

  const friend = await visit(await page.getByLabel("Link").inputValue());
  await see(friend, "#kinds", "mNcW");
  await press(friend, "Play flenn");
  await see(friend, '#board .movable[data-square="b1"]');
  assert.equal(await label(friend, "b6"), "b6, black Z-piece");
  await square(friend, "b1").click();
  assert.deepEqual(await marked(friend, "target"), ["a3", "c3"]);
  await square(friend, "b1").click();
  await play(friend, "b1c3");
  await friend.locator("#moves .move").nth(1).waitFor();
});

test("a pasted ini is loaded, and a game that cannot start says why", async () => {
  const page = await visit("/invent");
  await page.getByText("Paste a variants.ini").click();
  await page.getByLabel("Variants file").fill("[tiny:losalamos]\nstalemateValue = loss\n[odd:chess]\nconnectN = 4");
  await see(page, "#defined", /Line 4: \[odd\] cannot be played/);
  await see(page, "#chosen", "stalemate-wins");
  assert.equal(await page.locator("#editor .square").count(), 36);
  await press(page, "Clear");
  await see(page, "#problem", /\w/);
  assert.ok(await page.getByRole("button", { name: "Play flenn" }).isDisabled());
});
