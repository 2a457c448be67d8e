// The package as Node.js loads it.
import { readFileSync } from "node:fs";
import { load } from "./manual.js";

load(readFileSync(new URL("../generated/engine_bg.wasm", import.meta.url)));

export * from "./index.js";
