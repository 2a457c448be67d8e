import assert from "node:assert/strict";
import { test } from "node:test";
import { command, named, plain, see, visit } from "./browser.js";

async function sheetOn(page) {
  await page.locator(".tile").first().waitFor();
  const row = (item) => ({
    cards: [...item.querySelectorAll(".tile")].map((tile) => tile.textContent),
    target: item.querySelector(".blank").textContent.slice(2),
  });
  const items = await page.locator(".sheet:not(.key) li").all();
  return Promise.all(items.map((item) => item.evaluate(row)));
}

async function assertPrintsOn(page, count) {
  for (const [format, landscape] of [["A4", false], ["Letter", false], ["A4", true], ["Letter", true]]) {
    const pdf = (await page.pdf({ format, landscape, margin: { top: "0.5in", bottom: "0.5in", left: "0.5in", right: "0.5in" } })).toString("latin1");
    assert.equal(pdf.match(/\/Type \/Page\b/g).length, count, `${format} ${landscape}`);
  }
}

test("a link of the first release keeps its puzzles", () =>
  visit("#worksheet?rules=countdown&level=easy&seed=5", async (page) => {
    const options = "--deck countdown --size 6 -t 100..999 --rules countdown --difficulty 0..36 --seed 5 --count 12";
    const expected = command(["generate", ...options.split(" ")]).map(({ cards, target }) => ({ cards: cards.map(String), target: String(target) }));
    assert.deepEqual(await sheetOn(page), expected);
    assert.equal(await page.locator(".key li").count(), 12);
  }));

test("a link of the second release keeps its puzzles", () =>
  visit("#worksheet?rules=classic+max-step%3D6&target=1..6&level=any&count=3&seed=5", async (page) => {
    assert.deepEqual((await sheetOn(page)).map(({ cards, target }) => `${cards.join(" ")} = ${target}`), ["9 10 10 10 = 2", "4 4 6 10 = 1", "3 7 11 11 = 4"]);
  }));

test("a sheet for children has a key that the command accepts, and a link without it", () =>
  visit("#worksheet", async (page) => {
    await page.getByLabel("Start from").selectOption("Add and subtract to 20");
    await page.getByLabel("Exactly one solution").check();
    await page.getByLabel("How many").fill("30");
    await page.keyboard.press("Enter");
    await see(page, /Sheet 0-\w{3} \(mixed\), page 3 of 3/);
    const [puzzles, key] = [await sheetOn(page), await page.locator(".key li").allTextContents()];
    const file = puzzles.map((puzzle, place) => JSON.stringify({ ...puzzle, answer: plain(key[place]) })).join("\n");
    const rules = ["--ops=+-", "--steps=whole", "--max-step=20"];
    assert.deepEqual(command(["check", ...rules], file).map(({ verdict }) => verdict), Array(30).fill("correct"));
    assert.ok(command(["--count", "--target-field=target", ...rules], file).every(({ count }) => count === 1));
    assert.ok(puzzles.every(({ cards, target }) => !cards.includes(target)));
    assert.equal(await page.locator(".page").getByText("No step may go above 20").count(), 4);

    const [pupils] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Link for pupils" }).click()]);
    assert.deepEqual(await sheetOn(pupils), puzzles);
    assert.deepEqual([await pupils.locator(".key").count(), await pupils.locator("form").isHidden(), await page.locator("form").isVisible()], [0, true, true]);
  }));

test("choices without enough puzzles are explained, and Print waits", async () => {
  const causes = { "deck=1..2&size=2&target=3&level=any": "Only 1 puzzle fits", "rules=ops%3D%2B-&deck=2,2,4,4,6,6&target=5": "No hand of these cards makes the target: allow more operations", "deck=1..5&rules=ops%3D%2B-": "make no value above 20: lower the target", "deck=1..9&size=6&target=600000": "make no value above 531441", "deck=1..13&size=5&target=300001": "No hand of these cards", "digits=12": "Type four digits", "target=a": "Type a whole number", "count=999": "from 1 to 120" };
  for (const [choices, cause] of Object.entries(causes)) {
    await visit(`#worksheet?${choices}`, async (page) => {
      await see(page, cause);
      assert.ok(await named(page, "Print").isDisabled());
      await page.emulateMedia({ media: "print" });
      assert.ok(await page.getByText(cause).isVisible(), choices);
    });
  }
});

test("the number of puzzles that is said to exist can be asked for", () =>
  visit("#worksheet?deck=1..6&size=2&target=1..12&level=any&count=120", async (page) => {
    const said = page.getByText(/Only \d+ puzzles fit/);
    const most = Number(/\d+/.exec(await said.textContent())[0]);
    await page.getByLabel("How many").fill(String(most + 1));
    await page.keyboard.press("Enter");
    await see(page, `Only ${most} puzzles fit`);
    await page.getByLabel("How many").fill(String(most));
    await page.keyboard.press("Enter");
    assert.equal((await sheetOn(page)).length, most);
  }));

