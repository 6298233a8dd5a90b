// The main flows in Firefox. Playwright drives only a Firefox of its own making, so these go through WebDriver.

import { test as base, expect } from "@playwright/test";
import { By, Key, until, type WebElement } from "selenium-webdriver";
import { Driver, Options, ServiceBuilder } from "selenium-webdriver/firefox.js";

import { findProgram } from "../scripts/browser.ts";
import { startServer } from "../scripts/server.ts";
import { toFragment } from "../src/work/link.ts";
import { BLANK, type Work } from "../src/work/work.ts";

const PATIENCE_MS = 60_000;

class Firefox {
  constructor(
    readonly driver: Driver,
    private readonly site: string,
  ) {}

  /** In a new tab, which has no work of its own yet. */
  async visit(address: string): Promise<void> {
    await this.driver.switchTo().newWindow("tab");
    await this.driver.get(new URL(address, this.site).href);
  }

  async open(work: Partial<Work>): Promise<void> {
    await this.visit(await toFragment({ ...BLANK, ...work }));
  }

  find(selector: string): Promise<WebElement> {
    return this.driver.wait(until.elementLocated(By.css(selector)), PATIENCE_MS);
  }

  async click(selector: string): Promise<void> {
    await (await this.find(selector)).click();
  }

  async type(selector: string, ...keys: string[]): Promise<void> {
    await this.click(selector);
    await this.driver
      .actions()
      .sendKeys(...keys)
      .perform();
  }

  /** Waits for the texts of all that a selector finds, joined by line feeds. */
  async shows(selector: string, expected: string | RegExp): Promise<void> {
    const script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent).join('\\n')";
    const text = expect.poll(() => this.driver.executeScript<string>(script, selector), { timeout: PATIENCE_MS });
    await (typeof expected === "string" ? text.toBe(expected) : text.toMatch(expected));
  }
}

const test = base.extend<object, { firefox: Firefox }>({
  firefox: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const { server, address } = await startServer(0);
      const options = new Options().setBinary(findProgram("FIREFOX", "firefox", "firefox-esr"));
      options.addArguments("-headless", "--width=1280", "--height=900");
      // Whatever Firefox would fetch for itself ends at the site's own server.
      const { host } = new URL(address);
      options.setProxy({ proxyType: "manual", httpProxy: host, sslProxy: host });
      options.setPreference("network.dns.disabled", true);
      const service = new ServiceBuilder(findProgram("GECKODRIVER", "geckodriver")).build();
      const driver = Driver.createSession(options, service);
      await use(new Firefox(driver, address));
      await driver.quit();
      server.close();
    },
    { scope: "worker", timeout: 180_000 },
  ],
});

const OUTPUT = "#output .cm-line";
const PROGRAM = "#program .cm-line";

test("a program is written and run, and is a draft after a reload and in another tab", async ({ firefox }) => {
  await firefox.visit("./");
  await firefox.shows(OUTPUT, "101 1100 101010");
  await firefox.click("#new");
  await firefox.type("#program .cm-content", "a+", Key.ENTER, "<$&>");
  await firefox.type("#input .cm-content", "baab");
  await firefox.shows(OUTPUT, "b<aa>b");
  await firefox.driver.navigate().refresh();
  await firefox.shows(PROGRAM, "a+\n<$&>");
  await firefox.shows(OUTPUT, "b<aa>b");
  await firefox.visit("./");
  await firefox.shows("#output-status", /Finished/);
  await firefox.click("#open");
  await firefox.shows("#drafts", /a\+.<\$&>/);
});

test("Stop ends a run that prints without end, and the next run works", async ({ firefox }) => {
  await firefox.open({ program: "K`Loading!\nT`!`\\r\n//+>G`", timeout: 600 });
  await firefox.shows(OUTPUT, /Loading/);
  await firefox.click("#stop");
  await firefox.shows("#output-status", /Stopped/);
  await firefox.click("#new");
  await firefox.type("#program .cm-content", "K`again");
  await firefox.shows(OUTPUT, "again");
});

test("a shared link opens the same work", async ({ firefox }) => {
  await firefox.open({ program: "V`", input: "é¶😀a" });
  await firefox.type("#program .cm-content", Key.END, "\\w");
  await firefox.shows(PROGRAM, "V`\\w");
  await firefox.click("#share");
  const field = await firefox.find("#share-text");
  await expect.poll(() => field.getProperty("value")).toContain("#v1=");
  await firefox.visit(await field.getProperty("value"));
  await firefox.shows(PROGRAM, "V`\\w");
  await firefox.shows("#input .cm-line", "é¶😀a");
  await firefox.shows(OUTPUT, "é¶😀a");
});

test("the steps of a run are shown one by one", async ({ firefox }) => {
  await firefox.open({ program: "a\nb\nb+\n<$&>", input: "aab" });
  await firefox.shows(OUTPUT, "<bbb>");
  await firefox.click("#steps-tab");
  await firefox.shows("#after .cm-line", "bbb");
  await firefox.click("#next-step");
  await firefox.shows("#after .cm-line", "<bbb>");
});

test("an example of the manual opens in the editor", async ({ firefox }) => {
  await firefox.visit("manual/tutorial.html");
  await firefox.click(".example a");
  await firefox.shows(PROGRAM, "fish");
  await firefox.shows(OUTPUT, "2");
});

test("a puzzle is solved and drawn, and a game is played", async ({ firefox }) => {
  await firefox.visit("puzzles/resistors.html");
  await firefox.type("[name=to]", "A(2,0)");
  await firefox.shows("#answer", /1\.3840532549 ohms/);
  const width = "return document.querySelector('#figures img')?.naturalWidth";
  await expect.poll(() => firefox.driver.executeScript(width)).toBe(720);
  await firefox.visit("puzzles/northcott.html");
  await firefox.click("#space-2-4");
  await firefox.shows("#game-status", "I play plank 4, from 12 to 11. Your move.");
});
