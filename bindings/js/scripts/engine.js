// Builds the engine as WebAssembly, with its JavaScript side.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, renameSync, rmSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const WASM = "wasm32-unknown-unknown";
const CARGO = ["--locked", "--quiet", "--target-dir", "target"];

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

function isNewer(path, sources) {
  return existsSync(path) && sources.every((source) => statSync(source).mtimeMs < statSync(path).mtimeMs);
}

/** Gives the module its JavaScript side, and makes it smaller. The folder appears only once it is whole. */
function bind(module, profile, folder) {
  const unfinished = `${folder}.unfinished`;
  rmSync(unfinished, { recursive: true, force: true });
  run("cargo", ["run", ...CARGO, "--package", "make24-bindgen", "--example", "bindgen", module, unfinished], PACKAGE);
  // In the order of their names, the copies of a generic function stand together, which helps gzip.
  // A higher level than -O1 makes the file smaller, but larger once it is compressed.
  const passes = [...(profile === "small" ? ["-O1"] : []), "--reorder-functions-by-name", "--strip-debug"];
  const bound = join(unfinished, "engine_bg.wasm");
  run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", ...passes, bound, "-o", bound], PACKAGE);
  rmSync(folder, { recursive: true, force: true });
  renameSync(unfinished, folder);
}

/** `profile` is one of those in Cargo.toml. The small one is the page's. */
export function buildEngine(profile, folder) {
  installTools(PACKAGE);
  const features = profile === "small" ? ["--no-default-features"] : [];
  run("cargo", ["build", ...CARGO, ...features, "--profile", profile, "--package", "make24-js", "--target", WASM], PACKAGE, wasmEnvironment());
  const built = join(PACKAGE, "target", WASM, profile);
  const [module, bound] = [join(built, "make24_js.wasm"), join(built, "bound")];
  const tools = ["scripts/engine.js", "bindgen/main.rs", "Cargo.lock", "package-lock.json"].map((path) => join(PACKAGE, path));
  if (!isNewer(bound, [module, ...tools])) bind(module, profile, bound);
  cpSync(bound, folder, { recursive: true });
}
