// Builds elements. Text only ever becomes a text node, so it can never become markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | boolean | undefined>;

export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(label: Child, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

export function form(attributes: Attributes, onSubmit: () => void, ...children: Child[]): HTMLFormElement {
  const element = el("form", attributes, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return element;
}

export function select(id: string, options: Record<string, string>, chosen: string): HTMLSelectElement {
  const choices = Object.entries(options).map(([value, text]) => el("option", { value, selected: value === chosen }, text));
  return el("select", { id }, ...choices);
}

export function textInput(id: string, value: string, placeholder?: string): HTMLInputElement {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return el("input", { id, type: "text", value, placeholder, ...plain });
}

export function checkbox(id: string, checked = false): HTMLInputElement {
  return el("input", { id, type: "checkbox", checked });
}

export function labelled(box: HTMLInputElement, text: string, spoken?: string): HTMLElement {
  if (spoken) box.setAttribute("aria-label", spoken);
  return el("label", { class: "check" }, box, text);
}

/** A labelled control, with a place beside it for what is wrong with it. */
export function field(label: string, control: HTMLElement): HTMLElement {
  control.setAttribute("aria-describedby", `${control.id}-fault`);
  const fault = el("p", { id: `${control.id}-fault`, class: "fault", role: "alert" });
  return el("div", { class: `field field-${control.id}` }, el("label", { for: control.id }, label), control, fault);
}

/** Shows a message beside a field, or clears it. Returns its place, if that field is in sight. */
export function setFault(id: string | null, message: string): HTMLElement | null {
  const place = document.getElementById(`${id}-fault`);
  if (!place || !id || (message && place.closest("[hidden]"))) return null;
  place.textContent = message;
  document.getElementById(id)?.setAttribute("aria-invalid", String(message !== ""));
  if (message) place.closest("details")?.setAttribute("open", "");
  return place;
}

export function clearFaults(within: Element): void {
  for (const control of within.querySelectorAll("[aria-invalid]")) setFault(control.id, "");
}

/** Sets a field's text. Setting the same text again would move the caret. */
export function setValue(control: HTMLInputElement | HTMLSelectElement, value: string): void {
  if (control.value.trim() !== value.trim()) control.value = value.trim();
}

let isPressed = false;
const waiting = new Map<() => void, Element>();
// After a tap, the mouse's events follow the pointer's, and only they move the focus.
for (const name of ["pointerdown", "mousedown"]) addEventListener(name, () => (isPressed = true), true);
for (const name of ["pointerup", "pointercancel", "mouseup"]) {
  const release = (): void => {
    isPressed = false;
    setTimeout(runWaiting, 30);
  };
  addEventListener(name, release, true);
}

/** Runs an action at once or, in the middle of a click, when that has landed. If the click takes a part of the page away, it waits for that. */
export function afterAnyClick(part: Element, action: () => void): void {
  waiting.set(action, part);
  runWaiting();
}

export function runWaiting(): void {
  for (const [action, part] of waiting) if (!isPressed && part.isConnected && waiting.delete(action)) action();
}

/** Drops the second half of a double tap, which would land on whatever takes a button's place. */
export function ignoreSecondTap(first: MouseEvent): void {
  const [MILLIS, PIXELS] = [500, 40];
  const drop = (second: MouseEvent): void => {
    const isNear = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < PIXELS;
    if (!isNear || second.timeStamp - first.timeStamp > MILLIS) return;
    second.preventDefault();
    second.stopPropagation();
  };
  addEventListener("click", drop, { capture: true, once: true });
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return el("section", { class: "panel" }, el("h2", {}, title), ...children);
}

/** Scrolls no further than it takes to show the result of a click. */
export function bringIntoView(element: Element): void {
  element.scrollIntoView({ block: "nearest" });
}
