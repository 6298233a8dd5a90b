// Holds all that the editor page loads, gzipped, to its target.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { DIST, EDITOR_FILES } from "./paths.ts";

const TARGET = 1_200_000;

const sizes = EDITOR_FILES.map((file) => ({ file, gzipped: gzipSync(readFileSync(join(DIST, file))).length }));
const total = sizes.reduce((sum, { gzipped }) => sum + gzipped, 0);
console.table(sizes);
console.log(`The editor page is ${total} bytes gzipped; the target is at most ${TARGET}.`);
if (total > TARGET) process.exitCode = 1;
