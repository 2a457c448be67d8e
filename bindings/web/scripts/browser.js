// Installs a Chromium for the tests, unless there is one.
import { findBrowser, run, succeeds } from "./tools.js";

if (!(await findBrowser())) {
  if (process.getuid?.() === 0 && succeeds("apt-get", ["update"])) {
    run("apt-get", ["install", "-qqy", "chromium"], { ...process.env, DEBIAN_FRONTEND: "noninteractive" });
  } else {
    run("npm", ["exec", "playwright-core", "install", "chromium"]);
  }
}
