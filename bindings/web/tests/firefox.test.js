// One short game in the Firefox on the PATH. Playwright drives only a build of its own.
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { serve } from "../scripts/serve.js";
import { onPath } from "../scripts/tools.js";

const executablePath = onPath(["firefox-esr", "firefox"]);

test("a game is won in Firefox", { skip: !executablePath && "there is no Firefox on the PATH" }, async (t) => {
  const { server, address } = await serve(0);
  t.after(() => server.close());
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${address}#play?cards=4+6`);
  for (const control of [".card:first-child", '[aria-label="times"]', ".card:last-child"]) await page.locator(control).click();
  await page.waitForSelector("::-p-text(You made 24!)");
});
