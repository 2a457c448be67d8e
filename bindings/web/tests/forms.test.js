import assert from "node:assert/strict";
import { test } from "node:test";
import { cardsOf, isInView, named, see, tap, visit } from "./browser.js";

const PHONE = { viewport: { width: 360, height: 640 } };
const READY = { play: "Pick two", solve: "can be made", explore: "The tuned search", worksheet: "Answer key" };
const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();
const focused = (page) => page.evaluate(() => document.activeElement.id);

async function openRules(page, view) {
  await see(page, READY[view]);
  if (view !== "worksheet") await page.getByText("Other rules").click();
}

for (const view of Object.keys(READY)) {
  test(`${view}: a click or Tab after typing a largest step applies both`, () =>
    visit(`#${view}`, async (page) => {
      await openRules(page, view);
      await page.getByLabel("Largest step").pressSequentially("500");
      await page.getByLabel("Keep the order").click({ delay: 300 });
      await page.waitForURL(/max-step%3D500\+in-order/);
      await page.getByLabel("Largest step").fill("600");
      await page.keyboard.press("Tab");
      await page.waitForURL(/max-step%3D600\+in-order/);
      await see(page, "above 600");
      assert.equal(await focused(page), "in-order");
      assert.equal(await page.getByLabel("J, Q and K").isVisible(), ["solve", "explore"].includes(view));
    }, PHONE));

  test(`${view}: a tap after typing a largest step applies both, and nothing moves`, () =>
    visit(`#${view}`, async (page) => {
      await openRules(page, view);
      const box = page.getByLabel("Keep the order");
      await box.evaluate((element) => element.scrollIntoView({ block: "center" }));
      await page.getByLabel("Largest step").tap();
      const place = await box.boundingBox();
      await page.keyboard.type("500");
      assert.deepEqual(await box.boundingBox(), place);
      await page.touchscreen.tap(place.x + 5, place.y + 5);
      await page.waitForURL(/max-step%3D500\+in-order/);
    }, { ...PHONE, hasTouch: true, isMobile: true }));

  test(`${view}: a largest step that is typed before a click on a tab applies on return`, () =>
    visit(`#${view}`, async (page) => {
      await openRules(page, view);
      await page.getByLabel("Largest step").fill("50");
      await tab(page, view === "worksheet" ? "Play" : "Sheets");
      await see(page, view === "worksheet" ? READY.play : READY.worksheet);
      await page.locator(`nav [data-view=${view}]`).click();
      await page.waitForURL(new RegExp(`#${view}.*max-step%3D50`));
    }));
}

for (const [view, name, result] of [["play", "New deal", ".cards"], ["play", "Daily puzzle", ".cards"], ["solve", "Solve", ".outcome"], ["solve", "Solve", ".solution summary"], ["explore", "Explore", ".stack h2"], ["worksheet", "Make the sheet", ".page h2"]]) {
  test(`${view}: on a phone, ${result} or the error is in view after ${name}, and closed rules stay closed`, () =>
    visit(`#${view}`, async (page) => {
      const comesIntoView = async (selector) => {
        await named(page, name).click();
        await page.locator(selector).first().waitFor();
        await page.waitForFunction(() => !document.querySelector(".progress"));
        assert.ok(await isInView(page.locator(selector).first()), selector);
      };
      await openRules(page, view);
      await page.getByLabel("Largest step").fill("900");
      await comesIntoView(result);
      await page.getByLabel("Largest step").fill("x");
      await comesIntoView("#max-step-fault:not(:empty)");
      await page.getByLabel("Largest step").fill("800");
      await page.getByText("Other rules").click();
      await comesIntoView(result);
      assert.ok(await page.getByLabel("Largest step").isHidden());
    }, PHONE));
}

test("the caret stays where it was after Enter", () =>
  visit("#solve", async (page) => {
    await page.getByLabel("Cards", { exact: true }).fill("");
    await page.keyboard.type("1 2 3\n");
    await see(page, "cannot be made");
    await page.keyboard.type(" 4");
    assert.equal(await page.getByLabel("Cards", { exact: true }).inputValue(), "1 2 3 4");
  }));

test("progress and Stop stay while a field is typed in", () =>
  visit("#solve?cards=3+7+11+13+17+19+23+29+31+37+41&target=100000000003", async (page) => {
    await named(page, "Stop").waitFor();
    await page.getByLabel("Target").press("7");
    assert.ok(await page.locator("progress").isVisible());
    await named(page, "Stop").click();
    await see(page, "The search was stopped");
    assert.equal(await page.locator("progress").count(), 0);
  }));

