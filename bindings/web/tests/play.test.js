import assert from "node:assert/strict";
import { test } from "node:test";
import { address, cardsOf, isInView, named, see, tap, visit } from "./browser.js";

const status = (page) => page.locator(".status").textContent();
const type = async (page, answer) => {
  await page.getByLabel("Or type").fill(answer);
  await page.keyboard.press("Enter");
};
const winByHints = async (page) => {
  await cardsOf(page);
  while (!(await page.locator(".won").count())) {
    await named(page, "Hint").click();
    await see(page, /Try |You made|table already/);
    const move = /Try (.*) =/.exec(await status(page))?.[1];
    await (move ? tap(page, move) : see(page, "You made"));
    if (/= (\S+)$/.exec(await page.locator(".log li").last().textContent())[1] === (await page.locator("h1 strong").textContent())) {
      if ((await cardsOf(page)).length === 1 || page.url().includes("countdown")) await see(page, "You made");
    }
  }
};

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
      await page.getByLabel("Rules", { exact: true }).selectOption(rules);
      assert.equal((await cardsOf(page)).length, rules === "Classic" ? 4 : 6);
      await winByHints(page);
      await see(page, "distinct solution");
    }));
}

test("an illegal move is refused", () =>
  visit("#play?cards=3+8+5&target=10&rules=countdown", async (page) => {
    for (const name of ["3", "minus", "8"]) await named(page, name).click();
    await see(page, "That has 3 − 8 = −5, but every step must make an integer from 1 up.");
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

test("a hint drops what was picked", () =>
  visit("#play?cards=1+3+4+6", async (page) => {
    for (const name of ["6", "Hint", "3", "divided by", "4"]) await named(page, name).click();
    await page.locator(".log").getByText("3 ÷ 4 = 3/4").waitFor();
  }));

test("a result stays picked, as on a calculator", () =>
  visit("#play?cards=1+2+3+4", async (page) => {
    for (const name of ["1", "plus", "2", "plus"]) await named(page, name).click();
    await page.getByRole("button", { name: "3", exact: true, pressed: false }).click();
    for (const name of ["times", "4"]) await named(page, name).click();
    await see(page, "You made 24!");
  }));

test("digit and operator keys play", () =>
  visit("#play?cards=1+12+3+2", async (page) => {
    await cardsOf(page);
    await page.keyboard.type("3+2");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("3-2x12+1=");
    await see(page, "That is not 24");
    for (const key of ["Backspace", "Backspace", "Backspace"]) await page.keyboard.press(key);
    await page.keyboard.type("3+1-2*12");
    await see(page, "You made 24!");
  }));

test("a typed answer may go on from the table, and its error gives way to the win", () =>
  visit("#play?cards=1+2+3+4", async (page) => {
    await tap(page, "3 × 4");
    await type(page, "12x2+1");
    await see(page, "That makes 25, not 24.");
    await type(page, "12x2x1");
    await see(page, "You made 24!");
    assert.equal(await page.locator("#answer-fault").textContent(), "");
  }));

test("a game goes on after a reload and after a visit to Solve", () =>
  visit("#play?cards=1+2+3+4", async (page) => {
    await tap(page, "3 × 4");
    await page.reload();
    assert.deepEqual(await cardsOf(page), ["1", "2", "12"]);
    await page.getByRole("link", { name: "Solve" }).click();
    await see(page, "can be made");
    await page.getByRole("link", { name: "Play" }).click();
    assert.deepEqual(await cardsOf(page), ["1", "2", "12"]);
    await named(page, "Undo").click();
    await see(page, "Step undone");
    assert.deepEqual(await cardsOf(page), ["1", "2", "3", "4"]);
  }));

test("a win counts once, and not after the solutions were shown", () =>
  visit("#play?cards=4+6", async (page) => {
    await tap(page, "4 × 6");
    await see(page, "1 puzzle solved");
    await page.reload();
    await tap(page, "4 × 6");
    await see(page, "it counts once");
    await page.goto(`${address}#play?cards=3+8`);
    await named(page, "8").waitFor();
    await named(page, "Show solutions").click();
    await tap(page, "3 × 8");
    await see(page, "It does not count, as the solutions were shown.");
    await see(page, "1 puzzle solved");
  }));

test("on a phone, a new deal is beside the win", () =>
  visit("#play?cards=4+6", async (page) => {
    await tap(page, "4 × 6");
    await see(page, "distinct solution");
    assert.ok((await isInView(page.locator(".won"))) && (await isInView(page.locator("#next-deal"))));
    await page.locator("#next-deal").click();
    await page.locator(".card").nth(3).waitFor();
  }, { viewport: { width: 320, height: 568 } }));

test("each game and day has its own mark", () =>
  visit("#solve", async (page) => {
    const open = async (hash, title) => {
      await page.goto(`${address}#play?${hash}`);
      await see(page, title);
    };
    const score = () => page.locator(".score").textContent();
    await page.clock.setFixedTime(new Date("2027-03-02T23:59:00Z"));
    await open("rules=classic&daily=2027-03-02", "Daily puzzle: make");
    assert.equal(await page.locator(".badge").textContent(), "Medium");
    await page.clock.setFixedTime(new Date("2027-03-03T00:01:00Z"));
    await winByHints(page);
    assert.equal(await score(), "1 puzzle solved, that of 2027-03-02 among them.");
    await open("rules=classic&daily=2027-03-03", "Daily puzzle: make");
    await winByHints(page);
    await open("rules=classic&daily=2027-03-01", "Puzzle of 2027-03-01");
    await winByHints(page);
    assert.equal(await score(), "3 puzzles solved, today's and that of 2027-03-01 among them.");
    await open("rules=countdown&daily=2027-03-03", "Daily puzzle: make");
    assert.equal(await score(), "3 puzzles solved.");
  }));

test("a shared puzzle shows its own level, and a plain sum is never hard", async () => {
  const level = (page) => page.locator(".badge").textContent();
  assert.equal(await visit("#play?cards=3+3+8+8", level), "Hard");
  assert.equal(await visit("#play?cards=4+5+6+9", level), "Medium");
});

test("a game obeys the order, joins and operators of its link", () =>
  visit("#play?cards=1+2+3+4&target=11&rules=in-order+join+ops%3D%2B-", async (page) => {
    await see(page, "in the order given, with + − and brackets. Numbers may be joined");
    assert.equal(await page.locator(".operators button").count(), 3);
    assert.ok(await page.getByLabel("Keep the order").isChecked());
    for (const name of ["1", "plus", "3"]) await named(page, name).click();
    await see(page, "Keep the order: pick two neighbours.");
    for (const name of ["1", "join", "2", "plus", "3", "minus", "4"]) await named(page, name).click();
    await see(page, "You made 11!");
  }));

test("a hint knows the joins on the table", () =>
  visit("#play?cards=1+2+3+4&target=408&rules=join+ops%3D*", async (page) => {
    await named(page, "Hint").click();
    await see(page, /Join \d and \d = \d\d\./);
    for (const name of ["1", "join", "2", "3", "join", "4", "Hint"]) await named(page, name).click();
    await see(page, /Try (12 × 34|34 × 12) = 408/);
  }));

test("a hint knows which of equal cards were played, and lights those that it means", () =>
  visit("#play?cards=2+2+2+8&rules=in-order+ops%3D%2B*", async (page) => {
    const card = (place) => page.locator(".cards > *").nth(place);
    for (const control of [card(0), named(page, "plus"), card(1), named(page, "Hint")]) await control.click();
    await see(page, "This can no longer be solved. Undo back to before 2 + 2 = 4.");
    for (const name of ["Undo", "Hint"]) await named(page, name).click();
    await see(page, "Try ");
    const sign = /Try \S+ (\S)/.exec(await status(page))[1];
    const places = await page.locator(".cards > *").evaluateAll((all) => all.flatMap((control, place) => (control.matches(".hinted") ? [place] : [])));
    for (const control of [card(places[0]), named(page, sign === "+" ? "plus" : "times"), card(places[1]), named(page, "Hint")]) await control.click();
    await see(page, "Try ");
  }));

test("a largest step lowers the target and the cards of a deal", () =>
  visit("#play?rules=max-step%3D6", async (page) => {
    assert.ok(Math.max(...(await cardsOf(page)), await page.locator("h1 strong").textContent()) <= 6);
  }));

test("stored data is migrated, and the page works without storage", async () => {
  const win = async (page) => {
    await tap(page, "4 × 6");
    await see(page, "You made 24!");
  };
  const stored = (text) => ({ before: `localStorage.setItem("make24", ${JSON.stringify(text)})` });
  const afterWin = (page) => win(page).then(() => page.evaluate(() => JSON.parse(localStorage.make24)));
  const first = { version: 1, rules: "countdown", level: "hard", wins: 6, daily: "2027-01-02" };
  const { version, rules, level, wins, dailies } = await visit("#play?cards=4+6", afterWin, stored(JSON.stringify(first)));
  assert.deepEqual([version, rules, level, wins, dailies], [3, "countdown", "hard", 7, ["2027-01-02 countdown"]]);
  assert.deepEqual(await visit("#play?cards=4+6", afterWin, stored('{"version":4}')), { version: 4 });
  assert.equal((await visit("#play?cards=4+6", afterWin, stored("{"))).wins, 1);
  await visit("#play?cards=4+6", win, { before: 'Object.defineProperty(window, "localStorage", { get() { throw new Error("blocked") } })' });
});

test("a hint after a bad join says to undo it", () =>
  visit("#play?cards=1+2+3+4&rules=join", async (page) => {
    for (const name of ["1", "join", "2", "3", "join", "4", "Hint"]) await named(page, name).click();
    await see(page, "Undo the join that made 34.");
  }));

test("a win by keys stays after Enter and =24", () =>
  visit("#play?cards=4+6", async (page) => {
    await cardsOf(page);
    await page.keyboard.type("4*6\n=24\n");
    await see(page, "1 distinct solution");
    await page.keyboard.type("\n=24+");
    await named(page, "Hint").click();
    assert.deepEqual([await status(page), await cardsOf(page)], ["You made 24!", ["24"]]);
    await see(page, "Keys: digits pick a card");
  }));

test("a fraction on the table is one number in a typed answer", () =>
  visit("#play?cards=3+3+8+8", async (page) => {
    for (const move of ["8 ÷ 3", "3 − 8/3"]) await tap(page, move);
    await type(page, "8 ÷ 1/3");
    await see(page, "You made 24!");
  }));

test("the target with cards left over is no win, and the page says why", () =>
  visit("#play?cards=4+6+2+3", async (page) => {
    await tap(page, "4 × 6");
    await see(page, "4 × 6 = 24, but every card must be used.");
  }));

test("the daily leaves the level alone, and a solution seen in Solve makes a win not count", () =>
  visit("#play", async (page) => {
    await named(page, "Daily puzzle").click();
    await see(page, "Daily puzzle: make");
    assert.equal(await page.getByLabel("Difficulty").inputValue(), "easy");
    await page.getByRole("link", { name: "Solve" }).click();
    await named(page, "Show it anyway").click();
    await see(page, "can be made");
    await page.getByRole("link", { name: "Play" }).click();
    await winByHints(page);
    await see(page, "It does not count, as the solutions were shown.");
  }));

test("long numbers stay inside their cards, and large text breaks no tab", () =>
  visit("#play?cards=1000000+123456789/1000+7+9+11+13", async (page) => {
    await cardsOf(page);
    assert.ok(await page.locator(".card").evaluateAll((all) => all.every((element) => element.scrollWidth <= element.clientWidth && element.scrollHeight <= element.clientHeight)));
    await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
    const boxes = await page.locator("nav a").evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
    assert.ok(boxes.every(({ height, right }) => height === boxes[0].height && right <= 320));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }, { viewport: { width: 320, height: 568 } }));

test("keys follow a hint among equal cards, and pick a fraction by its digits", async () => {
  await visit("#play?cards=2+2+2+8&rules=in-order+ops%3D%2B*", async (page) => {
    await named(page, "Hint").click();
    await see(page, "Try 2 + 2");
    assert.deepEqual(await page.locator(".card").evaluateAll((all) => all.map((element) => element.matches(".hinted"))), [false, true, true, false]);
    await page.keyboard.type("2+2");
    await page.locator(".log li").waitFor();
    assert.deepEqual(await cardsOf(page), ["2", "4", "8"]);
  });
  await visit("#play?cards=3+8/3", async (page) => {
    await cardsOf(page);
    await page.keyboard.type("3-83");
    await see(page, "That is not 24");
    assert.deepEqual(await cardsOf(page), ["1/3"]);
  });
});

test("Explore spoils a game only once its solution was on the screen", () =>
  visit("#explore?cards=1+2+3+4", async (page) => {
    const shown = () => JSON.parse(localStorage.make24 ?? "{}").shown?.length ?? 0;
    await see(page, "The tuned search");
    assert.equal(await page.evaluate(shown), 0);
    await page.locator(".how").scrollIntoViewIfNeeded();
    await page.waitForFunction(shown);
  }, { viewport: { width: 360, height: 640 } }));

test("a bracket on the keys goes on in the field for expressions", async () => {
  for (const keys of ["(1+3)*(2+4)\n", "4*(1+2+3)\n", "1+3*(2+4)\n"]) {
    await visit("#play?cards=1+2+3+4", async (page) => {
      await cardsOf(page);
      await page.keyboard.type(keys, { delay: 40 });
      await see(page, "You made 24!");
    });
  }
});

test("a hint ends a number that is being typed, and stays lit until its move is made", () =>
  visit("#play?cards=1+10+100+2+5+25&target=375&rules=countdown", async (page) => {
    await cardsOf(page);
    await page.keyboard.type("2*10");
    await named(page, "Hint").click();
    await page.waitForTimeout(900);
    assert.deepEqual(await page.locator(".log li").allTextContents(), ["2 × 10 = 20"]);
    assert.match(await status(page), /^Try|^This can no longer/);
    await named(page, "Undo").click();
    await named(page, "Hint").click();
    await page.locator(".hinted").first().click();
    await see(page, "?");
    assert.equal(await page.locator(".hinted").count(), 2);
  }));

test("the keys that are named are those of the rules", () =>
  visit("#play?cards=1+2+3+4&rules=ops%3D%2B%5E+join", (page) => see(page, "and + ^ j (join) an operation")));
