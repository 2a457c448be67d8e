// Builds the page into dist/.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildEngine, installTools, PACKAGE } from "../../js/scripts/engine.js";
import { WEB } from "./tools.js";

process.chdir(WEB);
installTools(WEB);
buildEngine("small", join(WEB, "generated"));

const { build } = await import("esbuild");
/** The page takes the package from its source, over the engine that was built for size. */
const smallPackage = {
  name: "small package",
  setup({ onResolve }) {
    onResolve({ filter: /^make24\/manual$/ }, () => ({ path: join(PACKAGE, "src/manual.ts") }));
    onResolve({ filter: /generated\/engine\.js$/ }, () => ({ path: join(WEB, "generated/engine.js") }));
  },
};
const bundling = { outdir: "dist", bundle: true, minify: true, format: "esm", target: "es2022", plugins: [smallPackage] };

// What the name of each game stands for is the engine's to say, and the forms must not wait for it.
await build({ ...bundling, outdir: "generated", entryPoints: [join(PACKAGE, "src/manual.ts")] });
const { describeRules, load } = await import("../generated/manual.js");
load(readFileSync("generated/engine_bg.wasm"));
const games = ["classic", "countdown", "tchisla", "four-fours", "year-game"].map((name) => {
  const { use, steps, ops, join, unary, decimals, maxDigits, zeroPower } = describeRules({ rules: name });
  return [name, { use, steps, ops, join, unary: unary.join(",") || "none", decimals, maxDigits: String(maxDigits), zeroPower }];
});
writeFileSync("generated/games.json", JSON.stringify(Object.fromEntries(games)));

rmSync("dist", { recursive: true, force: true });
cpSync("public", "dist", { recursive: true });
cpSync("generated/engine_bg.wasm", "dist/engine.wasm");
await build({ ...bundling, entryPoints: { main: "src/main.ts", worker: "src/worker/main.ts", style: "src/style.css" } });

const files = readdirSync("dist").sort();
const version = files.reduce((hash, name) => hash.update(readFileSync(`dist/${name}`)), createHash("sha256")).digest("hex");
const define = { VERSION: JSON.stringify(version), FILES: JSON.stringify(files.map((name) => name.replace("index.html", "./"))) };
await build({ ...bundling, format: "iife", entryPoints: ["src/service-worker.ts"], define });
