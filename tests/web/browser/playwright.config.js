// CHUHE names the program under test, and CHROMIUM the browser if it is not `chromium` on PATH.
// CHUHE_STATIC runs the suite against the static page.

import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: process.env.CHUHE_TESTS ?? "*.spec.js",
  grepInvert: process.env.CHUHE_STATIC ? /@server/ : undefined,
  outputDir: "../../../build/browser-tests",
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    serviceWorkers: "block",
    locale: "en-GB",
    viewport: { width: 1360, height: 800 },
    screenshot: "only-on-failure",
    reducedMotion: "reduce",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
