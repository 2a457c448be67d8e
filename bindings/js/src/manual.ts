// The package for those who fetch the engine themselves, as for a worker that is handed its module.
import { initSync } from "../generated/engine.js";

export * from "./index.js";

/** Call this first, with the bytes or the compiled module of `make24/engine.wasm`. */
export function load(module: BufferSource | WebAssembly.Module): void {
  initSync({ module });
}
