// Drives the built page in a real Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { serve } from "../scripts/serve.js";
import { findBrowser, WEB } from "../scripts/tools.js";

const { server, address } = await serve(0);
const browser = await chromium.launch({ executablePath: await findBrowser(), args: ["--disable-quic"] });
after(async () => {
  await browser.close();
  server.close();
});

/** Every visit also fails on a console error or a request to anywhere else. */
async function visit(hash, use, { before, ...options } = {}) {
  const context = await browser.newContext(options);
  const [page, faults] = [await context.newPage(), []];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  context.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  if (before) await page.addInitScript(before);
  await page.goto(address + hash);
  const result = await use(page);
  await context.close();
  assert.deepEqual(faults, []);
  return result;
}

const see = (page, text) => page.getByText(text).first().waitFor();
const named = (page, name) => page.getByRole("button", { name, exact: true }).first();
const cardsOf = async (page) => {
  await page.locator(".card").first().waitFor();
  return page.locator(".card").allTextContents();
};
const NAMES = { "+": "plus", "−": "minus", "×": "times", "÷": "divided by" };

/** Taps a move such as "8 ÷ 3", and waits until it is made. */
async function tap(page, move) {
  const steps = await page.locator(".log li").count();
  for (const word of move.replace(/[()]/g, "").split(" ")) {
    await page.getByRole("button", { name: NAMES[word] ?? word, exact: true, pressed: false }).first().click();
  }
  await page.locator(".log li").nth(steps).waitFor();
}

test("a game is won by tapping, in either order", () =>
  visit("#play?cards=3+3+8+8", async (page) => {
    for (const move of ["8 ÷ 3", "3 8/3 −", "8 ÷ 1/3"]) await tap(page, move);
    await see(page, "You made 24!");
    await see(page, "1 distinct solution");
    await page.reload();
    await see(page, "1 puzzle solved");
  }));

test("a game is won by typing, and a wrong answer is explained", () =>
  visit("#play?cards=1+2+3+4", async (page) => {
    await page.getByLabel("Or type").fill("4*4+2*3");
    await page.keyboard.press("Enter");
    await see(page, "That uses 4 twice; the hand has one.");
    await page.getByLabel("Or type").fill("4(1+2+3)");
    await page.keyboard.press("Enter");
    await see(page, "You made 24!");
  }));

test("a game is won by keyboard alone", () =>
  visit("#play?cards=4+6", async (page) => {
    await named(page, "4").focus();
    for (const key of ["Enter", "Tab", "Enter", "Tab", "Tab", "Tab", "Space"]) await page.keyboard.press(key);
    await see(page, "You made 24!");
  }));

test("a hint knows a dead end, and undo leaves it", () =>
  visit("#play?cards=3+3+8+8", async (page) => {
    await tap(page, "3 + 3");
    await named(page, "Hint").click();
    await see(page, "This can no longer be solved");
    await named(page, "Undo").click();
    await named(page, "Hint").click();
    await see(page, "Try 8 ÷ 3 = 8/3.");
  }));

for (const rules of ["Classic", "Countdown"]) {
  test(`hints win a hard ${rules} deal`, () =>
    visit("", async (page) => {
      await page.getByLabel("Difficulty").selectOption("Hard");
      await page.getByLabel("Rules").selectOption(rules);
      assert.equal((await cardsOf(page)).length, rules === "Classic" ? 4 : 6);
      while (!(await page.locator(".won").count())) {
        await named(page, "Hint").click();
        await tap(page, /Try (.*) =/.exec(await page.locator(".status").textContent())[1]);
      }
      await see(page, "distinct solution");
    }));
}

test("an illegal move is refused", () =>
  visit("#play?cards=3+8+5&target=10&rules=countdown", async (page) => {
    for (const name of ["3", "minus", "8"]) await named(page, name).click();
    await see(page, "the rules do not allow");
    assert.deepEqual(await cardsOf(page), ["3", "8", "5"]);
  }));

test("the daily puzzle is the same in every time zone, and a link shares a deal", async () => {
  const daily = async (page) => {
    await page.clock.setFixedTime(new Date("2027-03-01T11:30:00Z"));
    await named(page, "Daily puzzle").click();
    await see(page, "Daily puzzle: make");
    return { cards: await cardsOf(page), hash: new URL(page.url()).hash };
  };
  const east = await visit("", daily, { timezoneId: "Pacific/Kiritimati" });
  assert.deepEqual(await visit("", daily, { timezoneId: "Pacific/Pago_Pago" }), east);
  assert.deepEqual(await visit(east.hash, cardsOf), east.cards);
});

test("a worksheet has twelve puzzles and their answers", () =>
  visit("#worksheet?rules=countdown&level=easy&seed=5", async (page) => {
    await page.locator(".key li").first().waitFor();
    assert.deepEqual([await page.locator(".tile").count(), await page.locator(".key li").count()], [72, 12]);
  }));

