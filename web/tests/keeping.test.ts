import { deflateRawSync } from "node:zlib";

import { fromFragment } from "../src/work/link.ts";
import { button, copiedBy, enter, expect, expectText, openWork, paste, test, textbox } from "./site.ts";

// Users have links like this one. It must open, with this content, in every release: never change it.
const FROZEN_LINK =
  "#v1=JY1NCsIwEEavEoKiqIitoiK49hCOYGhGDdhJSVJ_EMFjuHPdC3gAeyGPYKZCFvO9efnmJrVRR8yCXAg5Gs6HqRwIiZeA5I0lH3FwJUZ2QKXRsdburrZsFc7uncoZAei-AGr16urz5t3O2vC36wro-3o-mBoqyuZSGuVEXMAxzZRHPiTXax43G6BGFEvRSUQHyJbhH0FyEwDxk0D8O5gcbdM6HsWYY27dNabpJCaPqLl5xubJ4JmDD1h4BjxEkN5_";
const FROZEN_WORK = {
  dialect: "0.8.2",
  extensions: true,
  header: "%(G`",
  program: "\\d+ \n$*é¶",
  footer: "é\n😀",
  input: "2 \n1 x\r",
  cases: "[[case]]\ninput = '1 '\noutput = \"😀\\n\\n\"\n",
  timeout: 30,
  memory: 64,
  seed: "7",
  view: "steps",
  step: 2,
};

const TIO_LINK = "https://tio.run/##K0otycxL/K@q4Z7wPyaFS0Xr/39jLiMA";
const ATO_LINK = "https://ato.pxeger.com/run?1=m72sKLUkMy9xwYKlpSVpuhZLYlK4tCDMxc4J8RDWgkWGRhAWAA";

test("a version 1 link opens whole, and comes back whole", async ({ page }) => {
  await page.goto(`./${FROZEN_LINK}`);
  await expectText(page, "Header", FROZEN_WORK.header);
  await expectText(page, "Program", FROZEN_WORK.program);
  await expectText(page, "Footer", FROZEN_WORK.footer);
  await expect(page.getByLabel("Dialect")).toHaveValue("0.8.2");
  await expect(page.getByLabel("Step number")).toHaveValue("2");
  await expect(page.locator("#step-stage")).toContainText("Replace, line 2");
  expect(await fromFragment(new URL(await copiedBy(page, "Copy link")).hash)).toMatchObject(FROZEN_WORK);
  await page.getByRole("tab", { name: "Tests" }).click();
  await expect(page.locator("#tests-status")).toHaveText("1 passed, 0 failed");
});

test("work survives a reload, and a new tab shows it", async ({ page, context }) => {
  await openWork(page, { program: "a\nb", input: "banana" });
  await expectText(page, "Output", "bbnbnb");
  await enter(page, "Program", "n\nm");
  await page.reload();
  await expectText(page, "Output", "bamama");
  const other = await context.newPage();
  await other.goto("./");
  await expectText(other, "Output", "bamama");
});

test("opening a link does not destroy work, even if the link is then edited", async ({ page }) => {
  await page.goto("./");
  await enter(page, "Program", "K`mine");
  await page.goto("./puzzles/");
  await openWork(page, { program: "K`theirs" });
  await expectText(page, "Output", "theirs");
  await enter(page, "Program", "K`edited");
  await button(page, "Back to it").click();
  await expectText(page, "Output", "mine");
  await button(page, "Open").click();
  await button(page, "K`edited").click();
  await expectText(page, "Output", "edited");
});

test("two tabs do not overwrite each other's work", async ({ page, context }) => {
  await page.goto("./");
  await enter(page, "Program", "K`common");
  await page.reload();
  const other = await context.newPage();
  await other.goto("./");
  await enter(other, "Program", "K`second");
  await other.reload();
  await enter(page, "Program", "K`first");
  await button(page, "Open").click();
  await expect(page.locator(".draft")).toHaveText(["K`first", "K`second"]);
});

test("full storage is reported, and loses nothing at once", async ({ page }) => {
  await page.goto("./");
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await enter(page, "Program", "K`unsaved");
  await expect(page.locator("#notice")).toContainText("could not be saved");
  await openWork(page, { program: "K`theirs" });
  await button(page, "Back to it").click();
  await expectText(page, "Output", "unsaved");
});

