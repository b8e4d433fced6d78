// index.html through Vite, as it serves it and as it builds it, in each browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { build, createServer, preview } from "vite";

const sandbox = process.getuid() === 0 ? ["--no-sandbox"] : [];
const quiet = ["--disable-gpu", "--disable-background-networking", "--remote-debugging-port=0"];
const BROWSERS = {
  Chromium: (profile) => [process.env.CHROMIUM, `--user-data-dir=${profile}`, ...quiet, ...sandbox],
  Firefox: (profile) => ["firefox-esr", "--headless", "--no-remote", "--profile", profile],
};
const FORMS = {
  served: async (config) => (await createServer(config)).listen(),
  built: (config) => build(config).then(() => preview(config)),
};

for (const [form, start] of Object.entries(FORMS)) {
  for (const [name, commandFor] of Object.entries(BROWSERS)) {
    test(`${form}, in ${name}`, { timeout: 120_000 }, async (context) => {
      const { promise: outcome, resolve: hear } = Promise.withResolvers();
      const listen = ({ middlewares }) =>
        void middlewares.use("/outcome", async (request, response) => {
          hear(await text(request));
          response.end();
        });
      const server = await start({
        logLevel: "warn",
        server: { host: "127.0.0.1" },
        plugins: [{ configureServer: listen, configurePreviewServer: listen }],
      });
      const [program, ...flags] = commandFor(resolve(mkdtempSync("profile")));
      const address = server.resolvedUrls.local[0];
      const browser = spawn(program, [...flags, address], { stdio: "ignore", detached: true });
      const exit = once(browser, "exit");
      context.after(() => Promise.all([process.kill(-browser.pid), exit, server.close()]));
      assert.equal(await outcome, "h2e2 h2e2,h9g7 true");
    });
  }
}
