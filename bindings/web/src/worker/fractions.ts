// The little arithmetic that the page needs for itself.
import type { Fraction } from "make24/manual";

const magnitude = (number: bigint): bigint => (number < 0n ? -number : number);

/** The numerator of `a - b`, over the product of their denominators. */
const crossDifference = (a: Fraction, b: Fraction): bigint => a.numerator * b.denominator - b.numerator * a.denominator;

export function ascending(a: Fraction, b: Fraction): number {
  return Math.sign(Number(crossDifference(a, b)));
}

export function isSumOf(cards: Fraction[], sum: Fraction): boolean {
  const common = cards.reduce((product, { denominator }) => product * denominator, sum.denominator);
  const scaled = ({ numerator, denominator }: Fraction): bigint => numerator * (common / denominator);
  return cards.reduce((total, card) => total + scaled(card), 0n) === scaled(sum);
}

export function distanceText(a: Fraction, b: Fraction): string {
  const [above, below] = [magnitude(crossDifference(a, b)), a.denominator * b.denominator];
  let [divisor, rest] = [below, above];
  while (rest !== 0n) [divisor, rest] = [rest, divisor % rest];
  return below === divisor ? `${above / divisor}` : `${above / divisor}/${below / divisor}`;
}

/** A value as a rounded decimal, with enough places to tell it from a target that it is not. */
export function decimalText(value: Fraction, target: Fraction): string {
  const timesTheDistanceInOne = (value.denominator * target.denominator) / magnitude(crossDifference(value, target));
  const places = `${timesTheDistanceInOne}`.length + 1;
  const rounded = (2n * magnitude(value.numerator) * 10n ** BigInt(places) + value.denominator) / (2n * value.denominator);
  const digits = `${rounded}`.padStart(places + 1, "0");
  return `${value.numerator < 0n ? "-" : ""}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}