test("Solve shows steps, Countdown solutions and the nearest value", () =>
  visit("#solve?cards=3+3+8+8", async (page) => {
    await see(page, "8 ÷ (3 − 8 ÷ 3) = 24");
    await see(page, "3 − (8/3) = 1/3");
    await page.getByLabel("Cards", { exact: true }).fill("25 50 75 100 3 6");
    await page.getByLabel("Target").fill("952");
    await page.getByLabel("Rules").selectOption("Countdown");
    await named(page, "Solve").click();
    await see(page, "952 can be made in 2 ways.");
    await page.goto(`${address}#solve?cards=1+1+1+1`);
    await see(page, "The nearest value is 4, off by 20");
  }));

test("a long search shows progress, stops, and leaves the page working", () =>
  visit("#solve?cards=3+7+11+13+17+19+23+29+31+37+41&target=100000000003", async (page) => {
    await page.locator("progress[value]").waitFor();
    await named(page, "Stop").click();
    await see(page, "The search was stopped");
    await page.getByLabel("Target").fill("24");
    await page.keyboard.press("Enter");
    await see(page, "24 can be made.");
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

test("Explore maps the targets and lights up a solution", () =>
  visit("#explore?cards=3+3+8+8", async (page) => {
    await see(page, "Enumeration");
    assert.deepEqual(await page.locator(".lit em:not(:empty)").allTextContents(), ["makes 24", "makes 1/3", "makes 8/3"]);
    await see(page, "269 values");
    await named(page, "22, reachable").click();
    await page.locator(".how").getByText("= 22").waitFor();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await page.waitForURL(/target=32/);
  }));

test("stored data is versioned, and the page works without storage", async () => {
  const win = async (page) => {
    await tap(page, "4 × 6");
    await see(page, "You made 24!");
  };
  const stored = (text) => ({ before: `localStorage.setItem("make24", ${JSON.stringify(text)})` });
  const afterWin = (page) => win(page).then(() => page.evaluate(() => JSON.parse(localStorage.make24)));
  const first = { version: 1, rules: "classic", level: "hard", wins: 6, daily: "2027-01-02" };
  assert.deepEqual(await visit("#play?cards=4+6", afterWin, stored(JSON.stringify(first))), { ...first, wins: 7 });
  assert.deepEqual(await visit("#play?cards=4+6", afterWin, stored('{"version":2}')), { version: 2 });
  assert.equal((await visit("#play?cards=4+6", afterWin, stored("{"))).wins, 1);
  await visit("#play?cards=4+6", win, { before: 'Object.defineProperty(window, "localStorage", { get() { throw new Error("blocked") } })' });
});

for (const [colorScheme, width] of [["light", 360], ["dark", 360], ["light", 1280], ["dark", 1280]]) {
  test(`every view passes axe and fits the screen: ${colorScheme}, ${width} pixels`, async () => {
    const countdown = "cards=25+50+75+100+3+6&target=952&rules=countdown";
    const views = { [`#play?${countdown}`]: "Pick two", "#solve?cards=2+4+8+10": "11 ways", "#solve?cards=x": "not a number",
      "#explore": "Enumeration", [`#explore?${countdown}`]: "Enumeration", "#worksheet": "= 24" };
    for (const [hash, ready] of Object.entries(views)) {
      const inspect = async (page) => {
        await see(page, ready);
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
        assert.deepEqual(violations.map(({ id, nodes }) => `${hash} ${id} ${nodes[0].html}`), []);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), hash);
      };
      await visit(hash, inspect, { colorScheme, viewport: { width, height: 800 } });
    }
  });
}

test("the page and the command agree on the 1,820 hands", async () => {
  const jsonLines = (program, args, input) =>
    execFileSync(program, args, { cwd: join(WEB, "../.."), input }).toString().trim().split("\n").map((line) => JSON.parse(line));
  // This is the build that the Rust tests use. `cargo run` would compile everything again.
  const built = jsonLines("cargo", ["test", "--quiet", "--all-features", "--test=command", "--no-run", "--message-format=json"]);
  const { executable } = built.find(({ target }) => target?.kind.includes("bin"));
  const command = (args, input) => jsonLines(executable, [...args, "--format", "json"], input);
  const hands = command(["census", "--by", "hand"]).map(({ cards }) => cards.join(" "));
  const expected = command(["--all"], hands.join("\n")).map(({ solutions }) => solutions.map((text) => `${text} = 24`));

  const solveAll = async (hands) => {
    const shown = [];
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
  const plain = (text) => text.replaceAll("×", "*").replaceAll("÷", "/").replaceAll("−", "-");
  assert.equal(hands.length, 1820);
  assert.deepEqual(shown.map((texts) => texts.map(plain)), expected);
});

test("the first load is under 400 kB compressed", () => {
  const dist = join(WEB, "dist");
  const bytes = readdirSync(dist).reduce((sum, name) => sum + gzipSync(readFileSync(join(dist, name))).length, 0);
  assert.ok(bytes < 400_000, `${bytes} bytes`);
});
