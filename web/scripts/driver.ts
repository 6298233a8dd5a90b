// Runs programs in a browser's worker as the editor does, without the editor.

import type { JSHandle, Page } from "@playwright/test";
import { build } from "esbuild";

import type { Operations } from "../src/editor/protocol.ts";
import type { Engine } from "../src/engine/engine.ts";
import type { Run } from "../src/generated/editor.ts";
import { BLANK, type Work } from "../src/work/work.ts";
import { WEB } from "./paths.ts";

export interface Outcome {
  output: string;
  error: string | null;
  /** From the page's request to the worker's reply. */
  milliseconds: number;
}

export class Driver {
  private constructor(readonly engine: JSHandle<Engine<Operations>>) {}

  static async start(page: Page, site: string): Promise<Driver> {
    const entryPoints = ["src/editor/protocol.ts"];
    const { outputFiles } = await build({ absWorkingDir: WEB, entryPoints, bundle: true, format: "esm", write: false });
    const address = `${site}assets/driver.js`;
    await page.route(address, (route) => route.fulfill({ contentType: "text/javascript", body: outputFiles[0]?.text }));
    await page.goto(`${site}puzzles/`);
    return new Driver(await page.evaluateHandle(`import("${address}").then(({ newEngine }) => newEngine())`));
  }

  run(works: Partial<Work>[]): Promise<Outcome[]> {
    const runs = works.map((work): Run => {
      const { input, timeout, memory, seed, ...source } = { ...BLANK, seed: "1", ...work };
      return { source, input, timeout, memory, seed };
    });
    return this.engine.evaluate(async (engine, requests) => {
      const outcomes = [];
      for (const request of requests) {
        const printed: string[] = [];
        const started = performance.now();
        const { error } = await engine
          .call("run", request, { onPrint: printed.push.bind(printed) })
          .catch((crash: unknown) => ({ error: `crash: ${String(crash)}` }));
        outcomes.push({ milliseconds: performance.now() - started, output: printed.join(""), error });
      }
      return outcomes;
    }, runs);
  }
}
