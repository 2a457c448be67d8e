import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { serve } from "../scripts/serve.js";
import { WEB } from "../scripts/tools.js";
import { named, see, tap, visit } from "./browser.js";

const DIST = join(WEB, "dist");

for (const [colorScheme, width] of [["light", 320], ["dark", 1280]]) {
  test(`every view passes axe and fits the screen: ${colorScheme}, ${width} pixels`, async () => {
    const countdown = "cards=25+50+75+100+3+6&target=952&rules=countdown";
    const views = { [`#play?${countdown}`]: "Pick two", "#solve?cards=2+4+8+10": "11 ways", "#solve?cards=x": "not a number",
      "#explore": "Enumeration", [`#explore?${countdown}`]: "Enumeration", "#worksheet": "= 24",
      "#worksheet?digits=2027": "Answer key", "#solve?cards=4+4+4+4&target=73&rules=four-fours": "can be made" };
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

test("while the engine loads, the page says so and Print waits", () =>
  visit("#solve", async (page) => {
    const held = new Promise((resolve) => void page.route("**/engine.wasm", resolve));
    await page.evaluate(() => (location.hash = "#worksheet"));
    await page.reload({ waitUntil: "domcontentloaded" });
    await see(page, "Loading the engine");
    assert.ok(await named(page, "Print").isDisabled());
    await (await held).continue();
    await see(page, "Answer key");
    assert.ok(await named(page, "Print").isEnabled());
    assert.equal(await page.locator("#loading").count(), 0);
  }));

test("after one visit it can be installed, takes a new version, and needs no network", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "make24-"));
  cpSync(DIST, folder, { recursive: true });
  const { server, address: site } = await serve(0, folder);
  t.after(() => [server.close(), rmSync(folder, { recursive: true })]);
  const use = async (page) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const { installabilityErrors } = await (await page.context().newCDPSession(page)).send("Page.getInstallabilityErrors");
    assert.deepEqual(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito"), []);

    const worker = join(folder, "service-worker.js");
    appendFileSync(join(folder, "main.js"), 'document.querySelector("footer").append("A new version.");');
    writeFileSync(worker, readFileSync(worker, "utf8").replace(/[0-9a-f]{64}/, "new"));
    await page.reload();
    await see(page, "A new version.");

    server.close();
    server.closeAllConnections();
    await page.reload();
    await tap(page, "4 × 6");
    await see(page, "You made 24!");
  };
  await visit("#play?cards=4+6", use, { site, serviceWorkers: "allow" });
});

test("the first load is under 600 kB compressed", () => {
  const bytes = readdirSync(DIST).reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0);
  assert.ok(bytes < 600_000, `${bytes} bytes`);
});
