import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { PROJECT } from "../scripts/paths.ts";
import { Session } from "../scripts/site/manual/session.ts";
import { fromFragment } from "../src/work/link.ts";
import { expect, expectText, test, textOf } from "./site.ts";

const DOCS = join(PROJECT, "docs");

/** Each example as a reader sees it. */
function examplesOn(page: Page): Promise<{ address: string; shows?: string; program?: string; outputs: string[] }[]> {
  return page.locator(".example").evaluateAll((examples) =>
    examples.flatMap((example) =>
      [...example.querySelectorAll("a")].map((link, index) => ({
        address: link.href,
        shows: link.dataset.shows,
        program: example.querySelectorAll("td code")[index]?.textContent,
        outputs: [...example.querySelectorAll("samp")].map((output) => output.textContent),
      })),
    ),
  );
}

for (const file of readdirSync(DOCS).filter((name) => name.endsWith(".md"))) {
  const source = readFileSync(join(DOCS, file), "utf8");
  if (!/^```example|^\$ (echo .* \| )?retina (-l |check )?-e /m.test(source)) continue;

  test(`the examples of ${file}, opened, print what it says`, async ({ page }) => {
    await page.goto(`./manual/${file.replace(/md$/, "html")}`);
    const examples = await examplesOn(page);
    expect(examples.length).toBeGreaterThanOrEqual(Math.max(1, source.split("  →  ").length - 1));
    test.setTimeout(60_000 + 5000 * examples.length);
    for (const { address, shows, program, outputs } of examples) {
      const work = await fromFragment(new URL(address).hash);
      if (program !== undefined) expect([work.header, work.program].filter(Boolean).join("\n")).toBe(program);
      await page.goto(address);
      await expectText(page, "Program", work.program);
      await expectText(page, "Input", work.input);
      await expect(page.locator("#results")).toHaveAttribute("data-running", "false");
      if (shows === "Steps") {
        await expect(page.locator("#step")).toBeVisible();
      } else if (shows === "Findings") {
        const [, code = ""] = /`(.+?)`/.exec(outputs.join()) ?? [];
        await expect(page.locator("#findings")).toContainText(code);
      } else if (outputs.length === 0) {
        await expect(page.locator("#output-error"), work.program).toContainText("error");
      } else if (shows === "Output") {
        // The manual leaves out the newline that Retina 0.8.2 adds, and one that came from a shell's input.
        const hasNewline = work.dialect === "0.8.2" || work.input.endsWith("\n");
        const allowed = outputs.flatMap((output) => (hasNewline ? [output, `${output}\n`] : [output]));
        await expect(page.locator("#output-status"), work.program).toContainText("Finished");
        await expect(async () => expect(allowed, work.program).toContain(await textOf(page, "Output"))).toPass({
          timeout: 30_000,
        });
      }
    }
  });
}

test("the tutorial needs no terminal until its last section, and Back returns to it", async ({ page }) => {
  await page.goto("./manual/tutorial.html");
  await expect(page.locator(".transcript")).toHaveCount(1);
  await expect(page.locator("#in-a-terminal ~ .transcript")).toBeVisible();
  const first = page.locator(".example").first();
  await expect(first.getByRole("cell")).toHaveText(["fish", "one fish, two fish", "2", "Open"]);
  await first.getByRole("link", { name: "Open" }).click();
  await expectText(page, "Output", "2");
  await page.goBack();
  await page.getByText("The same in a terminal").first().click();
  await expect(page.getByText("$ echo 'one fish, two fish' | retina -l -e fish\n2")).toBeVisible();
});

test("a command that the editor cannot repeat is no example", () => {
  const commands = new Session().read(
    [
      "$ printf 'a\\n' > text",
      "$ retina -l -e a text",
      "$ retina -F -e a -e b text",
      '$ retina -e "$word" text',
      "$ retina -e a text | wc",
      "$ printf 'caf\\xe9' | retina -e a",
      "$ retina -i -e a -e b text",
      "$ retina -l -e a text",
    ].join("\n"),
  );
  expect(commands.flatMap(({ example }) => example?.works ?? [])).toEqual([{ header: "", program: "a", input: "a" }]);
});

test("the manual links to the licences of what the site bundles", async ({ page }) => {
  await page.goto("./manual/");
  const link = page.getByRole("navigation", { name: "Manual" }).getByRole("link", { name: "Licences" });
  // Opened, a plain text would make the browser ask for an icon that the site lacks.
  const notices = await (await page.request.get(await link.evaluate((own: HTMLAnchorElement) => own.href))).text();
  expect(notices).toContain("@codemirror/view");
  expect(notices).toContain("fancy-regex");
});
