// What every test has: the built site on a server, and a watch for errors and for requests to other origins.

import { test as base, expect, type Locator, type Page } from "@playwright/test";

import { startServer } from "../scripts/server.ts";
import { toFragment } from "../src/work/link.ts";
import { BLANK, type Work } from "../src/work/work.ts";

export { expect };

export const test = base.extend<{ watch: undefined }, { site: string }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const { server, address } = await startServer(0);
      await use(address);
      server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  watch: [
    async ({ context, site }, use) => {
      const faults: string[] = [];
      context.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
      context.on("weberror", (error) => faults.push(String(error.error().stack)));
      context.on("request", (request) => request.url().startsWith(site) || faults.push(`request to ${request.url()}`));
      await use(undefined);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export async function openWork(page: Page, work: Partial<Work>): Promise<void> {
  await page.goto(`./${await toFragment({ ...BLANK, ...work })}`);
}

export function textbox(page: Page, name: string): Locator {
  return page.getByRole("textbox", { name, exact: true });
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** The lines in sight of an editor or viewer. */
export async function textOf(page: Page, name: string): Promise<string> {
  return (await textbox(page, name).locator(".cm-line").allTextContents()).join("\n");
}

export async function expectText(page: Page, name: string, text: string): Promise<void> {
  await expect.poll(() => textOf(page, name)).toBe(text);
}

export async function enter(page: Page, name: string, text: string): Promise<void> {
  await textbox(page, name).focus();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type(text);
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+V");
}

export async function copiedBy(page: Page, name: string): Promise<string> {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, name).click();
  const read = (): Promise<string> => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read).not.toBe("");
  return read();
}
