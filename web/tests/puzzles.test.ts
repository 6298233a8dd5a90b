import type { Locator, Page } from "@playwright/test";

import { button, expect, expectText, test } from "./site.ts";

const PUBLISHED = {
  passwords: { answer: "Rule 1 is passed by 2 of 3", figures: 0, solutions: 4 },
  octopus: { answer: "come to 1656", figures: 1, solutions: 1 },
  northcott: { answer: "on plank 2, from 0 to 4", figures: 0, solutions: 1 },
  submarine: { answer: "Yes. The sweep strategy hits this submarine with bomb 17", figures: 1, solutions: 0 },
  digits: { answer: "There are 117 terms below 1000", figures: 0, solutions: 1 },
  resistors: { answer: "is 1 ohm.", figures: 1, solutions: 0 },
  raptors: { answer: "Run straight at the wounded raptor", figures: 3, solutions: 0 },
};

const SPOILER = "Show the winning moves";

/** The message under a field. */
async function errorOf(page: Page, label: string): Promise<Locator> {
  return page.locator(`#${await page.getByLabel(label).getAttribute("name")}-error`);
}

for (const [name, { answer, figures, solutions }] of Object.entries(PUBLISHED)) {
  test(`${name} shows the published answer, its figures, its Retina solutions and its check`, async ({ page }) => {
    await page.goto(`./puzzles/${name}.html`);
    if (name === "northcott") await page.getByText(SPOILER).click();
    await page.getByLabel("Check the answer").check();
    await expect(page.locator("#check")).toContainText("agrees: ", { timeout: 120_000 });
    await expect(page.locator("#answer")).toContainText(answer);
    await expect(page.locator("#solutions .good")).toHaveCount(solutions);
    await expect(page.locator("#absent")).toBeVisible({ visible: solutions === 0 });
    await expect(page.getByRole("heading", { name: "The idea" })).toBeVisible();
    await expect(page.locator("figcaption").filter({ hasText: /Each|The/ })).toHaveCount(figures);
  });

  test(`on a phone, ${name} answers on the first screen, and its figures are not shrunk`, async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 664 });
    await page.goto(`./puzzles/${name}.html`);
    await expect(page.locator("#solutions table")).toBeAttached({ timeout: 120_000 });
    const first = name === "northcott" ? page.getByText("Yes, on the planks") : page.locator("#answer p").first();
    await expect(first).toBeInViewport({ ratio: 1 });
    const scales = (): Promise<number[]> =>
      page
        .locator("#figures img")
        .evaluateAll((all: HTMLImageElement[]) => all.map((image) => image.width / image.naturalWidth));
    await expect.poll(scales).toEqual(Array.from({ length: figures }, () => 1));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
}

test("a figure follows the theme, and is drawn again for another width", async ({ page }) => {
  await page.goto("./puzzles/resistors.html");
  const image = page.locator("#figures img");
  await expect(image).toHaveJSProperty("naturalWidth", 720);
  /** The red of a corner, as it is on the screen. */
  const paper = async (): Promise<number | undefined> =>
    page.evaluate(
      async (png) => {
        const context = new OffscreenCanvas(8, 8).getContext("2d");
        context?.drawImage(await createImageBitmap(new Blob([new Uint8Array(png)])), 0, 0);
        return context?.getImageData(4, 4, 1, 1).data[0];
      },
      [...(await image.screenshot())],
    );
  await expect.poll(paper).toBe(255);
  await button(page, "Switch between light and dark").click();
  await expect.poll(paper).toBeLessThan(40);
  await page.setViewportSize({ width: 390, height: 664 });
  await expect(image).toHaveJSProperty("naturalWidth", 372);
});

test("parameters change the answer, survive a reload, and have their errors beside them", async ({ page }) => {
  await page.goto("./puzzles/raptors.html");
  await page.getByLabel("Acceleration").fill("4");
  await page.reload();
  await expect(page.locator("#answer")).toContainText("57.19 degrees");
  await page.getByLabel("Side of the triangle").fill("wide");
  await expect(await errorOf(page, "Side of the triangle")).toContainText("Expected a number");
  await expect(page.getByLabel("Side of the triangle")).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator("#answer")).toBeEmpty();
  await button(page, "Defaults").focus();
  await page.locator("#problem").getByRole("button").click();
  await expect(page.getByLabel("Side of the triangle")).toBeFocused();
  await button(page, "Defaults").click();
  await expect(page.locator("#answer")).toContainText("0.5489 s");
});

test("fields that cannot go together say what to clear, and a missing one is asked for", async ({ page }) => {
  await page.goto("./puzzles/submarine.html");
  await page.getByLabel("Farthest start").fill("10");
  await expect(await errorOf(page, "Greatest speed")).toHaveText("Fill this in too, or clear “Farthest start”.");
  await page.getByLabel("Greatest speed").fill("2");
  await expect(page.locator("#answer")).toContainText("By bomb 80");
  await page.getByLabel("Hunt in a plane").check();
  await button(page, "Clear “Farthest start” and “Greatest speed”").click();
  await expect(page.locator("#answer")).toContainText("No. In a plane");
});

test("an old error goes as soon as a new solve starts", async ({ page }) => {
  await page.goto("./puzzles/submarine.html");
  await page.getByLabel("Its velocity").fill("fast");
  await expect(page.locator("#problem")).not.toBeEmpty();
  await page.getByLabel("Most bombs").fill("10^9");
  await page.getByLabel("Its velocity").fill("50");
  await expect(page.locator("main:has(progress:not([hidden])):not(:has(.problem:not(:empty)))")).toBeVisible();
});

