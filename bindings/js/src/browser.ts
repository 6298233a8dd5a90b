// The entry point for browsers and their workers.

import { start } from "./interpreter.ts";

start(await WebAssembly.compileStreaming(fetch(new URL("./retina.wasm", import.meta.url))));

export * from "./index.ts";