const BAD_LINKS = {
  "cut short": FROZEN_LINK.slice(0, -20),
  "later release": "#v2=AAAA",
  "limit of 16 MiB": `#v1=${deflateRawSync(Buffer.alloc(20 << 20, " ")).toString("base64url")}`,
};

for (const [cause, fragment] of Object.entries(BAD_LINKS)) {
  test(`a bad link names its cause and leaves the work: ${cause}`, async ({ page }) => {
    await page.goto("./");
    await enter(page, "Program", "K`mine");
    await page.goto(`./${fragment}`);
    await expect(page.locator("#notice")).toContainText(cause);
    await expectText(page, "Output", "mine");
  });
}

test("a pasted link of TIO or Attempt This Online opens", async ({ page }) => {
  await page.goto("./");
  await enter(page, "Program", "K`mine");
  await paste(page, TIO_LINK);
  await expectText(page, "Output", "111\n11\n");
  await expectText(page, "Header", "%(G`");
  await expect(page.getByLabel("Dialect")).toHaveValue("0.8.2");

  await textbox(page, "Input").focus();
  await paste(page, ATO_LINK);
  await expectText(page, "Output", "3");
  await button(page, "Paste it as text").click();
  await expectText(page, "Input", `${ATO_LINK}3\n2`);

  await paste(page, TIO_LINK.slice(0, -8));
  await expect(page.locator("#notice")).toContainText("cut short");
});

test("the post is one click, and shared links open again", async ({ page }) => {
  await openWork(page, { header: "%(G`", program: ".\n$&¶", input: "ab" });
  const post = await copiedBy(page, "Copy post");
  expect(post).toContain("# [Retina], 5 bytes\n\n    .\n    $&¶\n\n[Try it online!](https://tio.run/##");

  await button(page, "Share").click();
  await page.getByLabel("Format").selectOption("explainedPost");
  await expect(textbox(page, "Text to share")).toHaveValue(/Explanation[^]*replace/);
  await page.getByLabel("Format").selectOption("ato");
  await expect(textbox(page, "Text to share")).toHaveValue(/^https:..ato/);
  const link = await copiedBy(page, "Copy");
  await button(page, "New").click();
  await button(page, "Open").click();
  await page.getByLabel("A link to TIO").fill(link);
  await page.keyboard.press("Enter");
  await expectText(page, "Output", "a\nb\n");
});

test("files open as people save them", async ({ page }) => {
  await page.goto("./");
  const choose = async (label: string, buffer: Buffer): Promise<void> => {
    await button(page, "Open").click();
    await page.getByLabel(label).setInputFiles({ name: "file", mimeType: "text/plain", buffer });
    await expect(page.getByRole("dialog")).toBeHidden();
  };
  await choose("A program file", Buffer.from("é\r\n¶", "latin1"));
  await choose("An input file", Buffer.from("\ufeffaéb", "utf16le"));
  await expectText(page, "Output", "a\nb");
});

test("cases run as in retina test", async ({ page }) => {
  const cases = [
    "name = 'good'\ninput = 'a'\noutput = 'b'",
    "name = 'spaced'\ninput = 'a '\noutput = 'b'",
    "input = 'x'\noutput = ''\ntimeout = 0.2",
  ];
  const file = cases.map((lines) => `[[case]]\n${lines}\n`).join("");
  await openWork(page, { program: "a\nb\n/x/+`y\nz", input: "aa", cases: file, view: "tests" });
  await expect(page.locator("#tests-status")).toHaveText("1 passed, 2 failed");
  await expect(page.locator("#case-results li")).toHaveText([
    /passed good/,
    /failed spaced.*\+ b·/s,
    /case 3.*timed out/s,
  ]);
  await button(page, "Add this run").click();
  await expect(page.locator("#tests-status")).toHaveText("2 passed, 2 failed");
  await enter(page, "Test cases", "[[case]]\ninput = 1");
  await expect(page.locator("#tests-error")).toContainText("line 2: `input` must be a string");
});
