// Finds what the tests need.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL("..", import.meta.url));

/** The path of the first of these programs that is installed. */
export function onPath(names) {
  return names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
}

/** The path of a Chromium or Chrome: the one that CHROMIUM names, one on PATH, or Playwright's. */
export async function findBrowser() {
  const { chromium } = await import("playwright-core");
  const paths = [process.env.CHROMIUM, onPath(["chromium", "chromium-browser", "google-chrome"]), chromium.executablePath()];
  return paths.find((path) => path && existsSync(path));
}
