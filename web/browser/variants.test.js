import assert from "node:assert/strict";
import { test } from "node:test";
import { act, analyse, label, marked, moveList, play, press, see, square, start, visit } from "./harness.js";

test("a knightmate game, from its layout and chip to mate", async () => {
  const page = await visit("/");
  await press(page, "knightmate");
  await press(page, "knightmate-rules");
  await start(page, "Analyse");
  assert.match(page.url(), /\?spec=knightmate$/);
  assert.equal(await label(page, "e1"), "e1, white knight, royal");
  assert.equal(await label(page, "b1"), "b1, white man");
  assert.equal(await page.locator("#board .crown").count(), 2);
  await play(page, "e2e4 h7h6 e4e5 g8h7 d1f3 a7a6 f3f7");
  await see(page, "#turn", /White wins.*1-0.*Checkmate/);
  await see(page, "#check", "The black knight on e8 is in check");
  assert.deepEqual(await marked(page, "movable"), []);
});

test("a double-move turn, and the engine's two moves in reply", async () => {
  const page = await visit("/?spec=doublemove");
  await page.getByLabel("Strength").selectOption("800");
  await start(page, "Play flenn");
  await see(page, "#turn", /White to move.*move 1 of 2/);
  await play(page, "e2e4");
  await see(page, "#turn", /White to move.*move 2 of 2/);
  await square(page, "g1").dragTo(square(page, "f3"));
  await page.locator("#moves .move").nth(3).waitFor();
  await see(page, "#turn", /White to move.*move 1 of 2/);
  assert.deepEqual(await page.locator("#moves .cell").first().locator("button").allTextContents(), ["e4", "Nf3"]);
  await see(page, "#far", "rated about 800");
});

test("a compulsory capture in suicide", async () => {
  const page = await analyse("suicide");
  await play(page, "e2e4 d7d5");
  await see(page, "#turn", "A capture is compulsory");
  assert.deepEqual(await marked(page, "movable"), ["e4"]);
  await square(page, "e4").click();
  assert.deepEqual(await marked(page, "target"), ["d5"]);
  await square(page, "e5").click();
  await page.getByLabel("Type a move").fill("Nf3");
  await page.keyboard.press("Enter");
  await see(page, "#toast", "Illegal move 'Nf3'");
  await play(page, "e4d5");
  assert.deepEqual(await moveList(page), ["e4", "d5", "exd5"]);
});

test("Berolina en passant", async () => {
  const page = await analyse("berolina");
  await see(page, '[data-square="a2"] .outside');
  await play(page, "b2d4 a7b6 d4e5 f7d5");
  await square(page, "e5").click();
  assert.deepEqual(await marked(page, "target"), ["d6", "e6", "f6"]);
  assert.deepEqual(await marked(page, "capture"), ["e6"]);
  await square(page, "e6").click();
  await see(page, '[aria-label="e6, white pawn"]');
  assert.equal(await label(page, "d5"), "d5");
});

test("the extinction target cycles, and decides the game", async () => {
  const page = await visit("/");
  await press(page, "Add rules…");
  await page.locator("#drawer").getByRole("switch", { name: "extinction-chess" }).check();
  await press(page, "Done");
  for (const role of ["pawn", "knight", "bishop", "rook", "queen", "king", "all", "pawn", "knight", "bishop", "rook"]) {
    await press(page, `Target: ${role}`);
  }
  await start(page, "Analyse");
  assert.match(page.url(), /\?spec=chess\+extinction-chess:queen$/);
  await play(page, "e2e4 e7e5 g1f3 d8h4 f3h4");
  await see(page, "#turn", /White wins.*Extinction/);
});

test("a transfer is offered, confirmed and recorded, once", async () => {
  const page = await analyse("royaltransfer");
  for (const answer of ["Cancel", "Transfer"]) {
    assert.deepEqual(await moveList(page), []);
    await act(page, "Transfer royalty…");
    for (const name of ["e1", "d1"]) await square(page, name).click();
    await see(page, "dialog", "The queen on d1 becomes royal");
    await press(page, answer);
  }
  await see(page, "#moves", "e1>d1");
  assert.equal(await label(page, "d1"), "d1, white queen, royal");
  assert.equal(await label(page, "e1"), "e1, white king");
  await play(page, "e7e5");
  await press(page, "Actions");
  await see(page, "#menu", "Flip the board");
  assert.equal(await page.getByText("Transfer royalty").count(), 0);
});

