// Times every NAME.ret on NAME.in in Chromium, beside a native binary with --no-jit. Outputs must agree.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

import { chromium } from "@playwright/test";

import { launchOptions } from "./browser.ts";
import { Driver } from "./driver.ts";
import { PROJECT } from "./paths.ts";
import { startServer } from "./server.ts";

/** A browser's clock is no finer than this. */
const RESOLUTION_MS = 0.1;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    programs: { type: "string", default: join(PROJECT, "benches/programs") },
    runs: { type: "string", default: "7" },
  },
});
if (!positionals[0]) throw new Error("usage: npm run bench -- RETINA [--programs FOLDER] [--runs N]");
// npm runs a script in its package's folder.
const fromCaller = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);
const [retina, folder] = [fromCaller(positionals[0]), fromCaller(flags.programs)];

interface Row {
  program: string;
  native: number;
  /** Before the browser has optimised the code that this program needs. */
  first: number;
  best: number;
}

async function measure(driver: Driver, name: string): Promise<Row> {
  const file = join(folder, `${name}.ret`);
  const work = { program: readFileSync(file, "utf8"), input: readFileSync(join(folder, `${name}.in`), "utf8") };
  const [native, browser]: [number[], number[]] = [[], []];
  for (let round = 0; round < Number(flags.runs); round++) {
    const started = performance.now();
    const expected = execFileSync(retina, ["--no-jit", file, join(folder, `${name}.in`)], {
      encoding: "utf8",
      maxBuffer: 1 << 30,
    });
    native.push(performance.now() - started);
    const [outcome] = await driver.run([{ ...work, timeout: 600, memory: 1024 }]);
    if (outcome?.output !== expected) throw new Error(`${name}: the outputs differ. ${outcome?.error ?? ""}`);
    browser.push(Math.max(outcome.milliseconds, RESOLUTION_MS));
  }
  return { program: name, native: Math.min(...native), first: browser[0] ?? NaN, best: Math.min(...browser) };
}

function geometricMean(ratios: number[]): string {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length).toFixed(2);
}

const { server, address } = await startServer(0);
const browser = await chromium.launch(launchOptions());
try {
  const driver = await Driver.start(await browser.newPage(), address);
  await driver.run([{}]);
  const rows: Row[] = [];
  for (const file of readdirSync(folder).sort())
    if (file.endsWith(".ret")) rows.push(await measure(driver, file.slice(0, -4)));
  const rounded = (value: number): number => Number(value.toFixed(2));
  console.table(
    rows.map(({ program, native, first, best }) => ({
      program,
      "native ms": rounded(native),
      "Chromium ms": rounded(best),
      ratio: rounded(best / native),
      "first run ms": rounded(first),
    })),
  );
  console.log(
    `Chromium ${browser.version()}; the best of ${flags.runs} runs. Native times include starting the process.`,
  );
  console.log(`Geometric mean of the ratios: ${geometricMean(rows.map(({ best, native }) => best / native))}`);
  const longer = rows.filter(({ native }) => native >= 10);
  console.log(
    `Of the ${longer.length} that take 10 ms natively: ${geometricMean(longer.map(({ best, native }) => best / native))}`,
  );
} finally {
  await browser.close();
  server.close();
}