test("Stop after typing starts no other search for a sheet", () =>
  visit("#worksheet?deck=1..30&size=6&level=any&count=120&single=true", async (page) => {
    await named(page, "Stop").waitFor();
    await page.getByLabel("How many").fill("110");
    await named(page, "Stop").click();
    await see(page, "The search was stopped");
    await page.waitForTimeout(500);
    assert.deepEqual([await page.locator("progress").count(), await focused(page)], [0, "count"]);
  }));

test("rules with roots are not called classic, and Classic takes them all away", () =>
  visit("#solve?rules=four-fours", async (page) => {
    await page.getByText("Other rules").click();
    await page.getByLabel("Square roots").uncheck();
    assert.equal(await page.getByLabel("Rules", { exact: true }).inputValue(), "other");
    await page.getByLabel("Rules", { exact: true }).selectOption("Classic");
    await page.waitForURL(/rules=classic$/);
  }));

test("a look at the four fours leaves a sheet's choices as they were", () =>
  visit("#worksheet", async (page) => {
    for (const preset of ["Add and subtract to 10", "The four fours", "Your own"]) await page.getByLabel("Start from").selectOption(preset);
    await see(page, "Answer key to sheet");
    assert.equal(await page.getByLabel("Target").inputValue(), "1..10");
  }));

test("a sheet keeps the cards and the target that were chosen", () =>
  visit("#worksheet?level=any&count=2", async (page) => {
    const chosen = () => Promise.all(["Cards from", "Cards each", "Target"].map((label) => page.getByLabel(label).inputValue()));
    await page.getByLabel("Rules", { exact: true }).selectOption("Countdown");
    await page.getByLabel("A solution uses").selectOption("Every card");
    await page.waitForURL(/steps%3Dnatural/);
    assert.deepEqual(await chosen(), ["countdown", "6", "100..999"]);
    await page.getByLabel("Start from").selectOption("The 24 game");
    await page.getByLabel("Target").fill("18");
    await page.getByLabel("Largest step").fill("20");
    await page.keyboard.press("Tab");
    await page.waitForURL(/max-step%3D20/);
    assert.deepEqual(await chosen(), ["1..13", "4", "18"]);
  }));

test("a sheet and a half-played game are as they were left", () =>
  visit("#play?cards=1+2+3+4", async (page) => {
    await tap(page, "3 × 4");
    await tab(page, "Sheets");
    await page.getByLabel("Start from").selectOption("Add and subtract to 10");
    await page.getByLabel("How many").fill("7");
    await tab(page, "Play");
    assert.deepEqual(await cardsOf(page), ["1", "2", "12"]);
    await tab(page, "Sheets");
    assert.deepEqual([await page.getByLabel("Largest step").inputValue(), await page.getByLabel("How many").inputValue()], ["10", "7"]);
  }));

test("a sheet follows what was typed before it can be printed or shared", () =>
  visit("#worksheet?level=any&count=2", async (page) => {
    await see(page, "Answer key");
    await page.getByLabel("Largest step").fill("50");
    assert.ok(await page.getByText("Link for pupils").isHidden());
    await page.getByRole("heading", { name: "Worksheet" }).click();
    await see(page, "above 50");
    assert.match(await page.getByText("Link for pupils").getAttribute("href"), /max-step%3D50/);
    await page.getByLabel("Target").fill("8");
    await page.keyboard.press("Tab");
    await see(page, "= 8");
  }));

test("Solve and Explore are as they were left after a look at the game", () =>
  visit("#play?cards=1+2+3+4", async (page) => {
    await cardsOf(page);
    for (const name of ["Solve", "Explore"]) {
      await tab(page, name);
      await page.getByLabel("Cards", { exact: true }).fill("3 3 8 8");
      await page.keyboard.press("Enter");
      for (const other of ["Play", name]) await tab(page, other);
      assert.equal(await page.getByLabel("Cards", { exact: true }).inputValue(), "3 3 8 8");
      await tab(page, "Play");
      await cardsOf(page);
    }
  }));

test("Back leads to a half-played game", () =>
  visit("#play?cards=1+2+3+4", async (page) => {
    await tap(page, "3 × 4");
    await named(page, "Daily puzzle").click();
    await see(page, "Daily puzzle: make");
    await page.goBack();
    await page.locator(".log li").waitFor();
    assert.deepEqual(await cardsOf(page), ["1", "2", "12"]);
  }));
