// Shows the view that the address names. Each view is built once, so its form is never rebuilt under
// the user's hand, and is as it was left when they come back.
import { type Cause, current, link, listenToAddress, puzzleOf } from "./address";
import { randomSeed } from "./deals";
import { clearFaults, fill, runWaiting } from "./dom";
import { countingEngine, engine, loaded, sideEngine } from "./engine";
import { keepOffline } from "./offline";
import type { View } from "./parts";
import { explore } from "./views/explore";
import { play } from "./views/play";
import { solve } from "./views/solve";
import { worksheet } from "./views/worksheet";

interface Kept {
  view: View;
  /** The address that it shows, and whether its work on that was cut short. */
  address: string;
  isUnfinished: boolean;
}

const BUILDERS = new Map<string, () => View>(Object.entries({ play, solve, explore, worksheet }));
const [kept, scrolls] = [new Map<string, Kept>(), new Map<string, number>()];
/** The puzzle that each view last took over from Play. */
const takenOver = new Map<string, string>();
let shown: Kept | undefined;

function show(cause: Cause): void {
  const name = BUILDERS.has(current().view) ? current().view : "play";
  const main = document.querySelector("main");
  if (!main) return;
  const before = shown;
  // While a setting's results are made afresh, the page keeps its height, and so does not scroll.
  main.style.minHeight = cause === "setting" ? `${main.offsetHeight}px` : "";
  if (before) {
    scrolls.set(before.address, scrollY);
    before.isUnfinished = [engine, sideEngine, countingEngine].map((running) => running.stop()).includes(true);
  }
  const opened = kept.get(name) ?? { view: (BUILDERS.get(name) ?? play)(), address: "", isUnfinished: true };
  kept.set(name, (shown = opened));
  if (opened !== before) fill(main, ...opened.view.elements);
  document.title = `${name.charAt(0).toUpperCase()}${name.slice(1)} · make24`;
  for (const tab of document.querySelectorAll<HTMLAnchorElement>("nav a")) tab.setAttribute("aria-current", tab.dataset.view === name ? "page" : "false");

  const [address, isAsLeft] = [location.hash, cause === "link" && opened.address === location.hash && !opened.isUnfinished];
  const scroll = cause === "link" ? scrolls.get(address) : undefined;
  opened.address = address;
  if (!isAsLeft) clearFaults(main);
  void (isAsLeft ? Promise.resolve() : opened.view.open(current().parameters, cause)).then(() => {
    if (scroll !== undefined && shown === opened && opened.address === address) scrollTo({ top: scroll });
  });
  if (opened !== before) setTimeout(runWaiting);
}

/** Solve and Explore take over the puzzle on the screen, but a deal only once. Otherwise a tab leads back to where its view was left. */
function addressOfTab(name: string): string {
  const [{ view, parameters }, left] = [current(), kept.get(name)?.address];
  if (parameters.cards && ["solve", "explore"].includes(name) && view !== name) {
    const puzzle = link(name, puzzleOf(parameters));
    const isKnown = view === "play" && takenOver.get(name) === puzzle;
    if (view === "play") takenOver.set(name, puzzle);
    return left && (isKnown || left.startsWith(`${puzzle}&`)) ? left : puzzle;
  }
  // A sheet of its own, so that no tab leads a pupil to the key of theirs.
  return left || (name === "worksheet" ? link(name, { count: 12, seed: randomSeed() }) : `#${name}`);
}

for (const tab of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
  tab.addEventListener("click", () => (tab.href = addressOfTab(tab.dataset.view ?? "")));
}
history.scrollRestoration = "manual";
listenToAddress(show, () => shown && (shown.address = location.hash));
show("link");
void loaded.then(() => document.getElementById("loading")?.remove()).then(keepOffline);
