import { defineConfig } from "@playwright/test";

import { launchOptions } from "./scripts/browser.ts";

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 1,
  forbidOnly: true,
  // Generous, since no test is about speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: launchOptions(), permissions: ["clipboard-read", "clipboard-write"], actionTimeout: 30_000 },
});
