import assert from "node:assert/strict";
import { test } from "node:test";
import {
  act,
  freezeServer,
  goTo,
  isInSight,
  killServer,
  marked,
  moveList,
  play,
  press,
  see,
  start,
  startServer,
  visit,
} from "./harness.js";

/**
 * @param {string | undefined} choice The host's colour, if not the default.
 * @param {string} name The host's name.
 */
async function openRoom(choice, name, clock = "None") {
  const host = await visit("/?spec=cylinder");
  if (choice) await host.getByRole("radio", { name: choice }).check();
  await host.getByLabel("Your name").fill(name);
  await host.getByLabel("Clock").selectOption(clock);
  await start(host, "Invite a friend");
  const color = await host.locator("#near").getAttribute("data-color");
  const link = await host.getByLabel("Send your friend this link").inputValue();
  const guest = await visit(link, { viewport: { width: 360, height: 640 } });
  await see(guest, "#sit", "Play as");
  assert.ok(await isInSight(guest, "#sit"));
  await press(guest, color === "white" ? "Play as Black" : "Play as White");
  await see(guest, "#near", "you");
  await see(host, "#far", "online");
  return { host, guest, color };
}

/**
 * @param {string | undefined} choice
 * @param {string[]} possible
 */
async function playInRoom(choice, possible) {
  const { host, guest, color } = await openRoom(choice, "Host");
  assert.ok(possible.includes(color ?? ""));
  const [white, black] = color === "white" ? [host, guest] : [guest, host];
  assert.equal(await black.locator("#board .square").first().getAttribute("data-square"), "h1");
  assert.deepEqual(await marked(black, "movable"), []);
  await play(white, "e2e4");
  await black.reload();
  await play(black, "e7e5");
  await see(white, "#turn", "Your move");
  assert.deepEqual(await moveList(white), ["e4", "e5"]);
}

test("two browsers in a room whose host is White by default", () => playInRoom(undefined, ["white"]));

test("two browsers in a room whose host chose Black", () => playInRoom("Black", ["black"]));

test("two browsers in a room whose host chose at random", () => playInRoom("Random", ["white", "black"]));

test("seats outlast a killed server, a third browser only watches, and a name stays text", async () => {
  const name = "<img src=x onerror=alert(1)>";
  const { host, guest } = await openRoom(undefined, name);
  await play(host, "d2d4");
  await killServer();
  await see(guest, "#offline", "Connection lost");
  await press(guest, "Actions");
  assert.ok(await guest.getByRole("button", { name: "Resign…" }).isDisabled());
  await guest.keyboard.press("Escape");
  await startServer();
  await play(guest, "d7d5");
  await play(host, "c2c4");

  const third = await visit(host.url());
  await see(third, "#turn", "You are watching");
  assert.equal(await third.locator("#sit").isVisible(), false);
  assert.deepEqual(await marked(third, "movable"), []);
  assert.equal(await third.locator("#near .name").textContent(), name);

  await act(guest, "Resign…");
  await press(guest, "Resign");
  await see(third, "#turn", /White wins.*Resignation/);
});

test("offers and the end are seen from an earlier move, clocks run, and a rematch changes the colours", async () => {
  const { host, guest } = await openRoom(undefined, "Host", "90+30");
  await play(host, "e2e4");
  await play(guest, "e7e5");
  await see(guest, "#far .clock.running", /^1:29:/);
  await goTo(guest, "e4");
  for (const [page, answer] of /** @type {const} */ ([
    [guest, "Decline the draw"],
    [host, "Withdraw the draw"],
  ])) {
    await act(host, "Offer a draw");
    await see(guest, "#calls", "White offers a draw");
    await press(page, answer);
    await guest.getByText("offers a draw").waitFor({ state: "detached" });
  }
  await act(host, "Resign…");
  await press(host, "Resign");
  await see(guest, "#calls", "The game is over. Black wins");
  await press(host, "Rematch");
  await press(guest, "Accept the rematch");
  await see(guest, '#near[data-color="white"] .clock', "1:30:00");
  await play(guest, "d2d4");
});

test("a waiting player notices a silent cut, and comes back", async () => {
  const { guest } = await openRoom(undefined, "Host");
  freezeServer();
  await see(guest, "#offline", "Connection lost");
  freezeServer(false);
  await guest.locator("#offline").waitFor({ state: "hidden" });
});

test("a lost seat is freed and taken again", async () => {
  const { host, guest } = await openRoom(undefined, "Host");
  await guest.context().close();
  await see(host, "#far", "away");
  await act(host, "Free the other seat…");
  await press(host, "Free the other seat");
  await press(await visit(host.url()), "Play as Black");
  await see(host, "#far", "online");
});

test("taking back a resignation asks first", async () => {
  const page = await visit("/");
  await start(page, "Play flenn");
  await play(page, "e2e4");
  await act(page, "Resign…");
  await press(page, "Resign");
  await see(page, "#turn", "Black wins");
  await act(page, "Take back…");
  await see(page, "dialog", "The result, 0-1, is erased");
  await press(page, "Take back");
  await see(page, "#turn", "Your move");
});
