// Loaded in the head of every page, so that the chosen theme is there at the first paint.

import { onClick } from "./dom.ts";
import { load, store } from "./storage.ts";

const root = document.documentElement;
const chosen = load("localStorage", "theme");
if (chosen === "light" || chosen === "dark") root.dataset.theme = chosen;

addEventListener("DOMContentLoaded", () => {
  onClick("theme", () => {
    const ofSystem = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (root.dataset.theme ?? ofSystem) === "dark" ? "light" : "dark";
    root.dataset.theme = theme;
    // Going back to the system's theme means following the system again.
    store("localStorage", "theme", theme === ofSystem ? null : theme);
  });
});
