// The operations of puzzles.wasm.

import { Engine } from "../engine/engine.ts";

export interface Parameter {
  name: string;
  unit: string;
  help: string;
  default: string | null;
  kind: "single" | "list" | "switch" | { choice: string[] };
}

/** Parameters by name, as typed. */
export type Values = Record<string, string>;

export interface Question {
  puzzle: string;
  values: Values;
  input: string;
  check: boolean;
}

export interface Solution {
  name: string;
  answer: string;
  verdict: string;
  reason: string | null;
  isFailure: boolean;
}

/** The parts of an answer, in the order in which they come. */
export type Finding =
  | { progress: number }
  | { lines: string[] }
  | { figures: { title: string; svg: string }[] }
  | { solutions: Solution[]; nativeAnswer: string; programInput: string }
  | { check: string; agrees: boolean | null };

export interface Plank {
  length: number;
  left: number;
  right: number;
}

export interface Move {
  plank: number;
  from: number;
  to: number;
}

/** A game of Northcott's, with Left to move or over. */
export interface Game {
  planks: Plank[];
  reply: Move | null;
  hint: Move | null;
  ending: string | null;
}

export interface Cavern {
  width: number;
  energies: number[];
  flashes: number;
  totalFlashes: number;
}

export interface Operations {
  form: { request: { puzzle: string }; reply: { parameters: Parameter[]; sample: string | null } };
  /** The reply says what is wrong with the question, if anything. */
  solve: { request: Question; notice: Finding; reply: { message: string; parameter: string | null } | null };
  play: { request: { values: Values; slide: Omit<Move, "from"> | null }; reply: Game };
  flash: { request: { input: string; step: number }; reply: Cavern };
}

export function newEngine(): Engine<Operations> {
  return new Engine("puzzles.wasm");
}
