// The package as a page or a bundler loads it. Bundlers know this form of address, and copy the file.
import start from "../generated/engine.js";

await start({ module_or_path: new URL("../generated/engine_bg.wasm", import.meta.url) });

export * from "./index.js";
