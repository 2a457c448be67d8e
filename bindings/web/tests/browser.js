// Drives the built page in a real Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../scripts/serve.js";
import { findBrowser, WEB } from "../scripts/tools.js";

const { server, address } = await serve(0);
const browser = await chromium.launch({ executablePath: await findBrowser(), args: ["--disable-quic"] });
export { address };
after(async () => {
  await browser.close();
  server.close();
});

/** Every visit also fails on a console error or a request to anywhere else. */
export async function visit(hash, use, { before, site = address, ...options } = {}) {
  const context = await browser.newContext({ serviceWorkers: "block", ...options });
  const [page, faults] = [await context.newPage(), []];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  context.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
  page.setDefaultTimeout(60_000);
  if (before) await page.addInitScript(before);
  await page.goto(site + hash);
  const result = await use(page);
  await context.close();
  assert.deepEqual(faults, []);
  return result;
}

/** A script for `before`. It makes one question last as a heavy search would, however fast the engine is. */
export const neverAnswering = (question) => `window.Worker = class extends Worker {
  postMessage(message) {
    if (message.question !== "${question}") super.postMessage(message);
  }
};`;

export const see = (page, text) => page.getByText(text).first().waitFor();
export const named = (page, name) => page.getByRole("button", { name, exact: true }).first();
export const cardsOf = async (page) => {
  await page.locator(".card").first().waitFor();
  return page.locator(".card").allTextContents();
};
const NAMES = { "+": "plus", "−": "minus", "×": "times", "÷": "divided by" };

/** Taps a move such as "8 ÷ 3", and waits until it is made. */
export async function tap(page, move) {
  const steps = await page.locator(".log li").count();
  // The last result is still picked.
  await page.locator(".card").first().press("Escape");
  for (const word of move.replace(/[()]/g, "").split(" ")) {
    await page.getByRole("button", { name: NAMES[word] ?? word, exact: true, pressed: false }).first().click();
  }
  await page.locator(".log li").nth(steps).waitFor();
}

export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= -1 && bottom <= innerHeight + 1;
  });

export const plain = (text) => text.replaceAll("×", "*").replaceAll("÷", "/").replaceAll("−", "-");

const jsonLines = (program, args, input) =>
  execFileSync(program, args, { cwd: join(WEB, "../.."), input }).toString().trim().split("\n").map((line) => JSON.parse(line));

/** The rows that the command prints. It is the build that the Rust tests use, as `cargo run` would compile everything again. */
export function command(args, input) {
  const built = jsonLines("cargo", ["test", "--quiet", "--all-features", "--test=command", "--no-run", "--message-format=json"]);
  const { executable } = built.find(({ target }) => target?.kind.includes("bin"));
  return jsonLines(executable, [...args, "--format", "json"], input);
}
