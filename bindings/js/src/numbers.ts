// Exact numbers, on their way in and out.
import { InputError, quoted } from "./errors.js";

/** An exact rational number, in lowest terms and with a positive denominator. */
export class Fraction {
  declare readonly numerator: bigint;
  declare readonly denominator: bigint;

  /** To make one, call `parseNumber`. */
  private constructor(numerator: bigint, denominator: bigint) {
    this.numerator = numerator;
    this.denominator = denominator;
  }

  /** @internal */
  static inLowestTerms(numerator: bigint, denominator: bigint): Fraction {
    return new Fraction(numerator, denominator);
  }

  /** As `24` or `-8/3`. */
  toString(): string {
    return this.denominator === 1n ? `${this.numerator}` : `${this.numerator}/${this.denominator}`;
  }

  toJSON(): string {
    return this.toString();
  }

  /** `"x = " + fraction` stays exact. */
  [Symbol.toPrimitive](hint: string): string | number {
    return hint === "number" ? this.valueOf() : this.toString();
  }

  /** A float that is close to it, for `Number(fraction)`. */
  valueOf(): number {
    const [above, below] = [Number(this.numerator), Number(this.denominator)];
    if (Number.isFinite(above) && Number.isFinite(below)) return above / below;
    // A part is beyond all floats, so only their leading digits are divided.
    const digits = 20 + `${this.denominator}`.length;
    return Number(`${(this.numerator * 10n ** BigInt(digits)) / this.denominator}e-${digits}`);
  }
}

/** What a step makes: a `Fraction`, or the text of a root that does not come out, such as `sqrt(2)`. */
export type Exact = Fraction | string;

/** A float is read as it prints, so 0.1 is one tenth. A string may be `3/4`, `0.25` or `K`. A `Fraction` may be a worker's copy. */
export type Numeric = number | bigint | string | Pick<Fraction, "numerator" | "denominator">;

/** A list, or a string such as `3 3 8 8`. */
export type Cards = Iterable<Numeric> | string;

/** @internal */
export function fractionOf(text: string): Fraction {
  const line = text.indexOf("/");
  if (line < 0) return Fraction.inLowestTerms(BigInt(text), 1n);
  return Fraction.inLowestTerms(BigInt(text.slice(0, line)), BigInt(text.slice(line + 1)));
}

/** @internal */
export function exactOf(text: string): Exact {
  return text.includes("sqrt") ? text : fractionOf(text);
}

/** @internal */
export function numberText(number: Numeric): string {
  if (typeof number === "number" && Number.isInteger(number) && !Number.isSafeInteger(number)) {
    throw new InputError(`${number} may have been rounded; give it as a bigint or a string`);
  }
  if (typeof number === "number" || typeof number === "bigint" || typeof number === "string") return `${number}`;
  if (typeof number?.numerator === "bigint" && typeof number.denominator === "bigint") return Fraction.prototype.toString.call(number);
  throw new TypeError(`expected a number, a bigint, a string or a Fraction, not ${quoted(number)}`);
}

/** @internal */
export function cardsText(cards: Cards): string {
  if (typeof cards === "string") return cards;
  if (typeof cards?.[Symbol.iterator] !== "function") throw new TypeError(`expected a list of cards or a string, not ${quoted(cards)}`);
  const texts = Array.from(cards, (card) => numberText(card).trim());
  const broken = texts.find((text) => !/^[^\s,;]+$/.test(text));
  if (broken !== undefined) throw new InputError(`'${broken}' is not one card`);
  return texts.join(" ");
}
