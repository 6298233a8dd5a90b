// What holds for the whole site.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";

import { DIST, EDITOR_FILES } from "../scripts/paths.ts";
import { holdsWork, toFragment } from "../src/work/link.ts";
import { BLANK } from "../src/work/work.ts";
import { button, enter, expect, expectText, openWork, test, textbox } from "./site.ts";

test("a program, an input and an output are never markup", async ({ page }) => {
  const markup = "<img src=x class=injected>";
  const cases = `[[case]]\nname = '${markup}'\ninput = '${markup}'\noutput = '${markup}!'`;
  const expectAsText = async (selector: string): Promise<void> => {
    await expect(page.locator(selector)).toContainText("<img");
    await expect(page.locator(".injected")).toHaveCount(0);
  };
  await openWork(page, { program: `~'x&"${markup}"G\`(${markup})`, input: markup, cases });
  await enter(page, "Program", `"${markup}"&\`(${markup})\n$1$3`);
  await expectAsText("#output");
  await page.locator(".token-string").first().click();
  await expectAsText("#explanation");
  await page.getByRole("tab", { name: "Steps" }).click();
  for (const part of ["#step-stage", "#before", "#after", "#matches"]) await expectAsText(part);
  await page.getByRole("tab", { name: "Tests" }).click();
  await expectAsText("#case-results");
  await button(page, "Open").click();
  await expectAsText("#drafts");
  await openWork(page, { program: `(${markup}` });
  await expectAsText("#output-error");

  await page.goto("./puzzles/passwords.html");
  await page.getByLabel("Input").fill(markup);
  await expectAsText("#input-error");
});

test("the editor page loads what its size is counted from", async ({ page, context, site }) => {
  const loaded = new Set<string>();
  context.on("request", (request) => loaded.add(request.url().slice(site.length) || "index.html"));
  await page.goto("./");
  await expectText(page, "Output", "101 1100 101010");
  await page.getByRole("tab", { name: "Steps" }).click();
  await expect(page.locator("#step")).toBeVisible();
  expect([...loaded].sort()).toEqual(EDITOR_FILES.toSorted());
});

test("every link of every page leads somewhere", () => {
  const pages = readdirSync(DIST, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".html"));
  const broken = pages.flatMap((file) => {
    const addresses = [...readFileSync(join(DIST, file), "utf8").matchAll(/<[^<>]* (?:href|src)="([^":]*)"/g)];
    return addresses.flatMap(([, address = ""]) => {
      const { pathname, hash } = new URL(address, `file:///${file}`);
      const target = join(DIST, pathname.replace(/\/$/, "/index.html"));
      const isThere =
        existsSync(target) &&
        (!hash || holdsWork(hash) || readFileSync(target, "utf8").includes(`id="${hash.slice(1)}"`));
      return isThere ? [] : `${file}: ${address}`;
    });
  });
  expect(pages).toContain("manual/tutorial.html");
  expect(broken).toEqual([]);
});

test("the theme can be switched, and is kept", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.getByRole("link", { name: "Manual" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

async function tabTo(page: Page, target: Locator): Promise<void> {
  for (
    let presses = 0;
    presses < 60 && !(await target.evaluate((node) => node === document.activeElement));
    presses++
  ) {
    await page.keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

test("the editor is usable by keyboard alone", async ({ page }) => {
  await page.goto("./");
  await tabTo(page, button(page, "New"));
  await page.keyboard.press("Enter");
  await tabTo(page, textbox(page, "Program"));
  await page.keyboard.type("a\n\\n");
  await tabTo(page, page.getByRole("button", { name: /^Fix/ }));
  await page.keyboard.press("Enter");
  await expect(page.locator("#findings li")).toHaveCount(0);
  await tabTo(page, textbox(page, "Input"));
  await page.keyboard.type("bab");
  await expectText(page, "Output", "b\nb");
  await tabTo(page, page.getByRole("tab", { name: "Output" }));
  await page.keyboard.press("ArrowRight");
  await expectText(page, "Text before", "bab");
  await tabTo(page, button(page, "Share"));
  await page.keyboard.press("Enter");
  await expect(textbox(page, "Text to share")).toHaveValue(/#v1=/);
  await page.keyboard.press("Escape");
  await expect(button(page, "Share")).toBeFocused();
});

const BUSY = { ...BLANK, header: "%(G`", program: "i+`(a)(b)|\\d{2}$ \n$2$3\nT`l`L", input: "aab" };
const CASES = "[[case]]\ninput = 'a'\noutput = 'b'";

/** Each page, and something that shows once it is complete. */
const PAGES: [string, string][] = [
  [await toFragment({ ...BUSY, footer: "(" }), "#output-error"],
  [await toFragment({ ...BUSY, view: "steps", step: 2 }), "#matches table"],
  [await toFragment({ ...BUSY, view: "tests", cases: CASES }), "#case-results li"],
  [await toFragment({ ...BUSY, view: "golf" }), "#golf-steps li:first-child"],
  ["puzzles/", ".gallery"],
  ["puzzles/northcott.html", ".plank:last-child"],
  ["puzzles/octopus.html", "#solutions table"],
  ["puzzles/raptors.html", "#figures"],
  ["manual/puzzles.html", "article"],
  ["manual/tutorial.html", "article"],
  ["manual/debugging.html", "article"],
];

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 360],
] as const) {
  test(`pages are accessible, and fit, in ${colorScheme} at ${width} pixels`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const [address, last] of PAGES) {
      await page.goto(`./${address}`);
      await expect(page.locator(last)).toBeVisible();
      const { violations } = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21aa"]).analyze();
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        address,
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(width);
    }
  });
}
