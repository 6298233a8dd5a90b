// Holds what the caller gives, who may have no type checker, to what rust/main.rs can take.

import { type ErrorKind, type ProgramOptions, RetinaError, type RunOptions } from "./types.ts";

export const PROGRAM_OPTIONS = ["dialect", "extensions", "args"] satisfies (keyof ProgramOptions)[];
export const RUN_OPTIONS = ["timeout", "maxMemory", "seed"] satisfies (keyof RunOptions)[];

export interface Given {
  text: string;
  dialect?: string;
  extensions?: boolean;
  args: [string, string][];
}

export interface Run {
  text: Uint8Array;
  timeout?: number;
  maxMemory?: number;
  seed?: [number, number];
  entropy: number;
}

/** A misspelt limit would otherwise be no limit. */
export function allowOnly(options: unknown, names: string[]): void {
  const stray = entries(options, "the options").find(([name]) => !names.includes(name));
  if (stray) throw new TypeError(`${JSON.stringify(stray[0])} is not an option here; these are: ${names.join(", ")}`);
}

export function given(source: string, { dialect, extensions, args }: ProgramOptions): Given {
  return {
    text: unicode(source, "the program", "program"),
    dialect: optional(dialect, (value) => unicode(value, "dialect", "input")),
    extensions: optional(extensions, Boolean),
    args: entries(args ?? {}, "args").map(([name, value]) => [name, unicode(value, `args.${name}`, "input")]),
  };
}

export function runOf(text: string, { timeout, maxMemory, seed }: RunOptions): Run {
  return {
    text: new TextEncoder().encode(unicode(text, "the text", "input")),
    timeout: optional(timeout, (value) => limit(value, "timeout")),
    maxMemory: optional(maxMemory, (value) => limit(value, "maxMemory")),
    seed: optional(seed, halves),
    entropy: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER),
  };
}

function optional<Read>(value: unknown, read: (value: unknown) => Read): Read | undefined {
  return value === undefined || value === null ? undefined : read(value);
}

/** Such as `Object`, `Number` or `Uint8Array`. */
function typeOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function entries(object: unknown, name: string): [string, unknown][] {
  if (typeOf(object) !== "Object") throw new TypeError(`${name} must be a plain object, not ${typeOf(object)}`);
  return Object.entries(object as object);
}

function unicode(text: unknown, name: string, kind: ErrorKind): string {
  if (typeof text !== "string") throw new TypeError(`${name} must be a string, not ${typeOf(text)}`);
  if (text.isWellFormed()) return text;
  const index = text.search(/\p{Surrogate}/u);
  const place = `U+${text.charCodeAt(index).toString(16).toUpperCase()} at index ${index}`;
  throw new RetinaError(`${name} has a lone surrogate, ${place}, which is not a character`, { kind });
}

/** JSON writes Infinity as null, which is no limit too. */
function limit(value: unknown, name: string): number {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number, not ${typeOf(value)}`);
  if (!(value >= 0)) throw new RangeError(`${name} must be 0 or more, not ${value}`);
  return value;
}

function halves(seed: unknown): [number, number] {
  const whole = typeof seed === "bigint" || Number.isInteger(seed) ? BigInt(seed as bigint | number) : -1n;
  if (whole >> 64n !== 0n) throw new RangeError("seed must be a whole number from 0 to 2 ** 64 - 1");
  return [Number(whole >> 32n), Number(BigInt.asUintN(32, whole))];
}
