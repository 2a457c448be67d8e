// What the browser keeps. A new format needs a new version, and a migration from this one.
import type { Move } from "./protocol";

export interface Saved {
  version: 2;
  rules: string;
  level: string;
  wins: number;
  /** The daily puzzles that were solved, each as its day in UTC and its rules. */
  dailies: string[];
  /** The latest puzzles that were won, and those whose solutions were shown first. */
  won: string[];
  shown: string[];
  /** The link to the game that is under way, its puzzle and its moves. */
  link: string;
  puzzle: string;
  moves: Move[];
}

type Stored = Record<string, unknown>;

const KEY = "make24";
const MOST_REMEMBERED = 1000;
const saved: Saved = { version: 2, rules: "classic", level: "easy", wins: 0, dailies: [], won: [], shown: [], link: "", puzzle: "", moves: [] };

/** Version 1 had one day for both games. It goes to the game that was last chosen. */
function migrated(stored: Stored): Stored {
  const { daily, ...rest } = stored;
  return stored.version === 1 ? { ...rest, version: 2, dailies: daily ? [`${String(daily)} ${String(stored.rules)}`] : [] } : stored;
}

/** Reads what is stored, which another tab may have changed. Says whether it may be replaced. */
function refresh(): boolean {
  try {
    const stored = migrated((JSON.parse(localStorage.getItem(KEY) ?? "{}") ?? {}) as Stored);
    if (stored.version !== saved.version) return typeof stored.version !== "number";
    const kind = (value: unknown): string => (Array.isArray(value) ? "list" : typeof value);
    const fits = ([name, value]: [string, unknown]): boolean => kind(value) === kind(saved[name as keyof Saved]);
    Object.assign(saved, Object.fromEntries(Object.entries(stored).filter(fits)));
  } catch {
    // Storage is blocked, or holds no JSON.
  }
  return true;
}

export function load(): Readonly<Saved> {
  refresh();
  return saved;
}

export function save(changes: Partial<Saved>): void {
  const mayReplace = refresh();
  Object.assign(saved, changes);
  try {
    if (mayReplace) localStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    // Without storage, all this lasts until the page closes.
  }
}

export function remember(list: "dailies" | "won" | "shown", entry: string): void {
  save({ [list]: [...load()[list].filter((stored) => stored !== entry), entry].slice(-MOST_REMEMBERED) });
}
