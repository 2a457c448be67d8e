// What a call throws. "No solution" is an answer, and never an error.

/** The input makes no sense, or is past a stated limit. The message names the cause. */
export class InputError extends Error {
  override name = "InputError";
}

/** A search stopped early, so its answer is unknown. */
export class LimitError extends Error {
  override name = "LimitError";

  constructor(
    message: string,
    readonly limit: "time" | "memory" | "cards",
  ) {
    super(message);
  }
}

/** A move cannot be made. */
export class IllegalMove extends InputError {
  override name = "IllegalMove";

  constructor(
    message: string,
    readonly kind: "unreadable" | "wrong_cards" | "illegal" | "miscalculated",
  ) {
    super(message);
  }
}

type Fault = { message: string } & ({ class: "input" } | { class: "limit"; kind: LimitError["limit"] } | { class: "move"; kind: IllegalMove["kind"] });

/**
 * Calls the engine, which throws its faults as JSON.
 * @internal
 */
export function native<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const fault = JSON.parse(thrown) as Fault;
    if (fault.class === "limit") throw new LimitError(fault.message, fault.kind);
    throw fault.class === "move" ? new IllegalMove(fault.message, fault.kind) : new InputError(fault.message);
  }
}

/**
 * A value for a message, written so that "5" and 5n differ from 5.
 * @internal
 */
export function quoted(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(quoted).join(", ")}]`;
  if (typeof value === "object" && value !== null) return "an object";
  return typeof value === "string" ? JSON.stringify(value) : `${String(value)}${typeof value === "bigint" ? "n" : ""}`;
}
