// Builds the site into dist/. `--dev` is quicker and gives slower modules; `--no-wasm` takes the last ones built.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

import { build } from "esbuild";

import { ASSETS, DIST, WEB } from "./paths.ts";
import { writeExamples } from "./site/examples.ts";
import { template, writePage } from "./site/layout.ts";
import { writeLicences } from "./site/licences.ts";
import { writeManual } from "./site/manual/pages.ts";
import { writePuzzles } from "./site/puzzles.ts";

const { values: flags } = parseArgs({ options: { dev: { type: "boolean" }, "no-wasm": { type: "boolean" } } });

function buildModules(): void {
  const target = join(WEB, "wasm/target");
  if (!flags["no-wasm"]) {
    const profile = flags.dev ? "dev" : "release";
    execFileSync("cargo", ["build", "--profile", profile, "--target-dir", target], {
      cwd: join(WEB, "wasm"),
      stdio: "inherit",
    });
  }
  for (const name of ["editor.wasm", "golf.wasm", "puzzles.wasm"]) {
    copyFileSync(join(target, "wasm32-unknown-unknown", flags.dev ? "debug" : "release", name), join(ASSETS, name));
  }
}

async function bundle(): Promise<void> {
  const common = { absWorkingDir: WEB, outdir: ASSETS, bundle: true, minify: !flags.dev, logLevel: "warning" } as const;
  const entryPoints = {
    editor: "src/editor/main.ts",
    puzzle: "src/puzzles/main.ts",
    worker: "src/engine/worker.ts",
    site: "src/styles/site.css",
  };
  await build({ ...common, format: "esm", entryPoints });
  await build({ ...common, format: "iife", entryPoints: { theme: "src/page/theme.ts" } });
}

rmSync(DIST, { recursive: true, force: true });
mkdirSync(ASSETS, { recursive: true });
buildModules();
await bundle();
copyFileSync(join(WEB, "pages/icon.svg"), join(ASSETS, "icon.svg"));
writeLicences();
writeExamples();
writePage({
  path: "index.html",
  section: "Playground",
  title: "Retina playground",
  content: template("editor"),
  script: "editor",
});
writePuzzles();
await writeManual();
