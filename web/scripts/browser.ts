import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import type { LaunchOptions } from "@playwright/test";

/** The path in an environment variable, or else of the first of these names that is installed. None is downloaded. */
export function findProgram(variable: string, ...names: string[]): string {
  const candidates = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`install ${names[0]}, or set ${variable} to its path`);
  return path;
}

export function launchOptions(): LaunchOptions {
  const executablePath = findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}
