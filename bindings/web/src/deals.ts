// Deals for Play, and what a sheet starts from.
import { ask } from "./engine";
import type { Game, Puzzle } from "./protocol";
import { parseRules } from "./rules";

export const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };

/** The cuts part a game's solvable puzzles into thirds by difficulty. Links to daily puzzles and to sheets depend on these figures. */
const USUAL_DEALS = {
  classic: { deck: "1..13", size: 4, lowest: 24, highest: 24, cuts: [8, 11] },
  countdown: { deck: "countdown", size: 6, lowest: 100, highest: 999, cuts: [36, 130] },
};

/** The game for some rules, perhaps with other cards or targets. A largest step lowers the targets.
 * Only the two usual ones have cuts. */
export function gameFor(rules: string, changes: Partial<Game> = {}): Game {
  const name = rules.startsWith("countdown") ? "countdown" : "classic";
  const { cuts, ...usual } = { ...USUAL_DEALS[name], rules: name };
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

export function dailyDeal(rules: string, day: string): Promise<Puzzle> {
  return deal(gameFor(rules), "medium", Number(day.replaceAll("-", "")));
}
