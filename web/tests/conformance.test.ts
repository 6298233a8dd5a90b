// The programs of tests/cases, through the WebAssembly build.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { Driver } from "../scripts/driver.ts";
import { PROJECT } from "../scripts/paths.ts";
import type { Dialect } from "../src/generated/editor.ts";
import type { Work } from "../src/work/work.ts";
import { expect, test } from "./site.ts";

const OWN = join(PROJECT, "tests/cases");
const EXTERNAL = process.env.RETINA_EXTERNAL_CASES ?? join(PROJECT, "../shared/conformance/external");

type Field = "program" | "input" | "output";
type Case = Partial<Record<Field | `${Field}_hex`, string>> & {
  id: string;
  error?: true;
  outcomes?: Record<string, number>;
};

function read(folder: string, name: string): Case[] {
  const path = join(folder, `${name}.jsonl`);
  test.skip(folder === EXTERNAL && !existsSync(path), "the external cases are not at hand");
  const lines = readFileSync(path, "utf8").trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line) as Case);
}

function bytes(given: Case, field: Field): Buffer {
  const hex = given[`${field}_hex`];
  return hex === undefined ? Buffer.from(given[field] ?? "") : Buffer.from(hex, "hex");
}

/** The cases are files, so they are read as the Open dialog reads files. */
function opened(driver: Driver, cases: Case[]): Promise<Pick<Work, "program" | "input">[]> {
  const files = cases.map((given) => ({ program: [...bytes(given, "program")], input: [...bytes(given, "input")] }));
  return driver.engine.evaluate(async (engine, json) => {
    const works = [];
    for (const file of JSON.parse(json) as typeof files) {
      const { program } = await engine.call("openProgram", new Uint8Array(file.program));
      works.push({ program, input: await engine.call("openInput", new Uint8Array(file.input)) });
    }
    return works;
  }, JSON.stringify(files));
}

const SUITES: [string, string, Dialect][] = [
  [OWN, "programs-generated", "1.2"],
  [OWN, "programs-realistic", "1.2"],
  [OWN, "programs-corners", "1.2"],
  [OWN, "programs-failures", "1.2"],
  [OWN, "files", "1.2"],
  [OWN, "dialect-0.8.2-generated", "0.8.2"],
  [OWN, "dialect-0.8.2-groups", "0.8.2"],
  [EXTERNAL, "retina-1.2", "1.2"],
  [EXTERNAL, "retina-0.8.2", "0.8.2"],
];

for (const [folder, name, dialect] of SUITES) {
  test(name, async ({ page, site }) => {
    const cases = read(folder, name);
    const driver = await Driver.start(page, site);
    const outcomes = await driver.run((await opened(driver, cases)).map((work) => ({ ...work, dialect, timeout: 60 })));
    const faults = cases.flatMap((given, index) => {
      const { output, error } = outcomes[index] ?? {};
      const passes = given.error
        ? / program:\d+:\d+/.test(error ?? "")
        : !error && output === bytes(given, "output").toString();
      return passes ? [] : { id: given.id, output: output?.slice(0, 200), error: error?.slice(0, 200) };
    });
    expect(outcomes).not.toEqual([]);
    expect(faults).toEqual([]);
  });
}

test("retina-1.2-random", async ({ page, site }) => {
  const RUNS = 400;
  const cases = read(EXTERNAL, "retina-1.2-random");
  const driver = await Driver.start(page, site);
  for (const { id, program, input, outcomes = {} } of cases) {
    const runs = await driver.run(Array.from({ length: RUNS }, (_, seed) => ({ program, input, seed: String(seed) })));
    expect(runs.filter(({ error }) => error)).toEqual([]);
    for (const [output, chance] of Object.entries(outcomes)) {
      const share = runs.filter((run) => run.output === output).length / RUNS;
      // Five standard deviations, and some slack for outcomes too rare to be normally distributed.
      const tolerance = 5 * Math.sqrt((chance * (1 - chance)) / RUNS) + 2 / RUNS;
      expect(Math.abs(share - chance), `${id}: ${output}`).toBeLessThanOrEqual(tolerance);
    }
  }
});
