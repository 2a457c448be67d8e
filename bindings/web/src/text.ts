// The engine's text, as people like to read it.

/** With schoolbook operators; a date keeps its hyphens. The engine reads these back. */
export function pretty(text: string): string {
  return text.replaceAll("sqrt", "√").replaceAll(" * ", " × ").replaceAll(" / ", " ÷ ").replace(/\d{4}-\d+-\d+|-(?![a-z])/g, (found) => (found === "-" ? "−" : found));
}

export function sentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  const [scale, unit] = seconds >= 1 ? [1, "s"] : seconds >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];
  return `${Number((seconds * scale).toPrecision(2))} ${unit}`;
}
