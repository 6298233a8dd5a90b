// The entry point for Node.js. It does not wait for anything, so `require` can load it too.

import { readFileSync } from "node:fs";

import { start } from "./interpreter.ts";

start(new WebAssembly.Module(readFileSync(new URL("retina.wasm", import.meta.url))));

export * from "./index.ts";
