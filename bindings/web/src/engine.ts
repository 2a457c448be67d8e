// The page's side of the worker.
import { type FromWorker, type Questions, Refusal, type ToWorker } from "./protocol";

/** The question was dropped, by the stop button or by a move to another puzzle. */
export class Stopped extends Error {}

interface Waiting {
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

const BROKEN = "the engine could not run; reload the page to try again";
const compiled = fetch("engine.wasm").then(async (file) => WebAssembly.compile(await file.arrayBuffer()));

/** Settles when the engine is there, or cannot be. */
export const loaded: Promise<unknown> = compiled.catch(() => undefined);

/** One worker. It answers questions in the order in which they were asked. */
class Engine {
  onProgress: ((fraction: number | null) => void) | undefined;
  private worker: Worker | undefined;
  private waiting: Waiting[] = [];

  readonly ask = <Q extends keyof Questions>(question: Q, request: Questions[Q][0]): Promise<Questions[Q][1]> =>
    new Promise((resolve, reject) => {
      const call = { resolve, reject } as Waiting;
      this.waiting.push(call);
      compiled.then(
        (module) => {
          if (this.waiting.includes(call)) (this.worker ??= this.start()).postMessage({ module, question, request } satisfies ToWorker);
        },
        () => this.stop(new Refusal(BROKEN)),
      );
    });

  /** Drops every open question, and says whether there was one. A busy worker hears no messages, so it is replaced. */
  stop(reason: Error = new Stopped()): boolean {
    if (this.waiting.length === 0) return false;
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(reason);
    return true;
  }

  private start(): Worker {
    const started = new Worker("worker.js", { type: "module" });
    started.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
      if (started !== this.worker) return;
      if ("progress" in data) this.onProgress?.(data.progress);
      else if ("error" in data) this.waiting.shift()?.reject(new Refusal(data.error, data.field));
      else this.waiting.shift()?.resolve(data.answer);
    };
    started.onerror = (): void => void this.stop(new Refusal(BROKEN));
    return started;
  }
}

export const engine = new Engine();
export const { ask } = engine;
/** For work that the next click may drop, and that must not hold up the rest of a view. */
export const sideEngine = new Engine();
/** For counting what enumeration tries, which may take long and must not hold up the race. */
export const countingEngine = new Engine();
