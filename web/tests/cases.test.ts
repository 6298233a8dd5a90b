import type { Locator, Page } from "@playwright/test";

import { button, enter, expect, expectText, openWork, test } from "./site.ts";

const FILE = `# Kept
[[case]]
name = 'good'
input = 'a' # also kept
output = 'b'

[[case]]
name = 'spaced'
input = 'a '
output = 'b'
timeout = 7
`;

function field(page: Page, row: number, name: "Case input" | "Expected output"): Locator {
  return page.locator(".case").nth(row).getByRole("textbox", { name });
}

test("a failure shows its input, its line and the difference, with the right side in green", async ({ page }) => {
  await openWork(page, { program: "a\nb", cases: FILE, view: "tests" });
  await expect(page.locator("#tests-status")).toHaveText("1 passed, 1 failed");
  await expect(page.locator(".case-heading")).toHaveText([/passed good line 2/, /failed spaced line 7/]);
  expect(await field(page, 1, "Case input").textContent()).toBe("a ");
  await expect(page.locator(".report samp")).toHaveText(["b", "b·"]);
  const green = await page.locator(".badge.good").evaluate((badge) => getComputedStyle(badge).color);
  await expect(page.locator(".report .expected")).toHaveCSS("color", green);
  await button(page, "line 7").click();
  await page.keyboard.type("#\n");
  await expect(button(page, "line 8")).toBeVisible();
});

test("a case that only the final newline fails says so", async ({ page }) => {
  const cases = "[[case]]\ninput = '1 2'\noutput = '3'\n[[case]]\ninput = '1'\noutput = '7'\n";
  await openWork(page, { program: "\\d+\n*\n_\n", cases, view: "tests" });
  await expect(page.locator("#tests-status")).toHaveText("0 passed, 2 failed");
  await expect(page.locator(".report .problem")).toHaveText([/would pass without the program's final newline/]);
});

test("rows are edited, added and removed, and the rest of the TOML stays", async ({ page }) => {
  await openWork(page, { program: "a\nb", input: "aa", cases: FILE, view: "tests" });
  await page.getByText("As TOML").click();
  await field(page, 0, "Case input").press("End");
  await page.keyboard.type(" and a 'long' \"one\"");
  await field(page, 0, "Expected output").press("End");
  await page.keyboard.type(" bnd b 'long' \"one\"");
  await field(page, 1, "Expected output").press("End");
  await page.keyboard.type(" ");
  await expect(page.locator("#tests-status")).toHaveText("2 passed, 0 failed");
  for (const kept of ["# Kept", "# also kept", "timeout = 7"]) await expect(page.locator("#cases")).toContainText(kept);

  await button(page, "Add this run").click();
  await expect(field(page, 2, "Expected output")).toHaveText("bb");
  await button(page, "Add a case").click();
  await expect(field(page, 3, "Case input")).toBeFocused();
  await page.keyboard.type("x\ny");
  await expect(page.locator("#tests-status")).toHaveText("3 passed, 1 failed");

  await button(page, "Remove").first().dblclick();
  await expect(page.locator("#tests-status")).toHaveText("2 passed, 1 failed");
  await button(page, "Undo the removal").click();
  await expect(page.locator("#tests-status")).toHaveText("3 passed, 1 failed");
  await page.reload();
  await expect(field(page, 3, "Case input").locator(".cm-line")).toHaveText(["x", "y"]);
});

test("TOML that is wrong is shown, with its line", async ({ page }) => {
  await openWork(page, { cases: "[[case]]\ninput = 1", view: "tests" });
  await expect(page.locator("#tests-error")).toContainText("line 2: `input` must be a string");
  await button(page, "Add a case").click();
  await expectText(page, "Test cases", "[[case]]\ninput = 1");
  await enter(page, "Test cases", "[[case]]\ninput = '1'");
  await expect(page.locator(".case")).toContainText("no expected output");
});

test("a case runs under the time limit of Settings, unless it has its own", async ({ page }) => {
  const cases = "case = [{ input = '', output = '' }, { input = '', output = '', timeout = 0.2 }]";
  await openWork(page, { program: "//+`y\nz", cases, timeout: 0.3, view: "tests" });
  await expect(page.locator(".report")).toHaveText([/after 300ms.*Settings/s, /after 200ms, this case's own/]);
});

test("a case that asks only for truth says so, and keeps that when its input is edited", async ({ page }) => {
  await openWork(page, { program: "a", cases: "generate = 'a*'\n[[case]]\ninput = ''\ntruthy = true", view: "tests" });
  await expect(page.locator(".report")).toContainText(/must be a positive number.*printed0/s);
  await field(page, 0, "Case input").press("a");
  await expect(page.locator("#tests-status")).toHaveText("1 passed, 0 failed");
});

test("a long file is all run, and drawn a part at a time", async ({ page }) => {
  const cases = "[[case]]\ninput = 'a'\noutput = 'b'\n".repeat(70);
  await openWork(page, { program: "a\nb", cases, view: "tests" });
  await expect(page.locator("#tests-status")).toHaveText("70 passed, 0 failed");
  await page.getByRole("button", { name: "Show more (20 cases left)" }).click();
  await expect(page.locator(".badge.good")).toHaveCount(70);
});
