// The page's handle on one worker.

import type { FromWorker, ToWorker } from "./worker.ts";

/** For each operation of a module: what it takes, what it gives, and what it may report on the way. */
type Operations<O> = Record<keyof O, { request: unknown; reply: unknown; notice?: unknown }>;

/** The same from a module's generated `Request`, which has a variant for each operation. */
export type OperationsOf<Request extends object> = { [Variant in Request as keyof Variant]: Variant[keyof Variant] };

export interface Listeners<Notice> {
  onPrint?: (text: string) => void;
  onNotice?: (notice: Notice) => void;
}

/** A call gave way to a later one, or was stopped. */
export class Cancelled extends Error {}

const compiledModules = new Map<string, Promise<WebAssembly.Module>>();

function compile(name: string): Promise<WebAssembly.Module> {
  const compiled = compiledModules.get(name) ?? WebAssembly.compileStreaming(fetch(new URL(name, import.meta.url)));
  compiledModules.set(name, compiled);
  return compiled.catch((error: unknown) => {
    compiledModules.delete(name);
    throw new Error(`cannot load the interpreter: ${messageOf(error)}`);
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Makes one call at a time. A new call cancels the one that is running, by ending its worker. */
export class Engine<O extends Operations<O>> {
  private worker?: Worker;
  private running?: { reject: (error: Error) => void };

  constructor(private readonly moduleName: "editor.wasm" | "golf.wasm" | "puzzles.wasm") {}

  call<Name extends keyof O>(
    operation: Name,
    request: O[Name]["request"],
    { onPrint, onNotice }: Listeners<O[Name]["notice"]> = {},
  ): Promise<O[Name]["reply"]> {
    this.cancel();
    return new Promise((resolve, reject) => {
      const call = (this.running = { reject });
      const worker = (this.worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
      const fail = (error: unknown): void => {
        if (this.running === call) this.abort(new Error(messageOf(error)));
      };
      worker.onerror = () => fail("cannot start the interpreter's worker");
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (this.running !== call) return;
        if ("printed" in data) onPrint?.(data.printed);
        else if ("notice" in data) onNotice?.(data.notice);
        else {
          this.running = undefined;
          if ("ok" in data) resolve(data.ok);
          else reject(new Error(data.error));
        }
      };
      compile(this.moduleName).then((compiled) => {
        const message: ToWorker = { compiled, request: { [operation]: request } };
        if (this.running === call) worker.postMessage(message);
      }, fail);
    });
  }

  cancel(): void {
    if (this.running) this.abort(new Cancelled());
  }

  private abort(reason: Error): void {
    this.worker?.terminate();
    this.running?.reject(reason);
    this.worker = this.running = undefined;
  }
}

/** Makes a handler for a failed call that lets cancelled ones pass in silence. */
export function unlessCancelled(report: (message: string) => void): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof Cancelled)) report(messageOf(error));
  };
}
