import { bundledExamples } from "../scripts/site/examples.ts";
import { button, copiedBy, enter, expect, expectText, openWork, paste, test, textbox } from "./site.ts";

test("the output follows the typing", async ({ page }) => {
  await page.goto("./");
  await expectText(page, "Output", "101 1100 101010");
  await enter(page, "Input", " 20 and 22");
  await enter(page, "Program", " \\d+\n*\nC`_");
  await expectText(page, "Program", " \\d+\n*\nC`_");
  await expectText(page, "Output", "42");
});

test("a first visit is introduced, and leads to the tutorial", async ({ page, context }) => {
  await page.goto("./");
  const intro = page.getByLabel("Introduction", { exact: true });
  await expect(intro).toContainText(/Retina is a language.*in binary/s);
  await intro.getByRole("link").click();
  await expect(page).toHaveURL(/manual\/tutorial/);
  await openWork(page, { program: "K`theirs" });
  await expect(intro).toBeVisible();
  await expect(page.locator("#intro-program")).toBeHidden();
  await enter(page, "Program", "K`mine");
  await page.reload();
  const later = await context.newPage();
  await later.goto("./");
  await expectText(later, "Output", "mine");
  await expect(later.locator("#intro")).toBeHidden();
});

test("on a phone, the output and Stop are on the first screen", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  const work = { header: "G`", program: `${"a\nb\n".repeat(30)}b\nc`, input: "a" };
  await openWork(page, work);
  await expectText(page, "Output", "c");
  for (const part of [textbox(page, "Output"), button(page, "Stop")]) await expect(part).toBeInViewport({ ratio: 1 });
  await openWork(page, { ...work, view: "steps" });
  await expect(page.locator("#step")).toBeVisible();
  await expect(button(page, "Stop")).toBeInViewport({ ratio: 1 });
  await page.getByRole("tab", { name: "Tests" }).click();
  await expect(page.getByText("As TOML")).toBeInViewport();
});

test("no key changes blanks that were not typed", async ({ page }) => {
  await page.goto("./");
  for (const name of ["Program", "Input"]) {
    await enter(page, name, "      ");
    await page.keyboard.press("Backspace");
    await expectText(page, name, " ".repeat(5));
    await page.keyboard.press("Shift+Backspace");
    await expectText(page, name, " ".repeat(4));
  }
  for (const key of ["Enter", "Shift+Enter"]) {
    await enter(page, "Input", "  a  b");
    for (const press of ["ArrowLeft", "ArrowLeft", key]) await page.keyboard.press(press);
    await expectText(page, "Input", "  a \n b");
  }
});

test("a script runs between a header and a footer, and only its stages are counted", async ({ page }) => {
  await page.goto("./");
  await button(page, "Examples").click();
  await button(page, "roman").click();
  await expect(page.locator("#bytes")).toHaveText("93 bytes");
  await enter(page, "Input", "4\n1994");
  await page.getByText("Header").click();
  await enter(page, "Header", "%(G`");
  await expectText(page, "Output", "IV\nMCMXCIV");
  await page.getByText("Footer").click();
  await enter(page, "Footer", "$\n.");
  await expectText(page, "Output", "IV.\nMCMXCIV.");
  await expect(page.locator("#program .line-role").first()).toHaveText("script");
  await expect(page.locator("#findings li")).toHaveCount(0);
  await expect(page.locator("#bytes")).toHaveText("93 bytes");
  const post = await copiedBy(page, "Copy post");
  expect(post).toContain("93 bytes");
  await button(page, "New").click();
  await paste(page, /\[Try it online!\]\(.*\)/.exec(post)?.[0] ?? "");
  await expectText(page, "Output", "IV.\nMCMXCIV.");
});

test("the dialect and the extensions that are shown are those that run", async ({ page }) => {
  const script = (options: string): string => `#!/usr/bin/env -S retina ${options}\n\\d\n$*\n`;
  const dialect = page.getByLabel("Dialect");
  for (const [options, chosen, running, output] of [
    ["--dialect 0.8.2", "1.2", "0.8.2", "111\n"],
    ["--dialect=1.2", "0.8.2", "1.2", "*"],
    ["-E", "0.8.2", "0.8.2", "111\n"],
  ] as const) {
    await openWork(page, { program: script(options), input: "3", dialect: chosen });
    await expectText(page, "Output", output);
    await expect(dialect).toHaveValue(running);
    await expect(dialect).toBeEnabled({ enabled: options === "-E" });
  }
  await expect(page.getByLabel("Extensions")).toBeChecked();
});

test("a stray newline between two parts is a finding with a fix", async ({ page }) => {
  const clean = { header: "%(G`", program: "a\nb", footer: "b\nc", input: "a" };
  const script = `#!/usr/bin/env retina\n${clean.program}\n`;
  for (const stray of [{ header: "%(G`\n" }, { program: "a\nb\n" }, { footer: "\nb\nc" }, { program: `${script}\n` }]) {
    await openWork(page, { ...clean, ...stray });
    await page.getByRole("button", { name: /^Fix: remove the (final|first) newline/ }).click();
    await expect(page.locator("#findings li")).toHaveCount(0);
    await expectText(page, "Output", "c");
  }
  // These empty lines are substitutions.
  await openWork(page, { header: "x\n", program: "y\n", footer: "$\n.", input: "xyz" });
  await expectText(page, "Output", "z.");
  await expect(page.locator("#bytes")).toHaveText("2 bytes");
  await expect(page.locator("#findings li")).toHaveCount(0);
});

test("a folded header shows what it holds, and is not typed into", async ({ page }) => {
  await openWork(page, { header: "%(G`", program: "a" });
  await textbox(page, "Header").click();
  await page.getByText("Header").click();
  await expect(page.locator("#header-preview")).toBeVisible();
  await button(page, "Type a pilcrow").click();
  await expectText(page, "Program", "¶a");
  await expect(page.locator("#header-preview")).toHaveText("%(G`");
});

test("a double click applies one fix", async ({ page }) => {
  await openWork(page, { program: "a\n\\n\nb\n\\n" });
  await expect(page.locator("#findings li")).toHaveCount(2);
  await page.getByRole("button", { name: /^Fix/ }).first().click();
  await expect(page.locator("#findings li")).toHaveCount(1);
  for (const half of ["down", "up"] as const) await page.mouse[half]({ clickCount: 2 });
  await expect(page.getByRole("button", { name: /^Fix/ })).toBeFocused();
  await expectText(page, "Program", "a\n$n\nb\n\\n");
});

test("a published example says what it gets wrong, in the list and when opened", async ({ page }) => {
  await page.goto("./");
  await button(page, "Examples").click();
  const flaw = await page
    .locator("li", { has: button(page, "passwords-1") })
    .locator(".flaw")
    .textContent();
  expect(flaw).toContain("newline");
  await button(page, "passwords-1").click();
  await expect(page.locator("#notice")).toContainText(flaw ?? "");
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
