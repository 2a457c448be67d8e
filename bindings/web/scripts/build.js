// Builds the page into dist/.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { run, WASM, wasmEnvironment, WEB } from "./tools.js";

process.chdir(WEB);
if (!existsSync("node_modules")) run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"]);

const cargo = ["--locked", "--quiet", "--target-dir", "target"];
run("cargo", ["build", ...cargo, "--release", "--package", "make24-web", "--target", WASM], wasmEnvironment());
const module = `target/${WASM}/release/make24_web.wasm`;
run("cargo", ["run", ...cargo, "--package", "make24-bindgen", "--example", "bindgen", module, "generated"]);

// What the name of each game stands for is the engine's to say.
const engine = await import("../generated/engine.js");
engine.initSync({ module: readFileSync("generated/engine_bg.wasm") });
for (const [file, question, games] of [["games", "options", ["classic", "countdown", "tchisla", "four-fours", "year-game"]], ["deals", "usual deal", ["classic", "countdown"]]]) {
  const answers = games.map((rules) => [rules, JSON.parse(engine.ask(question, JSON.stringify({ rules }))).answer]);
  writeFileSync(`generated/${file}.json`, JSON.stringify(Object.fromEntries(answers)));
}

rmSync("dist", { recursive: true, force: true });
cpSync("public", "dist", { recursive: true });
cpSync("generated/engine_bg.wasm", "dist/engine.wasm");
const { build } = await import("esbuild");
const bundling = { outdir: "dist", bundle: true, minify: true, format: "esm", target: "es2022" };
await build({ ...bundling, entryPoints: ["src/main.ts", "src/worker.ts", "src/style.css"] });

const files = readdirSync("dist").sort();
const version = files.reduce((hash, name) => hash.update(readFileSync(`dist/${name}`)), createHash("sha256")).digest("hex");
const define = { VERSION: JSON.stringify(version), FILES: JSON.stringify(files.map((name) => name.replace("index.html", "./"))) };
await build({ ...bundling, format: "iife", entryPoints: ["src/service-worker.ts"], define });
