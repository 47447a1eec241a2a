// The address holds a view's name and its state, as in #watch?word=jazz&game=3.
import { encoded } from "./server.js";

let onMove;

export function here() {
  const [name, ...query] = location.hash.slice(1).split("?");
  return { name, parameters: new URLSearchParams(query.join("?")) };
}

// The words that were added to the list, and those to be played as words that she does not know.
// They go along to every other address, and to the earlier ones that Back leads to.
export const carried = { added: [], unknown: [] };

export function addressOf(name, state = {}) {
  const query = encoded({ ...state, ...carried });
  return `#${name}${query && "?"}${query}`;
}

// An address that is new to this tab is a link, which brings its own words.
function arrive(isNew) {
  const { name, parameters } = here();
  const differ = Object.keys(carried).filter((kind) => `${carried[kind]}` !== `${parameters.getAll(kind)}`);
  if (isNew) for (const kind of differ) carried[kind] = parameters.getAll(kind);
  else if (differ.length) rewrite(addressOf(name, Object.fromEntries(parameters)));
  if (!history.state) history.replaceState({}, "");
}

// `show(afresh)` shows the current address, and resolves when that is done.
export function follow(show) {
  onMove = (afresh, focus) => keepFocus(focus, show(afresh));
  addEventListener("popstate", () => {
    arrive(!history.state);
    onMove(false, history.state.focus);
  });
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(link.hash, { afresh: false, from: link });
  });
  arrive(true);
  show(false);
}

// A step that Back undoes. `afresh` shows the view again even if its state is the same.
export function go(address, { afresh = true, from = document.activeElement } = {}) {
  const focus = nameOf(from);
  history.replaceState({ focus }, "");
  if (address !== location.hash) history.pushState({ focus }, "", address);
  onMove(afresh, focus);
}

// For a change that is on the screen already.
export const rewrite = (address) => history.replaceState(history.state, "", address);

// Views draw their controls anew, so a control is remembered by what it is called.
const nameOf = (control) => `${control.tagName} ${control.name || control.textContent.slice(0, 80)}`;

async function keepFocus(name, shown) {
  const find = () =>
    [...document.querySelectorAll("a, button, input, select, textarea")].find(
      (control) => control.offsetParent && nameOf(control) === name,
    );
  const heading = document.querySelector("section:not([hidden]) h2");
  (find() ?? heading).focus();
  await shown;
  if (document.activeElement === heading) find()?.focus();
}
