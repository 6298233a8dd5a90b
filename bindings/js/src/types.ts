// What callers give and get.

export type Dialect = "1.2" | "0.8.2";

/** What is left out is as a script's `#!` line says, or else Retina 1.2 with no extensions and no arguments. */
export interface ProgramOptions {
  dialect?: Dialect | undefined;
  /** Allows the substitutions that the original lacks. */
  extensions?: boolean | undefined;
  /** Plain texts by name, which `${name}` inserts and `\k<name>` matches. */
  args?: Readonly<Record<string, string>> | undefined;
}

export interface RunOptions {
  /** In seconds. */
  timeout?: number | undefined;
  /** Caps the bytes that the run holds, and also those that it prints. */
  maxMemory?: number | undefined;
  /** Makes random stages repeatable. It is a whole number from 0 to 2⁶⁴ − 1. */
  seed?: number | bigint | undefined;
}

/** An error in a program, or a likely slip. Lines and columns count from 1, and the end is just after the place. */
export interface Diagnostic {
  severity: "error" | "warning";
  /** A fixed name for the kind of mistake, such as `missing-group`. */
  code: string;
  message: string;
  /** What the program does as it stands. */
  effect: string | null;
  help: string | null;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** All of that for people, with the source underlined. */
  report: string;
}

export type ErrorKind = "program" | "input" | "timeout" | "memory-limit" | "size-limit" | "nesting-limit";

/** A program could not be compiled, or a run stopped. */
export class RetinaError extends Error {
  override readonly name = "RetinaError";
  /** The broad cause. */
  readonly kind: ErrorKind;
  /** The line in the program, from 1, if the error has a place. */
  readonly line: number | null;
  /** The column in that line, from 1. */
  readonly column: number | null;
  /** The message for people, with the source underlined and any help. */
  readonly report: string;
  /** What the run had printed until then. */
  readonly output: string;

  constructor(
    message: string,
    details: Partial<Pick<RetinaError, "kind" | "line" | "column" | "report" | "output">> = {},
  ) {
    super(message);
    this.kind = details.kind ?? "program";
    this.line = details.line ?? null;
    this.column = details.column ?? null;
    this.report = details.report ?? `error: ${message}`;
    this.output = details.output ?? "";
  }
}
