// The operations of editor.wasm. Places count UTF-16 units, in Retina as in JavaScript.

import { Engine } from "../engine/engine.ts";
import type { Work } from "../work/work.ts";

export interface Range {
  start: number;
  end: number;
}

export const PARTS = ["header", "program", "footer"] as const;
export type Part = (typeof PARTS)[number];

export type Source = Pick<Work, Part | "dialect" | "extensions">;
export type Run = Pick<Work, "input" | "timeout" | "memory" | "seed"> & { source: Source };

export interface LineRole {
  role: string;
  stage: number | null;
  stageType: string | null;
}

export interface Finding {
  range: Range;
  line: number;
  isError: boolean;
  message: string;
  /** What the program does as it stands, and how to put it right. */
  notes: string[];
  fix: { title: string; range: Range; replacement: string } | null;
}

/** Its places are in the whole source, of which the header, the program and the footer are parts. */
export interface Analysis {
  /** An empty header or footer is no part of it. */
  parts: Partial<Record<Part, { start: number; firstLine: number }>>;
  tokens: (Range & { kind: string })[];
  lines: LineRole[];
  findings: Finding[];
  bytes: number;
  notes: string[];
}

export interface Description {
  range: Range;
  title: string;
  details: string[];
}

/** A part of a text that may be long. */
export interface Excerpt {
  text: string;
  offset: number;
  /** Of the whole text. */
  length: number;
}

export interface Match {
  range: Range;
  groups: { number: number; name: string; captures: Range[] }[];
}

export interface Stage {
  type: string;
  line: number;
  isGenerated: boolean;
  /** For a loop, the round that it is in. */
  round: number | null;
}

export interface Step {
  stage: Stage;
  source: string;
  /** The innermost few of the stages around it, from the outside in. */
  around: Stage[];
  /** Its line in the user's source, or that of the eval that made it. */
  writtenLine: number;
  /** The first steps of this round and the one before, of the innermost loop around it. */
  roundStart: number | null;
  previousRoundStart: number | null;
  /** The program that it made, or else the generated one that it is in. */
  generated: Excerpt | null;
  outcome: "ran" | "failed" | "generated";
  loopEnd: { rounds: number; reason: string } | null;
  before: Excerpt;
  after: Excerpt | null;
  isChanged: boolean;
  /** `searched` is there if it is not the text before. */
  matches: { count: number; listed: Match[]; searched: Excerpt | null } | null;
}

export interface CaseResult {
  name: string;
  passed: boolean;
  /** The difference, or the error. */
  report: string;
}

export type Submission = Pick<Work, Part | "dialect" | "input">;

export type ShareFormat = "post" | "explainedPost" | "tio" | "ato";

export interface Operations {
  analyse: { request: Source; reply: Analysis };
  describe: { request: { source: Source; offset: number }; reply: Description | null };
  run: { request: Run; reply: { milliseconds: number; error: string | null } };
  /** Steps count from 0 here. The notices give the count so far. */
  countSteps: { request: Run; notice: number; reply: { count: number; error: string | null } };
  /** Each step is a notice. The reply, which may take much longer, has the first step after each one's round. */
  steps: { request: { run: Run; range: Range }; notice: Step; reply: (number | null)[] };
  test: { request: { run: Run; cases: string }; notice: CaseResult; reply: null };
  addCase: { request: { run: Run; cases: string }; reply: string };
  firstInput: { request: { cases: string }; reply: string | null };
  share: { request: { source: Source; input: string; format: ShareFormat }; reply: string };
  openLink: { request: { url: string }; reply: Submission };
  openProgram: { request: { bytes: number[] }; reply: Submission };
  openInput: { request: { bytes: number[] }; reply: string };
}

export function newEngine(): Engine<Operations> {
  return new Engine("editor.wasm");
}
