// The address holds a view's name and its state, as in #watch?word=jazz&game=3.
import { encoded } from "./server.js";

let onMove;

export function here() {
  const [name, ...query] = location.hash.slice(1).split("?");
  return { name, parameters: new URLSearchParams(query.join("?")) };
}

// The words that were added to the list, and those to be played as unknown to the guesser.
// They go along to every other address, and to the earlier ones that Back leads to.
export const carried = { added: [], unknown: [] };

export function addressOf(name, state = {}) {
  const query = encoded({ ...state, ...carried });
  return `#${name}${query && "?"}${query}`;
}

// A history entry's state holds the reader's `place` in it, and the `link` that it was reached
// from: the last address that was typed or opened. Each link has its own carried words.
let link;

function arrive() {
  if (!history.state?.link) history.replaceState({ link: Math.random() }, "");
  const { name, parameters } = here();
  const differ = Object.keys(carried).filter((kind) => `${carried[kind]}` !== `${parameters.getAll(kind)}`);
  if (history.state.link !== link) for (const kind of differ) carried[kind] = parameters.getAll(kind);
  else if (differ.length) rewrite(addressOf(name, Object.fromEntries(parameters)));
  link = history.state.link;
}

// `show(afresh)` shows the current address, and resolves when that is done.
export function follow(show) {
  onMove = (afresh, place) => returnTo(place, show(afresh));
  addEventListener("popstate", () => {
    arrive();
    onMove(false, history.state.place ?? {});
  });
  addEventListener("click", (event) => {
    const anchor = event.target.closest("a[href^='#']");
    if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(anchor.hash, { afresh: false, from: anchor });
  });
  for (const type of ["scrollend", "focusin"]) addEventListener(type, () => keepPlace(document.activeElement), true);
  arrive();
  if (history.state.place) onMove(false, history.state.place);
  else show(false);
}

// A step that Back undoes. `afresh` shows the view again even if its state is the same.
export function go(address, { afresh = true, from = document.activeElement } = {}) {
  keepPlace(from);
  const place = { focus: nameOf(from) };
  if (address !== location.hash) history.pushState({ link, place }, "", address);
  onMove(afresh, place);
}

// For a change that is on the screen already.
export const rewrite = (address) => history.replaceState(history.state, "", address);

// Views draw their controls anew, so a control is remembered by what it is called.
const nameOf = (control) => `${control.tagName} ${control.name || control.textContent.slice(0, 80)}`;

const longTable = () => [...document.querySelectorAll("section:not([hidden]) .scroll")].at(-1);

// A table arrives too late for the browser to restore its scrolling.
function keepPlace(focused) {
  const scrolled = longTable() && { page: scrollY, table: longTable().scrollTop };
  history.replaceState({ ...history.state, place: { focus: nameOf(focused), scrolled } }, "");
}

async function returnTo({ focus, scrolled }, shown) {
  const find = () =>
    [...document.querySelectorAll("a, button, input, select, textarea")].find(
      (control) => control.offsetParent && nameOf(control) === focus,
    );
  const [address, heading] = [location.hash, document.querySelector("section:not([hidden]) h2")];
  (find() ?? heading).focus();
  await shown;
  if (location.hash !== address) return;
  if (document.activeElement === heading) find()?.focus();
  if (!scrolled || !longTable()) return;
  longTable().scrollTop = scrolled.table;
  scrollTo(0, scrolled.page);
}
