// Builds the page into dist/.
import { cpSync, existsSync, rmSync } from "node:fs";
import { run, WASM, wasmEnvironment, WEB } from "./tools.js";

process.chdir(WEB);
if (!existsSync("node_modules")) run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"]);

const cargo = ["--locked", "--quiet", "--target-dir", "target"];
run("cargo", ["build", ...cargo, "--release", "--package", "make24-web", "--target", WASM], wasmEnvironment());
const module = `target/${WASM}/release/make24_web.wasm`;
run("cargo", ["run", ...cargo, "--package", "make24-bindgen", "--example", "bindgen", module, "generated"]);

rmSync("dist", { recursive: true, force: true });
cpSync("public", "dist", { recursive: true });
cpSync("generated/engine_bg.wasm", "dist/engine.wasm");
const { build } = await import("esbuild");
await build({
  entryPoints: ["src/main.ts", "src/worker.ts", "src/style.css"],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});
