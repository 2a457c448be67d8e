// What the browser keeps. A new format needs a new version, and a migration from this one.

export interface Saved {
  version: 1;
  rules: string;
  level: string;
  wins: number;
  /** The last day whose puzzle was solved, as YYYY-MM-DD in UTC. */
  daily: string;
}

const KEY = "make24";
const saved: Saved = { version: 1, rules: "classic", level: "easy", wins: 0, daily: "" };

/** Reads what is stored, which another tab may have changed. Says whether it may be replaced. */
function refresh(): boolean {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "null") as Record<string, unknown> | null;
    if (stored?.version !== saved.version) return typeof stored?.version !== "number";
    const fits = ([name, value]: [string, unknown]): boolean => typeof value === typeof saved[name as keyof Saved];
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
