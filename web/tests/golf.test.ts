import type { Locator, Page } from "@playwright/test";

import { button, enter, expect, expectText, openWork, test, textbox, textOf } from "./site.ts";

const PRIME = "[0-9]+\n$0*_\nC`^(?!(?<factor>_{2,})\\k<factor>+$)_{2,}$";
const SHORT_PRIME = "[0-9]+\n*\n^(?!(__+)\\1+$)__+$";
const CASES = "[[case]]\ninput = '7'\noutput = '1'\n[[case]]\ninput = '9'\noutput = '0'\n";

const status = (page: Page): Locator => page.locator("#golf-status");
const rows = (page: Page): Locator => page.locator("#golf-steps > li");

test("its module loads only when the tab is opened", async ({ page, context }) => {
  const loaded: string[] = [];
  context.on("request", (request) => loaded.push(request.url()));
  await openWork(page, { program: PRIME, input: "7" });
  await expectText(page, "Output", "1");
  expect(loaded.join()).not.toContain("golf.wasm");
  await page.getByRole("tab", { name: "Golf" }).click();
  await expect(status(page)).toHaveText("From 53 to 27 bytes. It prints the same for every input.");
  await expect(page.locator("#golf-remarks")).toContainText("With no inputs, only always steps are taken");
  expect(loaded.join()).toContain("golf.wasm");
});

test("a step or the result is applied with a click, and Undo takes each back", async ({ page }) => {
  await openWork(page, { program: PRIME, view: "golf" });
  await expect(status(page)).toContainText("From 53 to 27 bytes");
  await rows(page).first().getByRole("button").click();
  const afterOne = PRIME.replace("?<factor>", "").replace("k<factor>", "1");
  await expectText(page, "Program", afterOne);
  await expect(rows(page).first().getByRole("button")).toHaveText("Applied");
  await button(page, "Apply all").click();
  await expectText(page, "Program", SHORT_PRIME);
  await expect(page.locator("#bytes")).toHaveText("27 bytes");
  await button(page, "Undo").click();
  await expectText(page, "Program", afterOne);
  await page.keyboard.press("ControlOrMeta+z");
  await expectText(page, "Program", PRIME);
  await expect(button(page, "Undo")).toBeDisabled();
  await expect(status(page)).toContainText("From 53 to 27 bytes");
});

test("a regex for the inputs allows more, and is kept with the work", async ({ page }) => {
  await openWork(page, { program: PRIME, cases: CASES, input: "97", view: "golf" });
  await page.getByLabel("A regex for every input").fill("[1-9]\\d?");
  await page.getByLabel("Search for").selectOption("3");
  await expect(status(page)).toContainText("It agrees on 2 cases and 99 generated inputs: no others");
  await expect(rows(page).filter({ hasText: "generated" })).not.toHaveCount(0);
  await button(page, "Apply all").click();
  expect((await textOf(page, "Program")).length).toBeLessThan(SHORT_PRIME.length);
  await page.getByRole("tab", { name: "Output" }).click();
  await expectText(page, "Output", "1");
  await page.reload();
  await expect(page.getByLabel("A regex for every input")).toHaveValue("[1-9]\\d?");
});

test("a step that rests on inputs waits for the search to end, or to be stopped", async ({ page }) => {
  await openWork(page, { program: PRIME, cases: CASES, view: "golf" });
  await page.getByLabel("Search for").selectOption("600");
  const doubtful = rows(page).filter({ has: page.locator(".badge", { hasText: "cases" }) });
  await expect(doubtful.first().getByRole("button")).toBeDisabled();
  await expect(button(page, "Apply all")).toBeDisabled();
  await rows(page).first().getByRole("button").click();
  await expect(status(page)).toContainText("Searching");
  await button(page, "Stop").click();
  await expect(status(page)).toContainText("Stopped before the last check");
  await expect(doubtful.first().getByRole("button")).toBeEnabled();
});

test("an edit takes the old steps away", async ({ page }) => {
  await openWork(page, { program: PRIME, view: "golf" });
  await expect(rows(page)).not.toHaveCount(0);
  await enter(page, "Program", "a");
  await expect(status(page)).toHaveText("1 byte, and nothing shorter was found.");
  await expect(rows(page)).toHaveCount(0);
  await expect(button(page, "Apply all")).toBeDisabled();
});

test("a script keeps its first line, and its dialect", async ({ page }) => {
  const shebang = "#!/usr/bin/env -S retina --dialect 0.8.2\n";
  await openWork(page, { program: `${shebang}## Counts.\nM\`a{1,}\n`, view: "golf" });
  await expect(page.locator("#golf-remarks")).toContainText("leaves out the script's comments");
  await button(page, "Apply all").click();
  await expectText(page, "Program", `${shebang}a+\n`);
});

for (const [work, message] of [
  [{ program: "(" }, "The program has an error"],
  [{ program: "a", cases: CASES }, "The program fails case 1"],
  [{ program: "a", cases: "[[" }, "The cases cannot be read"],
  [{ program: "a", generate: "(" }, "regex"],
  [{ program: "a", extensions: true }, "no extensions"],
  [{ program: "#!retina --arg x=1" }, "no arguments"],
] as const) {
  test(`what cannot be golfed says why: ${message}`, async ({ page }) => {
    await openWork(page, { ...work, view: "golf" });
    await expect(page.locator("#golf-error")).toContainText(message);
    await expect(textbox(page, "Program")).toHaveText(work.program);
  });
}
