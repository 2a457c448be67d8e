// Playing with the keys for digits and operators.

export interface Keyed {
  /** Each card that may be picked, or "" in its place. */
  values(): string[];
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

const OPERATORS = new Map([...[..."+-*/^"].map((key): [string, string] => [key, key]), ["x", "*"], ["X", "*"], [":", "/"], ["j", "join"]]);

const digitsOf = (value: string): string => value.replace(/\D/g, "");

/** How long 1 waits to see whether it becomes 12. */
const PAUSE_MILLIS = 700;

export function keysInWords(operators: string[]): string {
  const keys = operators.map((operator) => (operator === "join" ? "j (join)" : operator.replace("-", "−"))).join(" ");
  return `Keys: digits pick a card (83 for 8/3), and ${keys} an operation. A bracket starts an expression. Backspace undoes a step, and Escape drops what is picked.`;
}

/** Gives the keys to whichever game is on the page. */
export function listenToKeys(shown: () => Keyed | undefined): void {
  let [typed, timer] = ["", 0];
  /** In the middle of a step that is typed, Space and Enter belong to the step, and not to the button that has the focus. */
  let isTyping = false;
  const finish = async (game: Keyed): Promise<void> => {
    const values = game.values();
    const matching = [...game.hinted, ...values.keys()].filter((place) => typed && digitsOf(values[place] ?? "") === typed);
    // 13 is the card 13 before it is 1/3.
    const place = matching.find((place) => values[place] === typed) ?? matching[0];
    typed = "";
    if (place !== undefined) await game.pickCard(place);
  };
  const endNumber = (game: Keyed | undefined): void => game?.queue(() => finish(game));
  const type = async (game: Keyed, digit: string): Promise<void> => {
    typed += digit;
    if (!game.values().map(digitsOf).some((digits) => digits.startsWith(typed) && digits !== typed)) await finish(game);
  };
  // A number that is still waiting for its pause must not undo what a button does.
  addEventListener("click", () => endNumber(shown()), true);
  addEventListener("pointerdown", () => (isTyping = false), true);
  addEventListener("keydown", (event) => {
    const [{ key, target }, game] = [event, shown()];
    if (!game || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof HTMLInputElement && target.type === "text") return key === "Escape" ? target.blur() : undefined;
    const operator = OPERATORS.get(key);
    if (key === "Tab" || key === "Escape") isTyping = false;
    else if (operator || /^\d$/.test(key)) isTyping = true;
    if (key === "(") {
      // The bracket itself lands in the field.
      game.startTyping();
      return game.queue(() => finish(game).then(() => game.carryIntoTyping()));
    }
    if (/^\d$/.test(key)) game.queue(() => type(game, key));
    else if (operator) game.queue(() => finish(game).then(() => game.pickOperator(operator)));
    else if (key === "=" || (isTyping && (key === "Enter" || key === " "))) endNumber(game);
    else if (key === "Backspace") game.queue(() => game.undo());
    else if (key === "Escape") game.queue(() => game.drop());
    else return;
    event.preventDefault();
    clearTimeout(timer);
    timer = setTimeout(() => endNumber(game), PAUSE_MILLIS);
  });
}
