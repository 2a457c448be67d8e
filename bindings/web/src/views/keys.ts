// Playing with the keys for digits and operators.

export interface Keyed {
  /** The digits of each card that may be picked, or "" in its place. */
  digits(): string[];
  /** The cards of the last hint, which come first among equal ones. */
  hinted: number[];
  pickCard(place: number): Promise<void>;
  pickOperator(symbol: string): Promise<void>;
  startTyping(): void;
  carryIntoTyping(): void;
  undo(): void;
  drop(): void;
  /** Runs an action when those before it are done. */
  queue(action: () => void | Promise<void>): void;
}

const OPERATORS = new Map([...[..."+-*/^"].map((key): [string, string] => [key, key]), ["x", "*"], [":", "/"], ["j", "join"]]);

/** How long 1 waits to see whether it becomes 12. */
const PAUSE_MILLIS = 700;

export function keysInWords(operators: string[]): string {
  const keys = operators.map((operator) => (operator === "join" ? "j (join)" : operator.replace("-", "−"))).join(" ");
  return `Keys: digits pick a card (83 for 8/3), and ${keys} an operation. A bracket starts an expression. Backspace undoes a step, and Escape drops what is picked.`;
}

/** Gives the keys to whichever game is on the page. */
export function listenToKeys(shown: () => Keyed | undefined): void {
  let [typed, timer] = ["", 0];
  const finish = async (game: Keyed): Promise<void> => {
    const digits = game.digits();
    const place = [...game.hinted, ...digits.keys()].find((index) => typed && digits[index] === typed);
    typed = "";
    if (place !== undefined) await game.pickCard(place);
  };
  const endNumber = (game: Keyed | undefined): void => game?.queue(() => finish(game));
  const type = async (game: Keyed, digit: string): Promise<void> => {
    typed += digit;
    if (!game.digits().some((digits) => digits.startsWith(typed) && digits !== typed)) await finish(game);
  };
  // A number that is still waiting for its pause must not undo what a button does.
  addEventListener("click", () => endNumber(shown()), true);
  addEventListener("keydown", (event) => {
    const [{ key, target }, game] = [event, shown()];
    if (!game || event.ctrlKey || event.metaKey || event.altKey || (target instanceof Element && target.matches("input, select"))) return;
    const operator = OPERATORS.get(key);
    if (key === "(") {
      // The bracket itself lands in the field.
      game.startTyping();
      return game.queue(() => finish(game).then(() => game.carryIntoTyping()));
    }
    if (/^\d$/.test(key)) game.queue(() => type(game, key));
    else if (operator) game.queue(() => finish(game).then(() => game.pickOperator(operator)));
    else if (key === "=" || (key === "Enter" && typed)) endNumber(game);
    else if (key === "Backspace") game.queue(() => game.undo());
    else if (key === "Escape") game.queue(() => game.drop());
    else return;
    event.preventDefault();
    clearTimeout(timer);
    timer = setTimeout(() => endNumber(game), PAUSE_MILLIS);
  });
}
