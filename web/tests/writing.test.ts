import { bundledExamples } from "../scripts/site/examples.ts";
import { button, enter, expect, expectText, openWork, paste, test, textbox } from "./site.ts";

test("the output follows the typing", async ({ page }) => {
  await page.goto("./");
  await expectText(page, "Output", "101 1100 101010");
  await enter(page, "Input", " 20 and 22");
  await enter(page, "Program", " \\d+\n*\nC`_");
  await expectText(page, "Program", " \\d+\n*\nC`_");
  await expectText(page, "Output", "42");
});

test("the header and the footer run, are numbered along and are not counted", async ({ page }) => {
  await openWork(page, { header: "%(G`", program: "a\né", footer: "^\n>", input: "ab\nba" });
  await expectText(page, "Output", ">éb\n>bé");
  await expect(page.locator("#bytes")).toHaveText("3 bytes");
  await expect(page.locator(".line-number")).toHaveText(["1", "2", "3", "4", "5"]);
  await enter(page, "Program", "a\n€");
  await expect(page.locator("#bytes")).toHaveText("5 bytes");
  await expect(page.locator("#notes")).toContainText("U+20AC");
});

test("lines are highlighted and labelled, and blanks are visible", async ({ page }) => {
  await openWork(page, { program: "i`(😀|\\d)+ \n\nT`a`b\nx\n$&" });
  await expect(page.locator("#program .line-stage")).toHaveText([
    "#1 replace",
    "",
    "#2 transliterate",
    "#3 replace",
    "",
  ]);
  await expect(page.locator("#program .line-role")).toHaveText([
    "regex",
    "substitution",
    "sets",
    "regex",
    "substitution",
  ]);
  await expect(page.locator(".token-flag")).toHaveText("i");
  await expect(page.locator(".token-quantifier")).toHaveText("+");
  await expect(page.locator(".token-reference")).toHaveText("$&");
  await expect(page.locator("#program .cm-trailingSpace")).toHaveCount(1);
  await expect(page.locator("#program .cm-empty-line")).toHaveCount(1);
});

test("a pilcrow is one click or one key", async ({ page }) => {
  await openWork(page, { input: "a,b" });
  await enter(page, "Program", ",\n");
  await button(page, "Type a pilcrow").click();
  await page.keyboard.press("Shift+Enter");
  await expectText(page, "Program", ",\n¶¶");
  await expectText(page, "Output", "a\n\nb");
});

test("a program pasted with CRLF is the same program", async ({ page }) => {
  await openWork(page, { input: "a" });
  await textbox(page, "Program").focus();
  await paste(page, "a\r\nb");
  await expectText(page, "Output", "b");
});

test("a finding is underlined, and its fix is one click", async ({ page }) => {
  await openWork(page, { header: "K`a😀", program: "a\nb\\n" });
  await expect(page.locator("#program .cm-lintRange-warning")).toHaveText("\\n");
  await page.getByRole("button", { name: /^Fix/ }).click();
  await expectText(page, "Program", "a\nb$n");
  await expect(page.locator("#findings li")).toHaveCount(0);

  await page.keyboard.press("ControlOrMeta+Z");
  await page.locator(".cm-lintRange-warning").hover();
  await page.locator(".cm-diagnosticAction").click();
  await expectText(page, "Program", "a\nb$n");
});

test("an error is underlined, and reported as on the command line", async ({ page }) => {
  await openWork(page, { program: "a\nb\n(c" });
  await expect(page.locator("#program .cm-lintRange-error")).toBeVisible();
  await expect(page.locator("#output-error")).toContainText(/error: invalid regex.*program:3:/s);
});

test("a flag or a stage is explained under the pointer, and at the cursor", async ({ page }) => {
  await openWork(page, { program: "iO`." });
  await page.locator(".token-flag").hover();
  await expect(page.locator(".cm-tooltip")).toContainText(/case/i);
  await textbox(page, "Program").focus();
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#explanation")).toContainText(/sort/i);
});

test("the dialect and the extensions can be chosen", async ({ page }) => {
  await openWork(page, { program: "\\d\n$*", input: "3" });
  await expectText(page, "Output", "*");
  await page.getByLabel("Dialect").selectOption("0.8.2");
  await expectText(page, "Output", "111\n");

  await openWork(page, { program: ".\n$o$&", input: "A" });
  await expectText(page, "Output", "$oA");
  await button(page, "Settings").click();
  await page.getByLabel("Extensions").check();
  await button(page, "Done").click();
  await expectText(page, "Output", "65");
});

test("each bundled program is an example that runs, and passes its cases", async ({ page }) => {
  await page.goto("./");
  for (const { name } of bundledExamples()) {
    await page.getByRole("tab", { name: "Output" }).click();
    await button(page, "Examples").click();
    await button(page, name).click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(page.locator("#results")).toHaveAttribute("data-running", "false");
    await expect(page.locator("#output-status"), name).toContainText("Finished");
    await page.getByRole("tab", { name: "Tests" }).click();
    await expect(page.locator("#results")).toHaveAttribute("data-running", "false");
    await expect(page.locator("#tests-status"), name).toHaveText(/^[1-9]\d* passed, 0 failed/);
  }
});

test("unseeded runs differ, and seeded ones do not", async ({ page }) => {
  const shuffles = async (seed: string): Promise<number> => {
    await openWork(page, { program: "O?`.", input: "abcdefghijklmnopqrstuvwxyz", seed });
    const seen = new Set();
    for (let run = 0; run < 3; run++) {
      await button(page, "Run").click();
      await expect(page.locator("#results")).toHaveAttribute("data-running", "false");
      seen.add(await textbox(page, "Output").textContent());
    }
    return seen.size;
  };
  expect(await shuffles("")).toBe(3);
  expect(await shuffles("18446744073709551615")).toBe(1);
});
