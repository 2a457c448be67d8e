// The address holds the view and its puzzle: #solve?cards=3+3+8+8&target=24&rules=classic
import type { Puzzle } from "./protocol";

export type Parameters = Partial<Record<string, string>>;

export function current(): { view: string; parameters: Parameters } {
  const [view = "", ...query] = location.hash.slice(1).split("?");
  return { view, parameters: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

export function link(view: string, parameters: object): string {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value !== ""));
  return `#${view}?${query}`;
}

/** Shows another puzzle, or the same one afresh. */
export function go(view: string, parameters: object): void {
  history[location.hash === link(view, parameters) ? "replaceState" : "pushState"](null, "", link(view, parameters));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Notes what is already on the screen. */
export function record(view: string, parameters: object): void {
  history.replaceState(null, "", link(view, parameters));
}

export function puzzleOf({ cards = "3 3 8 8", target = "24", rules = "classic", use = "", steps = "" }: Parameters): Puzzle {
  return { cards, target, rules, use, steps };
}
