// The operations of puzzles.wasm.

import { Engine, type OperationsOf } from "../engine/engine.ts";
import type { Question, Request } from "../generated/puzzles.ts";

/** Parameters by name, as typed. */
export type Values = Question["values"];

export function newEngine(): Engine<OperationsOf<Request>> {
  return new Engine("puzzles.wasm");
}
