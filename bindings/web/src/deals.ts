// The games that the page deals. Links to daily puzzles and worksheets depend on these figures.
import { ask } from "./engine";
import type { Questions } from "./protocol";

export const RULES = { classic: "Classic", countdown: "Countdown" };
export const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };

// The cuts part each game's solvable puzzles into thirds by difficulty.
const CLASSIC = { deck: "1..13", size: 4, lowest: 24, highest: 24, rules: "classic", cuts: [0, 8, 11, 1e9] };
const COUNTDOWN = { deck: "countdown", size: 6, lowest: 100, highest: 999, rules: "countdown", cuts: [0, 36, 130, 1e9] };

export function deal(rules: string, level: string, seed: number, count: number): Promise<Questions["deal"][1]> {
  const { cuts, ...game } = rules === "countdown" ? COUNTDOWN : CLASSIC;
  const [easiest = 0, hardest = 0] = cuts.slice(Math.max(0, Object.keys(LEVELS).indexOf(level)));
  return ask("deal", { ...game, easiest, hardest, seed, count });
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 1e9);
}

/** The date in UTC, so that everyone has the same puzzle at the same moment. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

export function dailyDeal(rules: string): ReturnType<typeof deal> {
  return deal(rules, "medium", Number(today().replaceAll("-", "")), 1);
}
