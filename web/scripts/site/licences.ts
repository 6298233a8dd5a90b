// The site's own licence, and the notices of the crates and npm packages that it bundles.

import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { DIST, PROJECT, WEB } from "../paths.ts";

export const NOTICES = "THIRD-PARTY-NOTICES.txt";

export function writeLicences(): void {
  const tool = ["run", "--quiet", "--package", "retina-notices", "--target-dir", join(WEB, "wasm/target"), "--"];
  const sources = ["--target", "wasm32-unknown-unknown", "web/wasm/Cargo.toml", "web/package-lock.json"];
  writeFileSync(join(DIST, NOTICES), execFileSync("cargo", [...tool, ...sources], { cwd: PROJECT }));
  copyFileSync(join(PROJECT, "LICENSE"), join(DIST, "LICENSE"));
}
