import { Driver } from "../scripts/driver.ts";
import type { Work } from "../src/work/work.ts";
import { button, copiedBy, enter, expect, expectText, openWork, test } from "./site.ts";

const ENDLESS_SEARCH = { program: "^(?:(a)|(?<2>a))+\\1\\2$", input: `${"a".repeat(40)}b` };

test("an endless program shows what it has printed, can be stopped, and the next run works", async ({ page }) => {
  await openWork(page, { program: "*>K`one\n*>K`two\n//+`x\ny", timeout: 600 });
  await expectText(page, "Output", "onetwo");
  await expect(page.locator("#output-status")).toHaveText("Running…");
  await button(page, "Stop").click();
  await expect(page.locator("#output-status")).toHaveText("Stopped");
  await expectText(page, "Output", "onetwo");
  await enter(page, "Program", "K`next");
  await expectText(page, "Output", "next");
});

test("typing replaces an endless run", async ({ page }) => {
  await openWork(page, { ...ENDLESS_SEARCH, timeout: 600 });
  await expect(page.locator("#output-status")).toHaveText("Running…");
  await enter(page, "Input", "b");
  await expectText(page, "Output", "0");
});

test("a long output is not drawn whole, even off the screen", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 300 });
  await openWork(page, { program: "^\n20000*$(a¶" });
  await expect(page.locator("#output-status")).toContainText("40,000 characters");
  await button(page, "Show all").click();
  expect(await page.locator("#output .cm-line").count()).toBeLessThan(1000);
});

const FLOODS = {
  "a progress line": "K`Loading!\nT`!`\\r",
  returns: "K`!!!!!!!!\nT`!`\\r",
  "empty lines": "K`¶¶¶¶¶¶¶¶",
};

for (const [name, program] of Object.entries(FLOODS)) {
  test(`a flood of ${name} is drawn only in part, so that Stop can answer`, async ({ page }) => {
    // Each round is slowed by a dry run, so that the limit on output is far off.
    await openWork(page, { program: `${program}\n//+>*\`^\n100000*a`, timeout: 600 });
    await expect(page.locator("#output-part")).toContainText("the first 20,000 of");
    await button(page, "Stop").click();
    await expect(page.locator("#output-status")).toHaveText("Stopped");
    // A timed click would fail on a busy machine. What takes the time is the number of elements.
    expect(await page.locator("#output *").count()).toBeLessThan(2000);
  });
}

test("Copy gives all of a long output", async ({ page }) => {
  await openWork(page, { program: "^\n30000*a" });
  await expect(page.locator("#output-status")).toContainText("30,000 characters");
  expect(await copiedBy(page, "Copy the output")).toBe("a".repeat(30_000));
});

test("after a failed load, trying again brings everything back", async ({ browser, site }) => {
  // The failed request is logged as an error, which the usual page would not get away with.
  const page = await browser.newPage();
  await page.route("**/editor.wasm", (route) => route.abort());
  await page.goto(site);
  await expect(page.locator("#notice")).toContainText("Cannot load the interpreter");
  await page.unrouteAll();
  await button(page, "Run").click();
  await expectText(page, "Output", "101 1100 101010");
  await expect(page.locator("#program .line-role")).toHaveCount(6);
  await expect(page.locator("#notice")).toBeEmpty();
  await page.close();
});

const LIMITS: [string, Partial<Work>, RegExp][] = [
  ["time", { ...ENDLESS_SEARCH, timeout: 0.3 }, /timed out after 300ms.*while this stage was running.*Settings/s],
  ["memory", { program: "+`.+\n$&$&", input: "a", memory: 16 }, /memory limit of 16 MiB.*Settings/s],
  [
    "the most memory",
    { program: "+`.+\n$&$&", input: "€", memory: 1024, timeout: 600 },
    /(memory|size) limit.*(Settings dialog|playground) sets/s,
  ],
  ["output", { program: "K`\n^\n9999*a\n//+>G`", timeout: 600 }, /the output passes the limit of 16 MiB/],
  ["groups", { program: `${"(".repeat(4000)}a${")".repeat(4000)}` }, /nested deeper than the limit/],
  ["evals", { program: "~G`", input: "~G`" }, /nested deeper than the limit/],
];

for (const [name, work, message] of LIMITS) {
  test(`the limit on ${name} gives its message, and the next run works`, async ({ page }) => {
    await openWork(page, work);
    await expect(page.locator("#output-error")).toContainText(message, { timeout: 120_000 });
    await enter(page, "Program", "K`next");
    await expectText(page, "Output", "next");
    await expect(page.locator("#output-error")).toBeHidden();
  });
}

test("the deepest nesting that is allowed fits the browser's stack", async ({ page, site }) => {
  const driver = await Driver.start(page, site);
  const [refusal] = await driver.run([{ program: "(".repeat(10_000) }]);
  const depth = Number(/limit of (\d+) levels/.exec(refusal?.error ?? "")?.[1]) - 3;
  expect(depth).toBeGreaterThan(50);
  const nested = (open: string, middle: string, close: string): string =>
    open.repeat(depth) + middle + close.repeat(depth);
  const innermost = [
    ...["(?=", "(?<!", "(?(a)", "(?:b|"].map((open) => `G\`${nested(open, "a", ")")}`),
    `G\`${nested("(", "a", ")?")}`,
    `G\`${nested("[a-z-", "[b]", "]")}`,
    `"${nested("$(", "1", ")")}"+G\``,
  ];
  // Deep stages make deep stages, twice over; or as many evals as may be nested have a stage each.
  const outer = [
    ...["%", "+", "*", "/.+/_", "/a/&", ">", "("]
      .map((compound) => compound.repeat(depth))
      .map((stages) => `${stages}~K\`${stages}~K\`${stages}`),
    "%~K`".repeat(depth),
  ];
  const works = outer.flatMap((stages) => innermost.map((last) => ({ program: stages + last, input: "a" })));
  const errors = (await driver.run(works)).map(({ error }) => error?.slice(0, 200));
  expect(errors.filter(Boolean)).toEqual([]);
});
