import { expect, button, expectText, test } from "./site.ts";

const PUBLISHED = {
  passwords: { answer: "2 of 3 valid", figures: 0, solutions: 4 },
  octopus: { answer: "1656", figures: 1, solutions: 1 },
  northcott: { answer: "plank 2: 0->4", figures: 0, solutions: 1 },
  submarine: { answer: "t = 17", figures: 1, solutions: 0 },
  digits: { answer: "Terms below 1000: 117", figures: 0, solutions: 1 },
  resistors: { answer: "1.0000000000 ohm", figures: 1, solutions: 0 },
  raptors: { answer: "0.548924 s", figures: 2, solutions: 0 },
};

for (const [name, { answer, figures, solutions }] of Object.entries(PUBLISHED)) {
  test(`${name} shows the published answer, its figures, its Retina solutions and its check`, async ({ page }) => {
    await page.goto(`./puzzles/${name}.html`);
    await page.getByLabel("Check").check();
    await expect(page.locator("#check")).toContainText(" agrees", { timeout: 120_000 });
    await expect(page.locator("#answer")).toContainText(answer);
    await expect(page.locator("#solutions .good")).toHaveCount(solutions);
    await expect(page.locator("#figures img")).toHaveCount(figures);
    for (const image of await page.locator("#figures img").all())
      await expect(image).not.toHaveJSProperty("naturalWidth", 0);
  });
}

test("parameters change the answer, survive a reload, and are named when wrong", async ({ page }) => {
  await page.goto("./puzzles/raptors.html");
  await page.getByLabel("Acceleration").fill("4");
  await page.reload();
  await expect(page.locator("#answer")).toContainText("57.193 degrees");
  await page.getByLabel("Side").fill("wide");
  await expect(page.locator("#problem")).toContainText("Side");
  await expect(page.getByLabel("Side")).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator("#answer")).toBeEmpty();
  await button(page, "Defaults").click();
  await expect(page.locator("#answer")).toContainText("0.548924 s");
});

test("the prime lanes have their figure of tiles, and the plane has no strategy", async ({ page }) => {
  await page.goto("./puzzles/submarine.html");
  await page.getByLabel("Strategy").selectOption("prime-lanes");
  await expect(page.locator("#answer")).toContainText("t = 213");
  await expect(page.locator("#figures img")).toHaveCount(2);
  await button(page, "Defaults").click();
  await page.getByLabel("Plane").check();
  await expect(page.locator("#answer")).toContainText("No strategy works in the plane");
});

test("a pasted input goes to both kinds of solver, and on to the playground", async ({ page }) => {
  await page.goto("./puzzles/passwords.html");
  await page.getByLabel("Input").fill("1-9 z: moon");
  await expect(page.locator("#answer")).toContainText("0 of 1 valid");
  await expect(page.getByRole("row", { name: "passwords-2.ret" })).toContainText("does not apply");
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
  await page.getByRole("textbox", { name: "Planks" }).fill("5");
  await expect(page.locator(".plank")).toHaveCount(1);
  await button(page, "New game").focus();
  for (const key of ["Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("#game-status")).toContainText("I play plank 1, from 4 to 2.");
  for (const key of ["ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("#game-status")).toContainText("You cannot move: I win.");
  await button(page, "Undo").click();
  await expect(button(page, "Plank 1, space 1, your soldier")).toBeVisible();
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
