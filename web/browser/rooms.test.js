import assert from "node:assert/strict";
import { test } from "node:test";
import { act, killServer, marked, moveList, play, press, see, start, startServer, visit } from "./harness.js";

/**
 * @param {string | undefined} choice The host's colour, if not the default.
 * @param {string} name The host's name.
 */
async function openRoom(choice, name) {
  const host = await visit("/?spec=cylinder");
  if (choice) await host.getByRole("radio", { name: choice }).check();
  await host.getByLabel("Your name").fill(name);
  await start(host, "Invite a friend");
  const color = await host.locator("#near").getAttribute("data-color");
  const guest = await visit(await host.getByLabel("Send your friend this link").inputValue());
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
