// What the browser keeps. A new format needs a new version, and a migration from this one.
import type { Move } from "./protocol";

export interface Saved {
  version: 3;
  rules: string;
  level: string;
  wins: number;
  /** The daily puzzles that were solved, each as its day in UTC and its rules. */
  dailies: string[];
  /** The latest puzzles that were won, and those whose solutions were shown first. */
  won: string[];
  shown: string[];
  /** The link to the last game that was not won. */
  link: string;
  /** The moves of each game that is under way, by its puzzle. */
  games: Record<string, Move[]>;
  /** The daily puzzles that are under way, by their cards and rules. */
  openDailies: Record<string, { target: string; link: string }>;
  /** For each sheet of digits, the answer to each number. */
  sheets: Record<string, Record<string, string>>;
}

type Stored = Record<string, unknown>;

const KEY = "make24";
const MOST_REMEMBERED = 1000;
const saved: Saved = { version: 3, rules: "classic", level: "easy", wins: 0, dailies: [], won: [], shown: [], link: "", games: {}, openDailies: {}, sheets: {} };

/** Version 1 had one day for both games. It goes to the game that was last chosen. */
function fromVersion1(stored: Stored): Stored {
  const { daily, ...rest } = stored;
  return stored.version === 1 ? { ...rest, version: 2, dailies: daily ? [`${String(daily)} ${String(stored.rules)}`] : [] } : stored;
}

/** Version 2 had the moves of one game. */
function fromVersion2(stored: Stored): Stored {
  const { puzzle, moves, ...rest } = stored;
  return stored.version === 2 ? { ...rest, version: 3, games: puzzle && Array.isArray(moves) ? { [String(puzzle)]: moves } : {} } : stored;
}

/** Reads what is stored, which another tab may have changed. Says whether it may be replaced. */
function refresh(): boolean {
  try {
    const stored = fromVersion2(fromVersion1((JSON.parse(localStorage.getItem(KEY) ?? "{}") ?? {}) as Stored));
    if (stored.version !== saved.version) return typeof stored.version !== "number";
    const kind = (value: unknown): string => Object.prototype.toString.call(value);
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

export function saveMoves(puzzle: string, moves: Move[]): void {
  const others = Object.entries(load().games).filter(([other]) => other !== puzzle);
  save({ games: Object.fromEntries([...others, ...(moves.length > 0 ? [[puzzle, moves]] : [])].slice(-MOST_REMEMBERED)) });
}

export function saveAnswer(sheet: string, target: string, answer: string): void {
  const { sheets } = load();
  save({ sheets: { ...sheets, [sheet]: { ...sheets[sheet], [target]: answer } } });
}
