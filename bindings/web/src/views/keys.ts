// Playing with the keys for digits and operators.

export interface Keyed {
  /** The digits of each card that may be picked, or "" in its place. */
  digits(): string[];
  pickCard(place: number): Promise<void>;
  pickOperator(symbol: string): Promise<void>;
  undo(): void;
  clear(): void;
  /** Runs an action when those before it are done. */
  queue(action: () => void | Promise<void>): void;
}

const OPERATORS = new Map([...[..."+-*/^"].map((key): [string, string] => [key, key]), ["x", "*"], [":", "/"], ["j", "join"]]);

/** How long 1 waits to see whether it becomes 12. */
const PAUSE_MILLIS = 700;

/** Listens for as long as the element is on the page. */
export function listenToKeys(element: HTMLElement, game: Keyed): void {
  let [typed, timer] = ["", 0];
  const finish = async (): Promise<void> => {
    const place = typed ? game.digits().indexOf(typed) : -1;
    typed = "";
    if (place >= 0) await game.pickCard(place);
  };
  const type = async (digit: string): Promise<void> => {
    typed += digit;
    if (!game.digits().some((own) => own.startsWith(typed) && own !== typed)) await finish();
  };
  const listener = (event: KeyboardEvent): void => {
    if (!element.isConnected) return removeEventListener("keydown", listener);
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || (target instanceof Element && target.matches("input, select"))) return;
    const operator = OPERATORS.get(key);
    if (/^\d$/.test(key)) game.queue(() => type(key));
    else if (operator) [finish, (): Promise<void> => game.pickOperator(operator)].forEach((action) => game.queue(action));
    else if (key === "=") game.queue(finish);
    else if (key === "Backspace") game.queue(() => game.undo());
    else if (key === "Escape") game.queue(() => game.clear());
    else return;
    event.preventDefault();
    clearTimeout(timer);
    timer = setTimeout(() => game.queue(finish), PAUSE_MILLIS);
  };
  addEventListener("keydown", listener);
}
