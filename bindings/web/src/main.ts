// Shows the view that the address names.
import { current, link, type Parameters, puzzleOf } from "./address";
import { fill } from "./dom";
import { engine, loaded, sideEngine } from "./engine";
import { keepOffline } from "./offline";
import { explore } from "./views/explore";
import { play } from "./views/play";
import { solve } from "./views/solve";
import { worksheet } from "./views/worksheet";

const VIEWS = new Map<string, (parameters: Parameters) => HTMLElement[]>([
  ["play", play],
  ["solve", solve],
  ["explore", explore],
  ["worksheet", worksheet],
]);

function show(): void {
  const { view, parameters } = current();
  const name = VIEWS.has(view) ? view : "play";
  const main = document.querySelector("main");
  if (!main) return;
  const focused = main.contains(document.activeElement) ? document.activeElement?.id : undefined;
  for (const own of [engine, sideEngine]) own.stop();
  fill(main, ...(VIEWS.get(name) ?? play)(parameters));
  document.title = `${name.charAt(0).toUpperCase()}${name.slice(1)} · make24`;
  for (const tab of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    tab.setAttribute("aria-current", tab.hash.startsWith(`#${name}`) ? "page" : "false");
  }
  // The view was rebuilt, and a keyboard user must not lose their place.
  if (focused !== undefined) (document.getElementById(focused) ?? main.querySelector("h1"))?.focus();
}

// Solve and Explore take over the puzzle that is on the screen.
for (const view of ["solve", "explore"]) {
  document.querySelector(`nav a[href="#${view}"]`)?.addEventListener("click", ({ currentTarget }) => {
    const { parameters } = current();
    (currentTarget as HTMLAnchorElement).href = parameters.cards ? link(view, puzzleOf(parameters)) : `#${view}`;
  });
}
addEventListener("hashchange", show);
show();
void loaded.then(() => document.getElementById("loading")?.remove()).then(keepOffline);
