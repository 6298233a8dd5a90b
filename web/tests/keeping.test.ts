import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { button, enter, expect, expectText, openWork, paste, test, textbox } from "./site.ts";

async function chooseFile(page: Page, label: string, buffer: Buffer): Promise<void> {
  await button(page, "Open").click();
  await page.getByLabel(label).setInputFiles({ name: "file", mimeType: "text/plain", buffer });
  await expect(page.getByRole("dialog")).toBeHidden();
}

async function expectDrafts(page: Page, programs: string[]): Promise<void> {
  await button(page, "Open").click();
  expect((await page.locator(".draft").allTextContents()).sort()).toEqual(programs);
  await button(page, "Close").click();
}

test("what the first release stored opens whole", async ({ page, context }) => {
  // Users' browsers hold entries like these: never change the file.
  const stored = readFileSync(join(import.meta.dirname, "stored-by-0.1.0.json"), "utf8");
  await page.goto("./puzzles/");
  await page.evaluate((json) => {
    const areas = JSON.parse(json) as Record<"localStorage" | "sessionStorage", object>;
    for (const area of ["localStorage", "sessionStorage"] as const) {
      for (const [key, value] of Object.entries(areas[area])) window[area].setItem(key, JSON.stringify(value));
    }
  }, stored);
  await page.goto("./");
  await expectText(page, "Output", "in the tab");
  await enter(page, "Program", "K`edited");
  await expectDrafts(page, ["K`edited", "\\d+↵$*é"]);

  const other = await context.newPage();
  await other.goto("./");
  await button(other, "Open").click();
  await button(other, "\\d+↵$*é").click();
  await expect(other.locator("#tests-status")).toHaveText("1 passed, 0 failed");
  await expectText(other, "Header", "%(G`");
  await expectText(other, "Footer", "é\n😀");
  await expectText(other, "Input", "2\n1");
  await expect(other.getByLabel("Dialect")).toHaveValue("0.8.2");
  await button(other, "Settings").click();
  for (const [label, value] of Object.entries({ "Time limit": "30", "Memory limit": "64", Seed: "7" })) {
    await expect(other.getByLabel(label)).toHaveValue(value);
  }
  await expect(other.getByLabel("Extensions")).toBeChecked();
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

const LEAVINGS: Record<string, (page: Page) => Promise<void>> = {
  "opens a link": async (page) => {
    await openWork(page, { program: "K`theirs" });
    await expect(page.locator("#notice")).toContainText("is kept under Open");
  },
  "opens an example": async (page) => {
    await button(page, "Examples").click();
    await button(page, "roman").click();
    await expect(page.locator("#bytes")).toHaveText("93 bytes");
  },
  "goes elsewhere": async (page) => {
    await page.goto("about:blank");
  },
};

for (const [leaving, leave] of Object.entries(LEAVINGS)) {
  for (const start of ["a new tab", "the same draft"]) {
    test(`one tab writes in ${start}, the other ${leaving}, and both works are kept`, async ({ page, context }) => {
      await page.goto("./");
      await enter(page, "Program", "K`first");
      await expectDrafts(page, ["K`first"]);
      const other = await context.newPage();
      await other.goto("./");
      if (start === "the same draft") {
        await button(other, "Open").click();
        await button(other, "K`first").click();
      }
      await enter(other, "Program", "K`second");
      await other.reload();
      await expectText(other, "Output", "second");
      await leave(page);
      await expect.poll(() => other.evaluate(() => JSON.stringify(localStorage))).toContain("K`first");
      await expectDrafts(other, ["K`first", "K`second"]);
    });
  }
}

test("a deleted draft stays deleted, and is not said to be kept", async ({ page }) => {
  await page.goto("./");
  await enter(page, "Program", "K`mine");
  await button(page, "Open").click();
  page.once("dialog", (question) => void question.accept());
  await page.getByRole("button", { name: /^Delete/ }).click();
  await button(page, "Close").click();
  await openWork(page, { program: "K`theirs" });
  await expectText(page, "Output", "theirs");
  await expect(page.locator("#notice")).toBeEmpty();
  await expectDrafts(page, []);
});

test("work that is too large to store is not dropped unasked, and comes back from its file", async ({ page }) => {
  await page.goto("./");
  await button(page, "New").click();
  await chooseFile(page, "An input file", Buffer.from("a line of text\n".repeat(400_000)));
  await expect(page.locator("#notice")).toContainText("could not be saved");
  await enter(page, "Program", "C`text");
  await expectText(page, "Output", "400000");

  const attempts = [
    () => button(page, "New").click(),
    () => openWork(page, { program: "K`theirs" }),
    async () => {
      await textbox(page, "Program").focus();
      await paste(page, "https://tio.run/##K0otycxL/K@q4Z7wPyaFS0Xr/39jLiMA");
    },
  ];
  for (const attempt of attempts) {
    await attempt();
    await button(page, "Cancel").click();
    await expectText(page, "Program", "C`text");
  }
  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();

  await button(page, "New").click();
  const download = page.waitForEvent("download");
  await button(page, "Save as a file and go on").click();
  await expectText(page, "Program", "");
  await expect(page.locator("#notice")).toBeEmpty();
  const saved = readFileSync(await (await download).path());
  await button(page, "Open").click();
  const file = { name: "cut.json", mimeType: "text/plain", buffer: saved.subarray(0, 99) };
  await page.getByLabel("Work saved as a file").setInputFiles(file);
  await expect(page.locator("#open-error")).toContainText("not a whole file");
  await button(page, "Close").click();
  await chooseFile(page, "Work saved as a file", saved);
  await expectText(page, "Output", "400000");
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
  await button(page, "Discard it").click();
  await expect(page.locator("#notice")).toContainText("is not saved");
  await button(page, "Back to it").click();
  await expectText(page, "Output", "unsaved");
});

test("files open as people save them, are saved, and leave the cases alone", async ({ page, context }) => {
  await openWork(page, { cases: "[[case]]\ninput = 'é'\noutput = \"\\n\"" });
  await chooseFile(page, "A program file", Buffer.from("é\r\n¶", "latin1"));
  await chooseFile(page, "An input file", Buffer.from("\ufeffaéb", "utf16le"));
  await expectText(page, "Output", "a\nb");
  const other = await context.newPage();
  await other.goto("./");
  await expectText(other, "Output", "a\nb");
  await other.getByRole("tab", { name: "Tests" }).click();
  await expect(other.locator("#tests-status")).toHaveText("1 passed, 0 failed");
});
