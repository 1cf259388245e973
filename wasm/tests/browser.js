// A real Chromium, or the Firefox that FIREFOX names, and servers of plain files for it to visit.

/** @import { AddressInfo } from "node:net" */
/** @import { Server } from "node:http" */
/** @import { Browser } from "playwright-core" */
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, afterEach, before } from "node:test";
import { chromium, firefox } from "playwright-core";

/** Only a failing test waits this long, so it can be generous to a busy machine. */
const PATIENCE_MS = 90_000;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** @type {Browser} */
let browser;
/** @type {Server[]} */
const servers = [];
/** @type {string[]} */
const faults = [];

before(async () => {
  browser = process.env.FIREFOX
    ? await firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
    : await chromium.launch({ executablePath: process.env.CHROMIUM });
});

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  for (const server of servers.splice(0)) server.close().closeAllConnections();
  assert.deepEqual(faults.splice(0), []);
});

after(() => browser?.close());

/**
 * Serves a folder below /files/, and an empty page at /. `requests` lists the files that were asked for, and
 * `replaced` holds other contents for some of them, or null to hide them.
 * @param {URL} folder
 * @param {Record<string, string>} [headers]
 */
export async function serve(folder, headers = {}) {
  /** @type {string[]} */
  const requests = [];
  /** @type {Map<string, string | null>} */
  const replaced = new Map();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    if (!pathname.startsWith("/files/")) return response.writeHead(pathname === "/" ? 200 : 404, headers).end(" ");
    const name = pathname.slice("/files/".length) || "index.html";
    requests.push(name);
    const body = replaced.has(name) ? replaced.get(name) : await readFile(new URL(name, folder)).catch(() => null);
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    return response.writeHead(body ? 200 : 404, { "content-type": type, ...headers }).end(body);
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`;
  return { origin, files: `${origin}/files/`, requests, replaced };
}

/**
 * Opens a page in a browser profile of its own. A script error fails the test.
 * @param {string} url
 */
export async function visit(url) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (fault) => faults.push(fault.error().stack ?? fault.error().message));
  const page = await context.newPage();
  await page.goto(url);
  return page;
}
