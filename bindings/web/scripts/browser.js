// Installs the browsers for the tests: Chromium, and where Debian's packages can be had, Firefox.
import { run, succeeds } from "../../js/scripts/engine.js";
import { findBrowser, onPath, WEB } from "./tools.js";

const missing = [!(await findBrowser()) && "chromium", !onPath(["firefox-esr", "firefox"]) && "firefox-esr"].filter(Boolean);
if (missing.length > 0 && process.getuid?.() === 0 && succeeds("apt-get", ["update"])) {
  for (const name of missing) succeeds("apt-get", ["install", "-qqy", "--no-install-recommends", name]);
}
if (!(await findBrowser())) run("npm", ["exec", "playwright-core", "install", "chromium"], WEB);
