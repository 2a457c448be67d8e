// The address holds the view and its puzzle: #solve?cards=3+3+8+8&target=24&rules=classic
import type { Puzzle } from "./protocol";

export type Parameters = Partial<Record<string, string>>;

export function parametersOf(hash: string): Parameters {
  return Object.fromEntries(new URLSearchParams(hash.split("?").slice(1).join("?")));
}

export function current(): { view: string; parameters: Parameters } {
  return { view: location.hash.slice(1).split("?")[0] ?? "", parameters: parametersOf(location.hash) };
}

export function link(view: string, parameters: object): string {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value !== ""));
  return `#${view}?${query}`;
}

/** Why a view opens: by a link or the browser's history, by one of its main buttons, or as one setting changes. */
export type Cause = "link" | "button" | "setting";

const listeners: { onOpen?: (cause: Cause) => void; onRecord?: () => void } = {};
/** The address of what is on the screen. After a click on a link, the browser's is another for a moment. */
let shownAddress = location.hash;

function open(cause: Cause): void {
  shownAddress = location.hash;
  listeners.onOpen?.(cause);
}

export function listenToAddress(onOpen: (cause: Cause) => void, onRecord: () => void): void {
  Object.assign(listeners, { onOpen, onRecord });
  addEventListener("hashchange", () => open("link"));
}

/** Shows another puzzle, or the same one afresh. Another view takes it as it would a link. */
export function go(view: string, parameters: object, cause: Cause = "button"): void {
  const isOwn = [view, ""].includes(current().view);
  history[location.hash === link(view, parameters) ? "replaceState" : "pushState"](null, "", link(view, parameters));
  open(isOwn ? cause : "link");
}

/** Notes what is already on the screen, unless the user is on the way to another address. */
export function record(view: string, parameters: object): void {
  if (location.hash !== shownAddress) return;
  history.replaceState(null, "", link(view, parameters));
  shownAddress = location.hash;
  listeners.onRecord?.();
}

/** A link may also give `use` and `steps` beside its rules. */
export function rulesOf({ rules = "classic", use, steps }: Parameters): string {
  return [rules, use && `use=${use}`, steps && `steps=${steps}`].filter(Boolean).join(" ");
}

export function puzzleOf(parameters: Parameters): Puzzle {
  const { cards = "3 3 8 8", target = "24" } = parameters;
  return { cards, target, rules: rulesOf(parameters) };
}
