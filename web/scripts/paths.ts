import { join } from "node:path";

export const WEB = join(import.meta.dirname, "..");
export const PROJECT = join(WEB, "..");
export const DIST = join(WEB, "dist");
export const ASSETS = join(DIST, "assets");

/** All that the editor page loads, as a test in the browser shows. */
export const EDITOR_FILES = [
  "index.html",
  "assets/editor.js",
  "assets/editor.wasm",
  "assets/examples.json",
  "assets/icon.svg",
  "assets/site.css",
  "assets/theme.js",
  "assets/worker.js",
];
