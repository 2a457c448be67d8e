// Runs the engine off the page's thread.
import { ask, initSync } from "../generated/engine.js";
import type { FromWorker, ToWorker } from "./protocol";

function send(message: FromWorker): void {
  postMessage(message);
}

Object.assign(globalThis, { reportProgress: (fraction?: number): void => send({ progress: fraction ?? null }) });

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  initSync({ module: data.module });
  send(JSON.parse(ask(data.question, JSON.stringify(data.request))) as FromWorker);
});
