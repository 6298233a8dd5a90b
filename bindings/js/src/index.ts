// The package's API. Every call is synchronous.

import { findings, generation, work } from "./interpreter.ts";
import { allowOnly, type Given, given, PROGRAM_OPTIONS, RUN_OPTIONS, runOf } from "./requests.ts";
import type { Diagnostic, ProgramOptions, RunOptions } from "./types.ts";

export * from "./types.ts";

let programs = 0;

/** A compiled program, which can run any number of times. It does not have to be freed. */
export class Program {
  readonly #id = programs++;
  readonly #source: Given;
  #compiledIn: number;

  /** Compiles the text of a program file, and throws a `RetinaError` if any stage is malformed. */
  constructor(source: string, options: ProgramOptions = {}) {
    allowOnly(options, PROGRAM_OPTIONS);
    this.#source = given(source, options);
    this.#compiledIn = generation();
    work({ id: this.#id, source: this.#source });
  }

  /** Returns what the program prints for this input, or throws a `RetinaError`. */
  run(text = "", options: RunOptions = {}): string {
    allowOnly(options, RUN_OPTIONS);
    const now = generation();
    const source = now === this.#compiledIn ? undefined : this.#source;
    const output = work({ id: this.#id, source, run: runOf(text, options) });
    this.#compiledIn = now;
    return output;
  }
}

/** Runs a program once. As in the `retina` command, a malformed regex is an error only when the run comes to its stage. */
export function run(program: string, text = "", options: ProgramOptions & RunOptions = {}): string {
  allowOnly(options, [...PROGRAM_OPTIONS, ...RUN_OPTIONS]);
  return work({ source: given(program, options), run: runOf(text, options) });
}

/** Finds every error and the likely slips, in the order of the source, without running anything. */
export function check(source: string, options: ProgramOptions = {}): Diagnostic[] {
  allowOnly(options, PROGRAM_OPTIONS);
  return findings(given(source, options));
}
