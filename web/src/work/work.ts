// All that a user has entered. Links and saved drafts hold this as JSON, so keys may be added but never changed.

import type { Dialect } from "../generated/editor.ts";
import { fieldsOf } from "../page/storage.ts";

export const VIEWS = ["output", "steps", "tests", "golf"] as const;
export type View = (typeof VIEWS)[number];

export interface Work {
  dialect: Dialect;
  extensions: boolean;
  header: string;
  program: string;
  footer: string;
  input: string;
  /** A case file, as `retina test` reads it. */
  cases: string;
  /** What every input looks like, for golfing. It goes before the regex of the case file. */
  generate: string;
  /** In seconds. */
  timeout: number;
  /** In MiB. */
  memory: number;
  /** Decimal digits, or nothing for a fresh seed in each run. */
  seed: string;
  /** The fresh seed of the run that is shown. */
  runSeed: string;
  view: View;
  /** Counted from 1. */
  step: number;
}

export const BLANK: Work = {
  dialect: "1.2",
  extensions: false,
  header: "",
  program: "",
  footer: "",
  input: "",
  cases: "",
  generate: "",
  timeout: 10,
  memory: 256,
  seed: "",
  runSeed: "",
  view: "output",
  step: 1,
};

/** Whether the two differ at most in what is being looked at. */
export function isSameWork(one: Work, other: Work): boolean {
  const looks = ["runSeed", "view", "step"];
  return (Object.keys(BLANK) as (keyof Work)[]).every((key) => looks.includes(key) || one[key] === other[key]);
}

/** Reads stored work. What is missing or of the wrong type gets its default, and numbers are held to their ranges. */
export function readWork(stored: unknown): Work {
  const fields = fieldsOf(stored);
  const text = (key: keyof Work): string => (typeof fields[key] === "string" ? fields[key] : "");
  const number = (key: "timeout" | "memory" | "step", least: number, most: number): number => {
    const value = fields[key];
    return typeof value === "number" && !Number.isNaN(value) ? Math.min(Math.max(value, least), most) : BLANK[key];
  };
  return {
    dialect: fields.dialect === "0.8.2" ? "0.8.2" : "1.2",
    extensions: fields.extensions === true,
    header: text("header"),
    program: text("program"),
    footer: text("footer"),
    input: text("input"),
    cases: text("cases"),
    generate: text("generate"),
    timeout: number("timeout", 0.1, 600),
    memory: Math.round(number("memory", 1, 1024)),
    seed: text("seed"),
    runSeed: /^\d{1,19}$/.exec(text("runSeed"))?.[0] ?? "",
    view: VIEWS.find((view) => view === fields.view) ?? "output",
    step: Math.round(number("step", 1, 2 ** 32 - 1)),
  };
}