test("promotion offers the pieces of these rules, and the banner names each royal", async () => {
  const page = await analyse("dualking", "k6k/3P4/8/8/8/8/8/3KK3 w - - 0 1");
  await square(page, "d7").dragTo(square(page, "d8"));
  await see(page, ".promotions");
  assert.deepEqual(
    await page.locator(".promotions button").allInnerTexts(),
    "Queen Rook Bishop Knight King".split(" "),
  );
  await press(page, "Rook");
  await see(page, "#check", "The black king on a8 and the black king on h8 are in check");
});

test("pockets, drops and check counts", async () => {
  const page = await analyse("crazyhouse+three-check");
  await play(page, "e2e4 d7d5 e4d5 d8d5");
  await page.getByLabel("white pawn in pocket, 1").dragTo(square(page, "d7"));
  await see(page, "#moves", "P@d7+");
  await see(page, "#near", /1 of 3 checks.*Empty pocket/);
});

test("a hit takes a hit point and moves nothing", async () => {
  const page = await analyse("hitpoints");
  await play(page, "e2e4 d7d5");
  await square(page, "e4").dragTo(square(page, "d5"));
  await see(page, '[aria-label="d5, black pawn, 1 of 2 hit points"] .hp');
  await see(page, '[aria-label="e4, white pawn, 2 of 2 hit points"] img[src$="wP.svg"]');
});

test("in Chess960 the king castles by going to its square, and the next game has no array yet", async () => {
  const page = await analyse("layout:chess960:0", "4k3/8/8/8/8/8/8/1K4R1 w G - 0 1");
  await play(page, "b1g1");
  assert.deepEqual(await moveList(page), ["O-O"]);
  assert.doesNotMatch((await page.locator("#again").getAttribute("href")) ?? "", /chess960:/);
  const other = await analyse("layout:chess960:0", "4k3/8/8/8/8/8/8/1K5R w H - 0 1");
  await play(other, "b1g1");
  assert.equal(await label(other, "f1"), "f1, white rook");
});

test("shogi: characters, a choice of promotion, a drop, and how a piece moves", async () => {
  const page = await analyse("shogi");
  assert.equal(await square(page, "h2").locator(".piece").textContent(), "飛");
  await play(page, "c3c4 g7g6");
  await square(page, "b2").dragTo(square(page, "h8"));
  await page.getByRole("button", { name: "Promoted bishop" }).click();
  await see(page, '[data-square="h8"] .promoted', "馬");
  await play(page, "g9h8");
  await page.getByLabel("sente bishop in pocket, 1").click();
  await square(page, "e5").click();
  await see(page, "#moves", "B@e5");
  const kif = ["7六歩(77)", "3四歩(33)", "2二角成(88)", "2二銀(31)", "5五角打"];
  assert.deepEqual(await page.locator("#moves .figures").allTextContents(), kif);
  await square(page, "c1").click({ button: "right" });
  await see(page, "dialog", "How the silver moves");
  assert.equal(await page.locator(".diagram .moves").count(), 5);
});

test("xiangqi on its tenth rank, against flenn", async () => {
  const page = await visit("/?spec=xiangqi");
  await start(page, "Play flenn");
  await play(page, "b3b10");
  await page.locator("#moves .move").nth(1).waitFor();
  await see(page, "#turn", "Red to move");
  assert.equal((await moveList(page))[0], "Cxb10");
  assert.equal(await page.locator("#moves .figures").first().textContent(), "炮八進七");
});

test("a piece enters by gating, and the duck is placed after the move", async () => {
  const page = await analyse("seirawan");
  await square(page, "g1").dragTo(square(page, "f3"));
  await press(page, "Archbishop on g1");
  await see(page, '[aria-label="g1, white archbishop"]');

  const ducks = await analyse("duck");
  for (const name of ["e2", "e4"]) await square(ducks, name).click();
  await see(ducks, "#turn", "Now place the duck");
  await square(ducks, "e2").click();
  await see(ducks, '[aria-label="e2, duck"]');
  assert.deepEqual(await moveList(ducks), ["e4,e2"]);
});
