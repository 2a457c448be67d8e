// Finds or installs what the build and the tests need.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL("..", import.meta.url));
export const WASM = "wasm32-unknown-unknown";

export function run(command, args, env = process.env) {
  execFileSync(command, args, { cwd: WEB, stdio: "inherit", env, shell: command === "npm" && process.platform === "win32" });
}

export function succeeds(command, args) {
  return spawnSync(command, args, { cwd: WEB, stdio: "ignore", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } }).status === 0;
}

/** The environment of a Rust that can build WebAssembly: the system's, or else conda-forge's. */
export function wasmEnvironment() {
  const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", WASM]).toString().trim();
  const toolchain = join(WEB, ".toolchain");
  if (existsSync(libraries)) return process.env;
  if (!existsSync(join(toolchain, "bin", "rustc"))) {
    if (succeeds("rustup", ["target", "add", WASM])) return process.env;
    if (!succeeds("micromamba", ["--version"])) {
      throw new Error(`Rust lacks the ${WASM} target, and neither rustup nor micromamba can add it.`);
    }
    run("micromamba", ["create", "-qy", "-p", toolchain, "-c", "conda-forge", "rust=1.96.0", `rust-std-${WASM}=1.96.0`]);
  }
  return { ...process.env, PATH: join(toolchain, "bin") + delimiter + process.env.PATH };
}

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
