import assert from "node:assert/strict";
import { test } from "node:test";
import { isInView, named, see, visit } from "./browser.js";

const PHONE = { viewport: { width: 360, height: 740 } };
const texts = (page, selector) => page.locator(selector).allTextContents();
const box = (page, cards) => page.locator(".chip").filter({ has: page.getByText(cards, { exact: true }) });

test("the lesson works a split in full, merges repeats and uses a table again", () =>
  visit("#explore?cards=1+3+4+6", async (page) => {
    await see(page, "Step 1 of");
    assert.equal(await page.locator(".chip.empty").count(), 11);
    await named(page, "Next").click();
    await see(page, "6 results, of which 5 new");
    assert.deepEqual(await texts(page, ".story .repeat span"), ["3 ÷ 1 = 3"]);

    await box(page, "3 4").click();
    await see(page, "6 results, of which 6 new");
    assert.deepEqual((await texts(page, ".story .results li")).map((step) => step.split("= ")[1]), ["7", "−1", "1", "12", "3/4", "4/3"]);

    await box(page, "3 4 6").click();
    assert.deepEqual(await texts(page, ".chip.source b"), ["3", "4", "6", "3 4", "3 6", "4 6"]);
    assert.deepEqual(await texts(page, ".chip.combined b"), ["3", "4 6"]);
    await see(page, "Looked up, not worked out again. That makes 2 uses.");
    assert.ok(await isInView(page.locator(".story")));

    await named(page, "Play").click();
    await see(page, "Split 3 of 3");
    await named(page, "Pause").click();
    const size = await box(page, "3 4 6").locator("small").textContent();
    await see(page, `the table now has ${size}`);
  }, PHONE));

test("the lesson keeps to the rules", () =>
  visit("#explore?cards=4+1+3&target=0&rules=in-order+ops%3D%2B-+steps%3Dwhole", async (page) => {
    await see(page, "4 − 1 − 3 = 0");
    await named(page, "End").click();
    assert.deepEqual(await texts(page, ".chip b"), ["4", "1", "3", "4 1", "1 3", "4 1 3"]);
    assert.equal(await page.locator(".chip.lit").count(), 5);
    await box(page, "1 3").click();
    await see(page, "1 result, of which 1 new");
  }));

test("the race links to a puzzle where the tables pay", () =>
  visit("#explore?cards=3+3+8+8", async (page) => {
    await page.getByRole("link", { name: "Try five cards" }).click();
    await see(page, "1000003 cannot be made.");
    await see(page, "The tuned search");
    const pairs = (await texts(page, ".lane > span")).map((text) => Number(text.match(/([\d,]+) pairs/)[1].replaceAll(",", "")));
    assert.ok(pairs[0] > pairs[1] && pairs[0] > pairs[2], `${pairs}`);
  }));

test("a target on the map lights its steps, and three methods are timed", () =>
  visit("#explore?cards=3+3+8+8", async (page) => {
    await see(page, "The tuned search");
    assert.deepEqual(await texts(page, ".lane b"), ["Enumeration", "The plain DP", "The tuned search"]);
    await named(page, "End").click();
    await see(page, "24 is in the table of 3 3 8 8, as 8 ÷ (1/3) = 24.");
    await see(page, /Trying every expression takes about [\d.]+ times as many/);
    assert.deepEqual(await texts(page, ".lit em:not(:empty)"), ["8 ÷ 3 = 8/3", "3 − (8/3) = 1/3", "8 ÷ (1/3) = 24"]);
    await see(page, "269 values");
    await named(page, "22, reachable").click();
    await page.locator(".how").getByText("= 22").waitFor();
    assert.ok(await isInView(page.locator(".how")));
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await page.waitForURL(/target=32/);
  }, PHONE));

test("a new click drops the last one's search", () =>
  visit("#explore?cards=3+7+11+13+17+19&target=5001", async (page) => {
    await see(page, "5001 cannot be made");
    await page.locator(".map .reached").first().click();
    await page.locator(".tree .node").first().waitFor();
    assert.equal(await page.getByText("to prove that there is no solution").count(), 0);
    assert.equal(await page.locator(".map button").first().getAttribute("data-end"), "…01");
  }));

test("Next stays under the finger, and the end claims no gold boxes without a solution", () =>
  visit("#explore?cards=1+1+2&target=24", async (page) => {
    await see(page, "The tuned search");
    await named(page, "Next").scrollIntoViewIfNeeded();
    const { x, y } = await named(page, "Next").boundingBox();
    for (let step = 2; step <= 6; step++) {
      await page.mouse.click(x + 9, y + 9);
      await see(page, `Step ${step} of 6`);
    }
    await see(page, "24 is not there, so it cannot be made.");
    assert.equal(await page.locator(".story").getByText("gold").count(), 0);
  }, PHONE));

test("Back leads to the same step and place", () =>
  visit("#explore?cards=3+3+8+8", async (page) => {
    for (const name of ["Next", "Next"]) await named(page, name).click();
    const link = page.getByRole("link", { name: "Try five cards" });
    await link.scrollIntoViewIfNeeded();
    const top = await page.evaluate(() => scrollY);
    await link.click();
    await see(page, "1000003 cannot be made.");
    await page.goBack();
    await see(page, "Step 3 of");
    await page.waitForFunction((left) => Math.abs(scrollY - left) < 100, top);
  }, PHONE));

test("the lesson keeps the word join for cards that are written side by side", () =>
  visit("#explore?cards=1+2+3&target=9", async (page) => {
    await see(page, "The tuned search");
    for (let step = 1; step <= 7; step++) {
      await see(page, `Step ${step} of`);
      assert.doesNotMatch(await page.locator("main > .stack").textContent(), /join/i);
      await named(page, "Next").click();
    }
  }));
