// Answers the calls of channel.js.

import { bytesAt, fromNode, InputError, Instance } from "./instance.js";

/** Looking at a blob's address takes about a millisecond. */
const POLL_MS = 25;

const port = fromNode("worker_threads")?.parentPort ?? globalThis;
const services = new Instance();
let hasNetwork = false;

/** @param {string} address */
function isRevoked(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
  } catch {}
  return request.status !== 200;
}

/** @param {import("./channel.js").Call & {flag?: Int32Array | string}} call */
async function answer({ name, texts, needsNetwork, flag }) {
  const [network, policy] = await Promise.all([
    needsNetwork && !hasNetwork && bytesAt(new URL("./network.nnue", import.meta.url)),
    needsNetwork && !hasNetwork && bytesAt(new URL("./policy.bin", import.meta.url)),
    services.exports ?? services.load(new URL("./services.wasm", import.meta.url)),
  ]);
  if (network && policy) services.put(network, policy).call("use_network");
  hasNetwork ||= needsNetwork;

  let wasStopped = false;
  let nextPoll = 0;
  services.shouldStop = () => {
    if (typeof flag === "object") wasStopped = Atomics.load(flag, 0) !== 0;
    else if (flag && !wasStopped && performance.now() >= nextPoll) {
      wasStopped = isRevoked(flag);
      nextPoll = performance.now() + POLL_MS;
    }
    return wasStopped;
  };
  const read = texts.map(async (text) =>
    text instanceof Blob ? new Uint8Array(await text.arrayBuffer()) : text,
  );
  services.put(...(await Promise.all(read)));
  services.call(name, 0, (part) => port.postMessage({ part }, [part.buffer]));
  return { wasStopped };
}

port.addEventListener("message", async (/** @type {MessageEvent} */ { data }) => {
  const fail = (/** @type {Error} */ error) => ({ error, isRefusal: error instanceof InputError });
  port.postMessage(await answer(data).catch(fail));
});
