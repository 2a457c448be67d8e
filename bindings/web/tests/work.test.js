// What a user did is neither lost nor taken for something else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { solve } from "../../js/dist/node.js";
import { address, cardsOf, isInView, named, neverAnswering, see, tap, visit } from "./browser.js";

const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();
const steps = (page) => page.locator(".log li").allTextContents();
const answerTo = (page, number) => page.getByLabel(`${number} =`, { exact: true });
const verdictOf = (field) => field.locator("+ .verdict:not(:empty)").textContent();

async function winByTyping(page) {
  const cards = (await cardsOf(page)).join(" ");
  await page.getByLabel("Or type an expression").fill(String(solve(cards)));
  await page.keyboard.press("Enter");
  await see(page, "You made 24!");
}

test("the answers on a sheet outlast a reload, another sheet and another view", () =>
  visit("#worksheet?digits=2027&game=year-game&key=no", async (page) => {
    const sheet = page.url();
    await answerTo(page, 11).pressSequentially("2 + 0 + 2 + 7");
    await page.keyboard.press("Enter");
    await answerTo(page, 7).pressSequentially("2 - 2 + 0");
    await tab(page, "Play");
    await cardsOf(page);
    await page.goto(`${address}#worksheet?digits=4444`);
    await see(page, "Answer key");
    assert.equal(await answerTo(page, 11).inputValue(), "");
    await page.goto(sheet);
    await page.reload();
    assert.deepEqual([await verdictOf(answerTo(page, 11)), await answerTo(page, 7).inputValue()], ["Right.", "2 - 2 + 0"]);
    assert.equal(await verdictOf(answerTo(page, 7)), "Does not use 7; every digit must be used.");
  }));

test("an answer that is typed again is checked again", () =>
  visit("#worksheet?digits=4444&key=no", async (page) => {
    const field = answerTo(page, 0);
    await field.pressSequentially("44 - 44");
    for (const key of ["Enter", "Backspace", "4", "Enter"]) await page.keyboard.press(key);
    assert.equal(await verdictOf(field), "Right.");
  }));

test("the year sheet has the year game's rules, and an old link its old ones", async () => {
  for (const [game, expected] of [["&game=year-game", /^Right/], ["", /^(?!Right)/]]) {
    await visit(`#worksheet?digits=2026${game}&key=no`, async (page) => {
      await answerTo(page, 52).fill("6!! + 2 + 2 + 0");
      await page.keyboard.press("Enter");
      assert.match(await verdictOf(answerTo(page, 52)), expected);
    });
  }
});

test("a step outlasts a game in a second tab", () =>
  visit("#play?cards=1+2+3+4", async (page) => {
    await tap(page, "1 + 2");
    const second = await page.context().newPage();
    await second.goto(`${address}#play?cards=3+3+8+8`);
    await tap(second, "8 ÷ 3");
    await page.reload();
    await cardsOf(page);
    assert.deepEqual(await steps(page), ["1 + 2 = 3"]);
  }));

test("an entry of version 2 keeps its game and its score", () => {
  const link = "#play?cards=1+2+3+4&target=24&rules=classic";
  const entry = { version: 2, rules: "classic", level: "hard", wins: 5, dailies: [], won: [], shown: [], link, puzzle: "1 2 3 4 : 24 classic", moves: [[0, "+", 1]] };
  const use = async (page) => {
    await cardsOf(page);
    await see(page, "5 puzzles solved");
    assert.deepEqual(await steps(page), ["1 + 2 = 3"]);
  };
  return visit("", use, { before: `localStorage.make24 = ${JSON.stringify(JSON.stringify(entry))}` });
});

test("the name of the rules is that of those in force", () =>
  visit("#solve?cards=4+4+4+4&rules=four-fours", async (page) => {
    await see(page, "24 can be made");
    await tab(page, "Explore");
    await page.getByLabel("Cards", { exact: true }).fill("1 3 4 6");
    await page.keyboard.press("Enter");
    await see(page, "Step 1 of");
    const rules = page.getByLabel("Rules", { exact: true });
    assert.equal(await rules.inputValue(), "other");
    await rules.selectOption("Classic");
    await see(page, "6 ÷ (1 − 3 ÷ 4) = 24");
  }));

test("a link to the lesson's last step scrolls to it, and enumeration is counted in full", () =>
  visit("#explore?cards=3+7+11+13+17+19&step=999", async (page) => {
    await see(page, "Trying every expression takes about 12 times as many.");
    assert.ok(await isInView(page.getByRole("heading", { name: "Watch the tables" })));
  }, { viewport: { width: 360, height: 640 } }));

test("a long count of enumeration can be stopped, and stays so until the next step", () =>
  visit("#explore?cards=1+3+4+6&step=999", async (page) => {
    const stop = page.locator(".lesson").getByRole("button", { name: "Stop" });
    await stop.press("Enter");
    await page.locator(".story").getByText("The search was stopped").waitFor();
    assert.equal(await page.locator(":focus").textContent(), "Start");
    await page.getByRole("button", { name: /^25, / }).click();
    await page.locator(".story").getByText(/^To solve the puzzle, look the target up. 25/).waitFor();
    await page.locator(".story").getByText("The search was stopped").waitFor();
    await named(page, "End").click();
    await stop.waitFor();
  }, { before: neverAnswering("enumeration") }));

test("the link to a larger race scrolls to it", () =>
  visit("#explore", async (page) => {
    await page.getByRole("link", { name: "Try five cards" }).click();
    await see(page, "1000003 cannot be made");
    await page.waitForFunction(() => document.querySelector(".lanes")?.getBoundingClientRect().top < innerHeight);
    assert.ok(await isInView(page.getByRole("heading", { name: "Three methods" })));
  }));

