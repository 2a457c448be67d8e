import assert from "node:assert/strict";
import { test } from "node:test";
import { named, see, visit } from "./browser.js";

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