test("a sheet and its key share a name that another sheet lacks, and print on a page each", () =>
  visit("#worksheet?count=12&seed=5", async (page) => {
    const names = async () => (await sheetOn(page).then(() => page.locator(".page h2").allTextContents())).map((title) => /heet (.*)/.exec(title)[1]);
    const [sheet, key] = await names();
    assert.ok(sheet === key && sheet.endsWith("(easy)"));
    await page.getByLabel("Start from").selectOption("Countdown");
    assert.notEqual((await names())[0], sheet);
    // The browser's own Print, after a field was touched.
    await page.getByLabel("How many").press("0");
    await assertPrintsOn(page, 2);
  }));

test("the longest answers fit their columns on paper", () =>
  visit("#worksheet?deck=100..999&size=6&target=100..999&count=48&level=any&seed=1", async (page) => {
    await see(page, "Answer key");
    await assertPrintsOn(page, 5);
    await page.emulateMedia({ media: "print" });
    for (const [width, height] of [[698, 1026], [960, 720]]) {
      await page.setViewportSize({ width, height });
      assert.ok(await page.locator(".key li").evaluateAll((all) => all.every((element) => element.scrollWidth <= element.clientWidth)), `${width}`);
    }
  }));

test("no tab leads a pupil to the key", () =>
  visit("#worksheet?key=no", async (page) => {
    const puzzles = await sheetOn(page);
    for (const name of ["Play", "Sheets"]) await page.getByRole("link", { name, exact: true }).click();
    assert.deepEqual([await sheetOn(page), await page.locator(".key").count()], [puzzles, 0]);
    await page.getByRole("link", { name: "Solve" }).click();
    await page.reload();
    await page.getByRole("link", { name: "Sheets" }).click();
    assert.notDeepEqual(await sheetOn(page), puzzles);
  }));

test("the largest step limits the cards, except in links from before it did", () =>
  visit("#worksheet?rules=classic+max-step%3D6&target=1..6&level=any&count=30&seed=5", async (page) => {
    const largest = async () => Math.max(...(await sheetOn(page)).flatMap(({ cards }) => cards));
    assert.ok((await largest()) > 6);
    await named(page, "Make the sheet").click();
    assert.equal(await largest(), 6);
  }));

test("the four fours and a year have the command's simplest answers as their keys", () =>
  visit("#worksheet", async (page) => {
    const assertKeyOf = async (digits, game) => {
      await see(page, `Answer key to 0 to 100 from ${digits}`);
      const rows = command(["values", ...digits, "--rules", game, ..."--integers --min 0 --max 100 --simplest".split(" ")]);
      const key = (await page.locator(".key li").allTextContents()).filter((line) => !line.includes("cannot"));
      assert.deepEqual(key.map((line) => plain(line).replaceAll("√", "sqrt")), rows.map(({ value, expression }) => `${value} =${expression}`));
      await assertPrintsOn(page, 5);
    };
    await page.getByLabel("Start from").selectOption("The four fours");
    await assertKeyOf("4444", "four-fours");
    assert.ok(await page.getByLabel("Cards from").isHidden());
    await page.getByLabel("Start from").selectOption("The year game");
    await page.getByLabel("Year or digits").fill("2000");
    await page.keyboard.press("Enter");
    await assertKeyOf("2000", "year-game");
    await page.getByLabel("Start from").selectOption("The 24 game");
    assert.equal((await sheetOn(page)).length, 12);
  }));

test("a pupil's answer for any of the numbers is checked", () =>
  visit("#worksheet?digits=4444&key=no", async (page) => {
    const answers = [["73", "(4! + 4! + sqrt(.(4))) / √.(4)", /^Right/], ["0", "44 - 44", /^Right/], ["5", "4 + 4 + 4 + 4", /16/], ["8", "4 + 4", /not use 4, 4/]];
    for (const [target, answer, verdict] of answers) {
      const field = page.getByLabel(`${target} =`, { exact: true });
      await field.fill(answer);
      await field.press("Enter");
      assert.match(await field.locator("+ .verdict:not(:empty)").textContent(), verdict);
    }
    for (const name of ["Play", "Sheets"]) await page.getByRole("link", { name, exact: true }).click();
    assert.equal(await page.getByLabel("0 =", { exact: true }).inputValue(), "44 - 44");
    assert.equal(await page.locator(".key").count(), 0);
  }));
