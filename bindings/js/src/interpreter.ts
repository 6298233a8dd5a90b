// The one instance of retina.wasm, whose messages are declared in rust/main.rs.

import { Crash, Module } from "./module.ts";
import type { Given, Run } from "./requests.ts";
import { type Diagnostic, RetinaError } from "./types.ts";

interface Job {
  id?: number;
  source?: Given;
  run?: Run;
}

interface Outcome {
  warning: string | null;
  failure: Omit<RetinaError, "name"> | null;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

let module: Module;
let printed = "";
let hasWarned = false;

/** Each entry point of the package calls this, before it exports anything. */
export function start(compiled: WebAssembly.Module): void {
  module = new Module(compiled, { print: (bytes) => (printed = decoder.decode(bytes)) });
}

/** A program that was kept in an earlier one has to be compiled again. */
export function generation(): number {
  return module.generation;
}

export function findings(source: Given): Diagnostic[] {
  return call({ check: source }) as Diagnostic[];
}

/** Returns what was printed. */
export function work(job: Job): string {
  const { warning, failure } = call({ job }) as Outcome;
  const output = printed;
  printed = "";
  // Once is enough to put a programmer right, and a site that runs its visitors' programs keeps its log.
  if (warning && !hasWarned) {
    hasWarned = true;
    console.warn(`retina-lang: ${warning}`);
  }
  if (failure) throw new RetinaError(failure.message, { ...failure, output });
  return output;
}

function call(request: object): unknown {
  try {
    const answer = module.call(request);
    if ("error" in answer) throw new RangeError(answer.error);
    return answer.ok;
  } catch (error) {
    if (!(error instanceof Crash)) throw error;
    throw new RetinaError(error.message, { kind: error.isOfStack ? "nesting-limit" : "size-limit" });
  }
}
