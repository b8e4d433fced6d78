// Takes the place of web/page/transport.js on the static page: the routes answer from workers.

import { Channel } from "../chuhe/channel.js";
import { utf8 } from "../chuhe/encodings.js";

export const hasServer = false;

// The content security policy allows only the page's own scripts as it is.
/** @type {any} */ (globalThis).trustedTypes?.createPolicy("default", { createScriptURL: String });
// Without it the page still works, as in a private window, but not offline.
navigator.serviceWorker?.register("offline.js").catch(() => {});

/** Long work has a worker to itself, so that the board's questions never wait for it. */
const rules = new Channel();
const explainer = new Channel();
/** @type {Record<string, Channel>} */
const engines = { search: new Channel(), review: new Channel(), eval: explainer, tree: explainer };
const lister = new Channel();

/** @type {typeof import("../../../web/page/transport.js").send} */
export function send(route, { body = "", signal } = {}) {
  const { pathname, searchParams } = new URL(route, "http://localhost/api/v1/");
  const [name = ""] = route.split("?");
  const channel = engines[name] ?? (name === "games" ? lister : rules);
  const texts = [pathname, body, JSON.stringify(Object.fromEntries(searchParams))];
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  const ignore = () => {};
  return new Promise((resolve, reject) => {
    const fail = (/** @type {unknown} */ error) => {
      reject(error);
      writer.abort(error).catch(ignore);
    };
    const abort = () => fail(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", abort);
    let onPart = (/** @type {Uint8Array} */ head) => {
      const [status, type, warnings] = JSON.parse(utf8.decode(head));
      const headers = { "Content-Type": type, "Chuhe-Warnings": warnings || "[]" };
      resolve(new Response(readable, { status, headers }));
      onPart = (part) => void writer.write(part).catch(ignore);
    };
    const call = { name: "route", texts, needsNetwork: name in engines };
    channel
      .ask(call, (part) => onPart(part), channel === rules ? undefined : signal)
      .then(() => writer.close().catch(ignore), fail)
      .finally(() => signal?.removeEventListener("abort", abort));
  });
}