test("what a page prints can be entered, and a missing term, hit or row is explained", async ({ page }) => {
  await page.goto("./puzzles/resistors.html");
  await page.getByLabel("To node").fill("A(2,0)");
  await expect(page.locator("#answer")).toContainText("A(2,0) on the hexagonal grid is 1.3840532549 ohms");
  await page.goto("./puzzles/submarine.html");
  await page.getByLabel("Most bombs").fill("3*10^0");
  await expect(page.locator("#answer")).toContainText("Yes, but for this submarine the sweep strategy needs over 3");
  await page.goto("./puzzles/digits.html");
  await page.getByLabel("Test a number").fill("110");
  await expect(page.locator("#answer")).toContainText("But it ends in 0");
  await expect(page.getByText("digits.ret has no row")).toBeVisible();
});

test("the prime lanes have their figure of tiles", async ({ page }) => {
  await page.goto("./puzzles/submarine.html");
  await page.getByLabel("Strategy").selectOption("prime-lanes");
  await expect(page.locator("#answer")).toContainText("bomb 213");
  await expect(page.locator("#figures img")).toHaveCount(2);
});

test("a pasted input goes to both kinds of solver, and on to the playground", async ({ page }) => {
  await page.goto("./puzzles/passwords.html");
  await page.getByLabel("Input").fill("1-9 z: moon");
  await expect(page.locator("#answer")).toContainText("Rule 1 is passed by 0 of 1");
  await expect(page.getByRole("row", { name: "passwords-2.ret" })).toContainText("known flaw");
  await page.getByRole("link", { name: "passwords-2.ret" }).click();
  await expectText(page, "Input", "1-9 z: moon");
  await expectText(page, "Output", "1");
});

test("Northcott's game is won by following the hints", async ({ page }) => {
  await page.goto("./puzzles/northcott.html");
  const status = page.locator("#game-status");
  await button(page, "Plank 1, space 4, my soldier").click();
  await expect(status).toContainText("cannot go onto or past the enemy");
  await button(page, "Plank 2, space 4").click();
  await expect(status).toHaveText("I play plank 4, from 12 to 11. Your move.");
  for (let moves = 0; moves < 28 && !(await status.textContent())?.includes("you win"); moves++) {
    await button(page, "Hint").click();
    await page.locator("[data-hint]").click();
    await expect(status).not.toContainText("Try");
  }
  await expect(status).toHaveText("I cannot move: you win!");
});

test("Northcott's game is played by keyboard, and a slip loses it", async ({ page }) => {
  await page.goto("./puzzles/northcott.html");
  await page.getByRole("textbox", { name: "Plank lengths" }).fill("5");
  await expect(page.locator(".plank")).toHaveCount(1);
  await button(page, "New game").focus();
  for (const key of ["Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("#game-status")).toContainText("I play plank 1, from 4 to 2.");
  for (const key of ["ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("#game-status")).toContainText("You cannot move: I win.");
  await button(page, "Undo").click();
  await expect(button(page, "Plank 1, space 1, your soldier")).toBeVisible();
});

test("Northcott's answer is hidden, follows the game, and agrees with the hint", async ({ page }) => {
  await page.goto("./puzzles/northcott.html");
  const answer = page.locator("#answer");
  await expect(answer).toContainText("on plank 2, from 0 to 4");
  await expect(answer).toBeHidden();
  await expect(page.locator("#solutions")).toBeHidden();
  await page.getByText(SPOILER).click();
  await button(page, "Plank 2, space 4").click();
  await expect(answer).toContainText("are 3, 1, 9, 10");
  await button(page, "Hint").click();
  const [, plank, space] = /plank (\d), space (\d+)/.exec(await page.locator("#game-status").innerText()) ?? [];
  await expect(answer).toContainText(new RegExp(`on plank ${plank}, from \\d+ to ${space}\\b`));
});

test("Northcott's game outlasts the check, a reload, Back and a slip in the form", async ({ page }) => {
  await page.goto("./puzzles/northcott.html");
  const planks = page.getByLabel("Plank lengths");
  const moved = button(page, "Plank 2, space 4, your soldier");
  await planks.fill("5,7");
  await expect(page.locator(".plank")).toHaveCount(2);
  await button(page, "Plank 2, space 4").click();
  await page.getByText(SPOILER).click();
  await page.getByLabel("Check the answer").check();
  await expect(page.locator("#check")).toContainText("agrees");
  await expect(moved).toBeVisible();
  await page.reload();
  await expect(moved).toBeVisible();
  await page.getByRole("link", { name: "Digits" }).click();
  await page.goBack();
  await expect(moved).toBeVisible();

  await planks.fill("5,7,");
  await expect(page.locator("#game-status")).toContainText("There is no board");
  await expect(await errorOf(page, "Plank lengths")).toContainText("Expected a whole number");
  for (const name of ["Hint", "Undo"]) await button(page, name).click({ force: true });
  await expect(page.locator("#game-status")).toContainText("There is no board");
  await planks.fill("5,7");
  await expect(moved).toBeVisible();
  await button(page, "Undo").click();
  await expect(moved).toBeHidden();
  await button(page, "Hint").click();
  await button(page, "Undo").click({ force: true });
  await expect(page.locator("#game-status")).toContainText("Try plank");
});

test("the octopuses flash step by step, until all do", async ({ page }) => {
  await page.goto("./puzzles/octopus.html");
  await expect(page.locator("#cavern")).toContainText("5483143223");
  await button(page, "Next step").click();
  await expect(page.locator("#cavern")).toContainText("6594254334");
  await button(page, "Next step").click();
  await expect(page.locator(".flashed")).toHaveCount(35);
  await page.getByLabel("Step shown").fill("192");
  await button(page, "Play").click();
  await expect(page.locator("#cavern-status")).toContainText("Step 195: all flash");
  await expect(button(page, "Play")).toBeVisible();
});
