// Runs calls off the page's thread, and passes on what they print as they go.

import { type Answer, Module } from "../../../bindings/js/src/module.ts";

export interface ToWorker {
  compiled: WebAssembly.Module;
  request: unknown;
}

export type FromWorker = { printed: string } | { notice: unknown } | Answer;

/** A program may print millions of times, and a message for each would swamp the page. */
const FLUSH_INTERVAL_MS = 50;

let module: Module | undefined;
let decoder = new TextDecoder();
let unsent = "";
let flushedAt = 0;

function post(message: FromWorker): void {
  postMessage(message);
}

function flush(): void {
  if (unsent) post({ printed: unsent });
  unsent = "";
  flushedAt = performance.now();
}

function tick(): void {
  if (unsent && performance.now() - flushedAt > FLUSH_INTERVAL_MS) flush();
}

function print(bytes: Uint8Array): void {
  unsent += decoder.decode(bytes, { stream: true });
  tick();
}

function answer({ compiled, request }: ToWorker): FromWorker {
  module ??= new Module(compiled, { print, tick, notify: (notice) => post({ notice }) });
  try {
    return module.call(request);
  } catch (error) {
    return { error: (error as Error).message };
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  flushedAt = performance.now();
  const reply = answer(data);
  flush();
  post(reply);
};
