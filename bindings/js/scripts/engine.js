// Builds the engine as WebAssembly, with its JavaScript side.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const WASM = "wasm32-unknown-unknown";

export function run(command, args, cwd, env = process.env) {
  execFileSync(command, args, { cwd, stdio: ["ignore", 2, 2], env, shell: command === "npm" && process.platform === "win32" });
}

export function succeeds(command, args) {
  return spawnSync(command, args, { stdio: "ignore", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } }).status === 0;
}

export function installTools(folder) {
  if (!existsSync(join(folder, "node_modules"))) run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund", "--dry-run=false"], folder);
}

/** The environment of a Rust that can build WebAssembly: the system's, or else conda-forge's. */
function wasmEnvironment() {
  const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", WASM]).toString().trim();
  const toolchain = join(PACKAGE, ".toolchain");
  if (existsSync(libraries)) return process.env;
  if (!existsSync(join(toolchain, "bin", "rustc"))) {
    if (succeeds("rustup", ["target", "add", WASM])) return process.env;
    if (!succeeds("micromamba", ["--version"])) {
      throw new Error(`Rust lacks the ${WASM} target, and neither rustup nor micromamba can add it.`);
    }
    run("micromamba", ["create", "-qy", "-p", toolchain, "-c", "conda-forge", "rust=1.96.0", `rust-std-${WASM}=1.96.0`], PACKAGE);
  }
  return { ...process.env, PATH: join(toolchain, "bin") + delimiter + process.env.PATH };
}

/** `profile` is one of those in Cargo.toml. The small one is the page's. */
export function buildEngine(profile, folder) {
  installTools(PACKAGE);
  const cargo = ["--locked", "--quiet", "--target-dir", "target"];
  const features = profile === "small" ? ["--no-default-features"] : [];
  run("cargo", ["build", ...cargo, ...features, "--profile", profile, "--package", "make24-js", "--target", WASM], PACKAGE, wasmEnvironment());
  const module = `target/${WASM}/${profile}/make24_js.wasm`;
  run("cargo", ["run", ...cargo, "--package", "make24-bindgen", "--example", "bindgen", module, folder], PACKAGE);
  // In the order of their names, the copies of a generic function stand together, which helps gzip.
  // A higher level than -O1 makes the file smaller, but larger once it is compressed.
  const passes = [...(profile === "small" ? ["-O1"] : []), "--reorder-functions-by-name", "--strip-debug"];
  const bound = join(folder, "engine_bg.wasm");
  run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", ...passes, bound, "-o", bound], PACKAGE);
}