test("the lesson's example obeys the rules", () =>
  visit("#explore?cards=1+3+4&rules=ops%3D%2B*", async (page) => {
    await see(page, "Step 1 of");
    assert.deepEqual(await page.locator("section:has(.idea) .results li").allTextContents(), ["3 + 4 = 7", "3 × 4 = 12"]);
  }));

test("the second tap on New deal lands on nothing", () =>
  visit("#play?cards=4+6", async (page) => {
    await tap(page, "4 × 6");
    await page.locator("#next-deal").waitFor();
    // However soon the next table is there, whatever it has under the finger must not be pressed.
    await page.evaluate(() => document.addEventListener("click", () => (window.clicks = (window.clicks ?? 0) + 1), true));
    await page.locator("#next-deal").dblclick({ delay: 60 });
    assert.equal((await cardsOf(page)).length, 4);
    assert.deepEqual(await page.evaluate(() => [window.clicks, JSON.parse(localStorage.make24).shown]), [1, []]);
  }));

test("Solve and Explore ask before they spoil the daily puzzle", () =>
  visit("#play?daily=2027-02-24", async (page) => {
    for (const name of ["Solve", "Explore"]) {
      await cardsOf(page);
      await tab(page, name);
      await see(page, "This is your daily puzzle");
      assert.deepEqual([await page.locator(".solution, .how").count(), await page.evaluate(() => JSON.parse(localStorage.make24).shown)], [0, []]);
      await named(page, "Back to the puzzle").click();
    }
    await see(page, /(Daily puzzle|Puzzle of 2027-02-24): make/);
    await tab(page, "Solve");
    await named(page, "Show it anyway").click();
    await see(page, "distinct solution");
  }));

test("two days with the same cards both count", () =>
  visit("#play?daily=2027-02-24", async (page) => {
    const first = await cardsOf(page);
    await winByTyping(page);
    await page.goto(`${address}#play?daily=2027-03-01`);
    await page.reload();
    assert.deepEqual(await cardsOf(page), first);
    await winByTyping(page);
    await see(page, "2 puzzles solved");
  }));

test("steps are played as they are typed", async () => {
  const games = [
    ["6+6+6+6", "6 + 6 + 6 + 6 ", ["6 + 6 = 12", "12 + 6 = 18", "18 + 6 = 24"]],
    ["2+3+4+6", "3-2\n4X6\n", ["3 − 2 = 1", "4 × 6 = 24"]],
    ["1+3+13+2", "1/3\n2+13\n", ["1 ÷ 3 = 1/3", "2 + 13 = 15"]],
  ];
  for (const [cards, keys, expected] of games) {
    await visit(`#play?cards=${cards}`, async (page) => {
      await cardsOf(page);
      await page.keyboard.type(keys, { delay: 40 });
      await page.locator(".log li").nth(expected.length - 1).waitFor();
      assert.deepEqual(await steps(page), expected);
    });
  }
});

test("the keys work after Difficulty is changed, and after Escape leaves the field", () =>
  visit("#play?cards=4+6", async (page) => {
    await cardsOf(page);
    await page.getByLabel("Difficulty").focus();
    await page.keyboard.press("ArrowDown");
    await page.locator(".badge", { hasText: "Medium" }).waitFor();
    await page.keyboard.press("+");
    await page.getByRole("button", { name: "plus", pressed: true }).waitFor();
    await page.getByLabel("Or type an expression").click();
    for (const key of ["Escape", "*"]) await page.keyboard.press(key);
    await page.getByRole("button", { name: "times", pressed: true }).waitFor();
  }));

test("a sheet whose targets are above the largest step says so, to a pupil too", async () => {
  await visit("#worksheet?rules=countdown&level=any&count=1", async (page) => {
    await page.getByLabel("Largest step").fill("50");
    await page.keyboard.press("Enter");
    await see(page, "Every target is above the largest step, 50: lower the targets");
  });
  await visit("#worksheet?rules=countdown+max-step%3D50&target=100..999&count=2&key=no", (page) => see(page, "Target: Every target is above"));
});

test("a click on Sheets is not undone by a deal that arrives", () => {
  // The click comes between the worker's reading of the first deal and the page's use of it.
  const before = () => {
    window.Worker = class extends Worker {
      constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => data.answer?.cards && document.querySelector("[data-view=worksheet]").click());
      }
    };
  };
  return visit("#play", (page) => see(page, "Answer key"), { before });
});

test("a link with an impossible date is refused", () => visit("#play?daily=2027-02-30", (page) => see(page, "2027-02-30, is no day of the calendar")));

test("a power is raised, and a fraction that is nearest has its decimal", async () => {
  await visit("#solve?cards=2+5&target=32&rules=ops%3D%5E", async (page) => {
    await see(page, "1 way");
    const [base, exponent] = await Promise.all([0, 1].map((place) => page.locator("summary msup > *").nth(place).boundingBox()));
    assert.ok(exponent.y + exponent.height < base.y + base.height && exponent.x > base.x);
  });
  await visit("#solve?cards=2+3&target=1/2", (page) => see(page, "The nearest value is 2/3 (about 0.67), off by 1/6"));
});

test("the map of a heavy hand shows its progress, and can be stopped", () =>
  visit("#explore?cards=1+2+3", async (page) => {
    await see(page, "Finding the targets");
    await named(page, "Stop").click();
    await see(page, "The search was stopped");
  }, { before: neverAnswering("reach") }));
