import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import type { LaunchOptions } from "@playwright/test";

/** For the Chromium that is installed. None is ever downloaded. */
export function launchOptions(): LaunchOptions {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  if (!executablePath) throw new Error("install Chromium, or set CHROMIUM to its path");
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}
