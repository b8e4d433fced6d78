// A plain web host on the loopback address, for the static page.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";

export const PAGE = resolve(__dirname, "../../../build/share/chuhe/page");

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * `intercept` sees each request first, and may answer it.
 * @typedef {(request: import("node:http").IncomingMessage, response: import("node:http").ServerResponse) => unknown} Intercept
 * @type {(folder: string, path: string, intercept?: Intercept) => Promise<{address: string, stop: () => void}>}
 */
export async function host(folder, path, intercept) {
  const server = createServer(async (request, response) => {
    await intercept?.(request, response);
    if (response.writableEnded) return;
    const { pathname } = new URL(String(request.url), "http://127.0.0.1");
    const name = pathname.slice(path.length) || "index.html";
    const content =
      pathname.startsWith(path) && (await readFile(join(folder, name)).catch(() => {}));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(content ? 200 : 404, { "Content-Type": type }).end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${port}${path}`, stop };
}

/**
 * The suite watches, changes and answers the page's requests on their way over HTTP. So here each
 * makes a round trip, and what comes back with the status 299 goes on to the page's own transport.
 */
const ROUND_TRIP = `
import * as own from "./transport.js?own";
export const hasServer = own.hasServer;
export async function send(route, request) {
  const response = await fetch("/round-trip/" + route, request);
  return response.status === 299 ? own.send(route, { ...request, body: await response.blob() }) : response;
}`;

/** What the tests themselves ask of the routes is answered by the real server. @param {string} server */
export const hostForSuite = (server) =>
  host(PAGE, "/", async (request, response) => {
    const url = String(request.url);
    const body = await buffer(request).catch(() => "");
    if (url === "/transport.js") {
      response.writeHead(200, { "Content-Type": "text/javascript" }).end(ROUND_TRIP);
    } else if (url.startsWith("/round-trip/")) {
      response.writeHead(299).end(body);
    } else if (url.startsWith("/api/")) {
      const answer = await fetch(new URL(url, server), { method: "POST", body: String(body) });
      response.end(await answer.text());
    }
  });
