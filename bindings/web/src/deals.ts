// The games that the page deals. Links to daily puzzles and worksheets depend on these figures.
import { ask } from "./engine";
import type { Game, Puzzle } from "./protocol";
import { parseRules } from "./rules";

export const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };

// The cuts part each game's solvable puzzles into thirds by difficulty.
const CLASSIC = { deck: "1..13", size: 4, lowest: 24, highest: 24, rules: "classic", cuts: [8, 11] };
const COUNTDOWN = { deck: "countdown", size: 6, lowest: 100, highest: 999, rules: "countdown", cuts: [36, 130] };

/** The game for some rules, perhaps with other cards or targets. A largest step lowers the targets.
 * Only the two usual ones have cuts. */
export function gameFor(rules: string, changes: Partial<Game> = {}): Game {
  const { cuts, ...usual } = rules.startsWith("countdown") ? COUNTDOWN : CLASSIC;
  const highest = Math.min(usual.highest, Math.floor(Number(parseRules(rules).maxStep)) || Infinity);
  const lowest = highest > usual.lowest || highest === usual.highest ? usual.lowest : Math.ceil(highest / 2);
  const game = { ...usual, lowest, highest, rules, ...changes };
  return JSON.stringify(game) === JSON.stringify(usual) ? { ...game, cuts } : game;
}

export async function deal(rules: string, level: string, seed: number): Promise<Puzzle> {
  const [dealt] = (await ask("deal", { ...gameFor(rules), level, seed, count: 1 })).puzzles;
  return { cards: dealt?.cards.join(" ") ?? "", target: dealt?.target ?? "", rules };
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 1e9);
}

/** The date in UTC, so that everyone has the same puzzle at the same moment. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

export function dailyDeal(rules: string, day: string): Promise<Puzzle> {
  return deal(rules, "medium", Number(day.replaceAll("-", "")));
}
