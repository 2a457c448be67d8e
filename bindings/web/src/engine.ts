// The page's side of the worker.
import type { FromWorker, Questions, ToWorker } from "./protocol";

/** Bad input, with the field at fault, or a search that reached a limit. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly field: string | null = null,
  ) {
    super(message);
  }
}

/** The question was dropped, by the stop button or by a move to another puzzle. */
export class Stopped extends Error {}

interface Waiting {
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

const BROKEN = "the engine could not run; reload the page to try again";
const compiled = fetch("engine.wasm").then(async (file) => WebAssembly.compile(await file.arrayBuffer()));
let worker: Worker | undefined;
let waiting: Waiting[] = [];
let progressListener: ((fraction: number | null) => void) | undefined;

/** Settles when the engine is there, or cannot be. */
export const loaded: Promise<unknown> = compiled.catch(() => undefined);

function start(): Worker {
  const started = new Worker("worker.js", { type: "module" });
  started.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
    if (started !== worker) return;
    if ("progress" in data) progressListener?.(data.progress);
    else if ("error" in data) waiting.shift()?.reject(new Refusal(data.error, data.field));
    else waiting.shift()?.resolve(data.answer);
  };
  started.onerror = (): void => stop(new Refusal(BROKEN));
  return started;
}

/** Questions are answered in the order in which they were asked. */
export function ask<Q extends keyof Questions>(question: Q, request: Questions[Q][0]): Promise<Questions[Q][1]> {
  return new Promise((resolve, reject) => {
    const own = { resolve, reject } as Waiting;
    waiting.push(own);
    compiled.then(
      (module) => {
        if (waiting.includes(own)) (worker ??= start()).postMessage({ module, question, request } satisfies ToWorker);
      },
      () => stop(new Refusal(BROKEN)),
    );
  });
}

export function onProgress(listener: (fraction: number | null) => void): void {
  progressListener = listener;
}

/** Drops every open question. A busy worker hears no messages, so it is replaced. */
export function stop(reason: Error = new Stopped()): void {
  if (waiting.length === 0) return;
  worker?.terminate();
  worker = undefined;
  for (const { reject } of waiting) reject(reason);
  waiting = [];
}
