import assert from "node:assert/strict";
import { test } from "node:test";
import { address, command, isInView, named, neverAnswering, plain, see, visit } from "./browser.js";

test("Solve shows steps, Countdown solutions and the nearest value", () =>
  visit("#solve?cards=3+3+8+8", async (page) => {
    await see(page, "8 ÷ (3 − 8 ÷ 3) = 24");
    await see(page, "3 − (8/3) = 1/3");
    await page.getByLabel("Cards", { exact: true }).fill("25 50 75 100 3 6");
    await page.getByLabel("Target").fill("952");
    await page.getByLabel("Rules", { exact: true }).selectOption("Countdown");
    await named(page, "Solve").click();
    await see(page, "952 can be made in 2 ways.");
    await page.goto(`${address}#solve?cards=1+1+1+1`);
    await see(page, "The nearest value is 4, off by 20");
  }));

test("the outcome is in view on a phone, below the open rules too", () =>
  visit("#solve?cards=1+1+1+1&rules=in-order", async (page) => {
    await see(page, "cannot be made");
    await page.getByLabel("Cards", { exact: true }).fill("1 2 3 4");
    await named(page, "Solve").click();
    await see(page, "24 can be made");
    assert.ok(await page.getByLabel("Keep the order").isVisible());
    assert.ok(await isInView(page.locator(".outcome")));
  }, { viewport: { width: 375, height: 667 } }));

test("a long search shows progress, stops, and leaves the page working", () =>
  visit("#solve?cards=3+7+11+13+17+19+23+29+31+37+41&target=100000000003", async (page) => {
    await page.locator("progress[value]").waitFor();
    await see(page, /Looking for a solution.*: \d+ s/);
    await named(page, "Stop").click();
    await see(page, "The search was stopped");
    await page.getByLabel("Target").fill("24");
    await page.keyboard.press("Enter");
    await see(page, "24 can be made.");
    assert.equal(await page.getByText("was stopped").count(), 0);
  }));

test("bad input stays text, beside its field", async () => {
  const markup = encodeURIComponent("<img/src=x>");
  for (const [hash, place] of [
    [`#solve?cards=${markup}`, "#cards-fault"],
    [`#explore?target=${markup}`, "#target-fault"],
    [`#play?cards=${markup}`, ".lead"],
  ]) {
    await visit(hash, async (page) => {
      await page.locator(place).getByText("'<img/src=x>' is not a number").waitFor();
      assert.equal(await page.locator("img").count(), 0);
    });
  }
});

test("a stop during the nearest value leaves the proof", () =>
  visit("#solve?cards=101+203+307+409+503+601+709&target=24.001", async (page) => {
    await see(page, "Looking for the nearest value");
    await named(page, "Stop").click();
    await see(page, "The search was stopped");
    await see(page, "That is a proof");
  }, { before: neverAnswering("nearest") }));

test("an empty target is asked for in plain words", () =>
  visit("#solve", async (page) => {
    await page.getByLabel("Target").fill("");
    await page.keyboard.press("Enter");
    await see(page, "Type a target, such as 24.");
  }));

test("the form, the link and the result keep to the same rules", () =>
  visit("#solve?cards=5+2+1&rules=classic&use=any&steps=whole", async (page) => {
    await see(page, "at most once, with + − × ÷ and brackets. No step may make a fraction or a negative number.");
    await see(page, "cannot be made");
    await page.getByLabel("to the power of").check();
    await see(page, "5 ^ 2 − 1 = 24");
    await page.reload();
    await see(page, "5 ^ 2 − 1 = 24");
    assert.equal(await page.getByLabel("A solution uses").inputValue(), "any");
    await page.getByLabel("Target").fill("25");
    assert.ok(await page.locator("#results").isHidden());
  }));

test("the page and the command agree on the 1,820 hands", async () => {
  const hands = command(["census", "--by", "hand"]).map(({ cards }) => cards.join(" "));
  const expected = command(["--all"], hands.join("\n")).map(({ solutions }) => solutions.map((text) => `${text} = 24`));

  const solveAll = async (hands) => {
    const shown = [];
    // Laying out and painting each answer would take most of the time.
    document.body.style.display = "none";
    for (const hand of hands) {
      document.getElementById("cards").value = hand;
      document.getElementById("submit").click();
      const results = document.getElementById("results");
      await new Promise((resolve) => new MutationObserver(resolve).observe(results, { attributes: true }));
      const texts = [...results.querySelectorAll("summary")].map((summary) => summary.textContent);
      shown.push(texts.filter((text) => text.endsWith("= 24")));
    }
    return shown;
  };
  const shown = await visit("#solve", (page) => page.evaluate(solveAll, hands));
  assert.equal(hands.length, 1820);
  assert.deepEqual(shown.map((texts) => texts.map(plain)), expected);
});

test("roots and repeating decimals are shown as they are written by hand", () =>
  visit("#solve?cards=4+4+4+4&target=33", async (page) => {
    await see(page, "cannot be made");
    await page.getByLabel("Rules", { exact: true }).selectOption("Four fours");
    await see(page, "33 can be made.");
    assert.equal(await page.locator(".solution summary").textContent(), "44 ÷ √(4 × .(4)) = 33");
    assert.equal(await page.locator("summary msqrt .repeating").evaluate((element) => getComputedStyle(element).borderTopStyle), "solid");
    await page.getByText("Other rules").click();
    await page.getByLabel("Square roots").uncheck();
    await page.waitForURL(/unary%3Dfactorial%2Cnegate\+decimals%3Drepeating/);
    await page.getByRole("link", { name: "Explore" }).click();
    await see(page, "Only Solve takes roots");
  }));

test("a proof names the bounds of its rule", async () => {
  for (const view of ["solve", "explore"]) {
    await visit(`#${view}?cards=64+1+2+3&rules=ops%3D%2B-*%2F%5E`, async (page) => {
      await see(page, "24 cannot be made");
      await see(page, "Exponents must be whole numbers");
    });
  }
});

test("cards without spaces are pointed out", () => visit("#solve?cards=3388", (page) => see(page, "Put spaces between cards")));

test("factorials, negation and decimals each have a control, and a proof names their bounds", async () => {
  const cases = [["4", "24", "Factorials", "4! = 24"], ["4", "-4", "Negation", "−4 can be made"], ["4", "5", "Factorials", "up to 69 have a factorial"], ["4", "5", "Square roots", "Only like roots"], ["4 2", "5", "Decimals", "2 ÷ .4 = 5"]];
  for (const [cards, target, label, text] of cases) {
    await visit(`#solve?cards=${cards}&target=${target}`, async (page) => {
      await see(page, "cannot be made");
      await page.getByText("Other rules").click();
      await (label === "Decimals" ? page.getByLabel(label).selectOption("point") : page.getByLabel(label, { exact: true }).check());
      await see(page, text);
    });
  }
});
