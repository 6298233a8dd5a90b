import { randomBytes } from "node:crypto";
import { deflateRawSync } from "node:zlib";

import { fromFragment } from "../src/work/link.ts";
import { button, copiedBy, enter, expect, expectText, openWork, paste, test, textbox, textOf } from "./site.ts";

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

test("a link in Markdown opens, pasted or in Open, and Open forgets the last one", async ({ page }) => {
  await page.goto("./");
  for (const text of [
    `[Try it online!](${TIO_LINK})`,
    `[TIO-1]: ${TIO_LINK} "Retina – Try It Online"`,
    `<${TIO_LINK}>\n`,
  ]) {
    await button(page, "New").click();
    await textbox(page, "Program").focus();
    await paste(page, text);
    await expectText(page, "Header", "%(G`");
  }
  for (const [link, output] of [
    [`[Attempt This Online!](${ATO_LINK})`, "3"],
    [TIO_LINK, "111\n11\n"],
  ] as const) {
    await button(page, "Open").click();
    await paste(page, link);
    await page.keyboard.press("Enter");
    await expectText(page, "Output", output);
  }
  await button(page, "Open").click();
  await paste(page, "https://tio.run/##");
  await page.keyboard.press("Enter");
  await expect(page.locator("#open-error")).toHaveText("The link holds no program; copy all of it");
});

test("a link to a random program shows the same run, until Run", async ({ page, context }) => {
  await openWork(page, { program: "O?`.", input: "abcdefghijklmnopqrstuvwxyz" });
  await expect(page.locator("#output-status")).toContainText("26 characters");
  const shuffled = await textOf(page, "Output");
  const link = await copiedBy(page, "Copy link");
  const other = await context.newPage();
  await other.goto(link);
  await expectText(other, "Output", shuffled);
  await button(other, "Run").click();
  await expect.poll(() => textOf(other, "Output")).not.toBe(shuffled);
});

test("a link that browsers may not open comes with a warning", async ({ page }) => {
  await page.goto("./");
  await button(page, "Open").click();
  const buffer = Buffer.from(randomBytes(900_000).toString("base64").replace(/.{60}/g, "$&\n"));
  await page.getByLabel("An input file").setInputFiles({ name: "noise", mimeType: "text/plain", buffer });
  await button(page, "Copy link").click();
  await expect(page.locator("#notice")).toContainText("longer than 1 MiB");
  await expect(button(page, "Save as a file")).toBeVisible();
  await button(page, "Share").click();
  await expect(page.locator("#share-error")).toContainText("longer than 1 MiB");
});
