// Deals for Play, and what a sheet starts from.
import deals from "../generated/deals.json";
import { ask } from "./engine";
import type { Game, Puzzle } from "./protocol";
import { parseRules } from "./rules";

export const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };

/** The game for some rules, perhaps with other cards or targets. A largest step lowers the targets.
 * Only the two usual ones have cuts. */
export function gameFor(rules: string, changes: Partial<Game> = {}): Game {
  const name = rules.startsWith("countdown") ? "countdown" : "classic";
  const { cuts, ...usual } = { ...deals[name], rules: name };
  const highest = Math.min(usual.highest, Math.floor(Number(parseRules(rules).maxStep)) || Infinity);
  const lowest = highest > usual.lowest || highest === usual.highest ? usual.lowest : Math.ceil(highest / 2);
  const game = { ...usual, lowest, highest, rules, ...changes };
  return JSON.stringify(game) === JSON.stringify(usual) ? { ...game, cuts } : game;
}

export async function deal(game: Game, level: string, seed: number): Promise<Puzzle> {
  const [dealt] = (await ask("deal", { ...game, level, seed, count: 1 })).puzzles;
  return { cards: dealt?.cards.join(" ") ?? "", target: dealt?.target ?? "", rules: game.rules };
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 1e9);
}

/** The date in UTC, so that everyone has the same puzzle at the same moment. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

export function dailyDeal(rules: string, day: string): Promise<Puzzle> {
  return deal(gameFor(rules), "medium", Number(day.replaceAll("-", "")));
}
