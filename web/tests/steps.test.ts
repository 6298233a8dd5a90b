import type { Page } from "@playwright/test";

import { button, expect, expectText, openWork, test, textbox } from "./site.ts";

async function goToStep(page: Page, step: number): Promise<void> {
  await page.getByLabel("Step number").fill(String(step));
  await page.keyboard.press("Enter");
}

test("a step marks its lines, its matches with their groups, and its changes", async ({ page }) => {
  await openWork(page, { header: "K`😀 a1 b22", program: "(?<name>[a-z])(\\d)+\n${name}!", view: "steps" });
  await expect(page.locator("#step-count")).toHaveText("of 2");
  await expect(page.locator("#header .cm-step-line")).toHaveCount(1);
  await button(page, "Next step").click();
  await expect(page.locator("#program .cm-step-line")).toHaveCount(2);
  await expect(page.locator("#header .cm-step-line")).toHaveCount(0);
  await expect(page.locator("#before .match")).toHaveText(["a1", "b22"]);
  await expect(page.locator('#before [title="group 1"]')).toHaveText(["1", "2", "2"]);
  await expect(page.locator('#before [title="group name"]')).toHaveText(["a", "b"]);
  await expectText(page, "Text after", "😀 a! b!");
  await expect(page.locator("#after .change")).toHaveText(["a!", "b!"]);
  await expect(page.locator("#matches tbody tr").last().locator("code")).toHaveText(["b22", "2", "2", "b"]);
});

/** A program, its input, and the text after with its changes in brackets. */
const CHANGES = [
  ["(1+)\\1\n${1}0", "1101 1111110 0", "[10]01 [1110]0 0"],
  ["\\w+\n$& $&", "a b c", "[a a] [b b] [c c]"],
  ["r`\\w\n$&$&", "ab", "[aa][bb]"],
  ["\\w\na", "a b a", "a [a] a"],
  ["O`\\w+", "bb a c", "[a] [bb] c"],
  ["D`a", "a a a", "a [] []"],
  ["T`ab`ba", "abab c a", "[baba] c [b]"],
  ["Y`a`ba", "aaaa", "[b]a[b]a"],
  ["P`\\w+", "a bb", "[a ] bb"],
] as const;

test("the changes are the places that the stage wrote", async ({ page }) => {
  const bracketed = (line: Element): string => {
    const isMark = (node: Node): boolean => node instanceof Element && node.matches(".change, .deletion");
    return [...line.childNodes]
      .map((node) => (isMark(node) ? `[${node.textContent ?? ""}]` : node.textContent))
      .join("");
  };
  for (const [program, input, expected] of CHANGES) {
    await openWork(page, { program, input, view: "steps" });
    await expect.poll(() => page.locator("#after .cm-line").evaluate(bracketed), program).toBe(expected);
  }
});

const COUNTING = { program: "5000+`\\d+\n$.(*__", input: "0", view: "steps" } as const;

test("the step follows a slider that never rests", async ({ page }) => {
  await openWork(page, COUNTING);
  await expect(page.locator("#step-count")).toHaveText("of 5,001");
  await page.getByRole("slider").evaluate((slider: HTMLInputElement) => {
    // Each move is to steps that have to be fetched.
    setInterval(() => {
      slider.valueAsNumber = 200 + ((slider.valueAsNumber + 701) % 4700);
      slider.dispatchEvent(new Event("input"));
    }, 4);
  });
  const seen = new Set();
  await expect.poll(async () => seen.add(await page.locator("#after").textContent()).size).toBeGreaterThan(4);
});

test("the step outlasts a reload and a passing error", async ({ page }) => {
  await openWork(page, COUNTING);
  await goToStep(page, 42);
  await expectText(page, "Text after", "42");
  await page.reload();
  await expectText(page, "Text after", "42");
  await textbox(page, "Program").press("End");
  await page.keyboard.type("(");
  await expect(page.locator("#steps-error")).toContainText("invalid regex");
  await page.keyboard.press("Backspace");
  await expectText(page, "Text after", "42");
});

test("a loop is walked round by round", async ({ page }) => {
  await openWork(page, { program: "{`^a\n\n)`c$\n", input: "aabcc", view: "steps" });
  await expect(page.locator("#step-count")).toHaveText("of 7");
  await button(page, "Next round").click();
  await expect(page.locator("#step-around")).toContainText("round 2");
  await expectText(page, "Text before", "abc");
  await expect(page.locator("#after .deletion")).toHaveCount(1);
  await button(page, "Next step").click();
  for (const step of ["3", "1"]) {
    await button(page, "Previous round").click();
    await expect(page.getByLabel("Step number")).toHaveValue(step);
  }
  await page.getByRole("slider").press("End");
  await expect(page.locator("#step-summary")).toHaveText("Ended after 3 rounds: the last round changed nothing.");
});

test("an eval shows the program that it made", async ({ page }) => {
  await openWork(page, { program: "~`.+\n.¶<$$&>", input: "ab", view: "steps", step: 2 });
  await expectText(page, "Generated program", ".\n<$&>");
  await button(page, "Next step").click();
  await expect(page.locator("#step-stage")).toContainText("generated line 1");
  await expect(page.locator("#generated .cm-step-line")).toHaveText(".");
  await expectText(page, "Text after", "<a><b>");
});

test("a million steps can be scrubbed in bounded memory", async ({ page }) => {
  await openWork(page, { program: "1000000+`\\d+\n$.(*__", input: "0", view: "steps", timeout: 600, memory: 16 });
  await expect(page.locator("#step-count")).toHaveText("of 1,000,001", { timeout: 120_000 });
  await goToStep(page, 900_000);
  await expect(page.locator("#after")).toHaveText("900000", { timeout: 120_000 });
  await button(page, "Next round").click();
  await expect(page.locator("#after")).toHaveText("900001", { timeout: 120_000 });
  await page.getByRole("slider").press("Home");
  await expectText(page, "Text after", "1");
  const { usedSize } = await (await page.context().newCDPSession(page)).send("Runtime.getHeapUsage");
  expect(usedSize).toBeLessThan(64 << 20);
});

test("a long text is shown around its change", async ({ page }) => {
  await openWork(page, {
    program: "x\nyy",
    input: `${"abc\n".repeat(20_000)}x${"abc\n".repeat(20_000)}`,
    view: "steps",
  });
  await expect(page.locator("#before-length")).toHaveText("79,000 to 89,000 of 160,001 characters");
  await expect(page.locator("#before .match")).toBeInViewport();
  await expect(page.locator("#after .change")).toHaveText(["yy"]);
});

test("the steps of an endless run can be seen while it runs, and after Stop", async ({ page }) => {
  await openWork(page, { program: "//+`a\nb", input: "a", view: "steps", timeout: 600 });
  await expectText(page, "Text after", "b");
  await expect(page.locator("#step-count")).toContainText("so far");
  await button(page, "Stop").click();
  await goToStep(page, 50);
  await expect(page.locator("#step-around")).toContainText("round 50");
});

test("the last step of a failed run is the stage that failed", async ({ page }) => {
  await openWork(page, { program: "a\nb\n+`(", input: "a", view: "steps", step: 99 });
  await expect(page.locator("#step-count")).toHaveText("of 2");
  await expect(page.locator("#step-summary")).toHaveText("The run ends in this stage.");
  await expect(page.locator("#steps-error")).toContainText("invalid regex");
});
