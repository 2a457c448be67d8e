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
