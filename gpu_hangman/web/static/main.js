// Fills in what the views share, and shows the one that the address names.
import { follow, here } from "./address.js";
import { view as cheat } from "./cheat.js";
import { view as compare } from "./compare.js";
import { html, put } from "./dom.js";
import { view as grade } from "./grade.js";
import { view as hardest } from "./hardest.js";
import { view as hint } from "./hint.js";
import { view as review } from "./review.js";
import { list } from "./server.js";
import { counted, spelled } from "./text.js";
import { view as watch } from "./watch.js";
import { view as worst } from "./worst.js";

const views = [watch, compare, hardest, grade, worst, cheat, hint, review];
const links = new Map(views.map((view) => [view, document.querySelector(`nav [href="#${view.name}"]`)]));
const title = document.title;

for (const [name, values] of [["strategy", list.strategies], ["size", list.lengths]]) {
  for (const select of document.getElementsByName(name)) {
    select.append(...values.map((value) => html("option", {}, `${value}`)));
  }
}
const unfiltered = list.unfiltered ? html("div", {}, list.unfiltered) : [];
put(document.querySelector("footer"), "gpu-hangman · ", spelled(list.name), `, ${counted(list.words, "word")}`, unfiltered);

function explainStrategy({ section, fields }) {
  const summary = list.summaries[fields?.strategy?.value];
  section.querySelector(".strategy")?.replaceChildren(summary ? `With ${fields.strategy.value}, she guesses ${summary}.` : "");
}
for (const view of views) view.form?.addEventListener("change", () => explainStrategy(view));

// Each tab leads back to its view as it was left, with the words that have been added since.
function updateLinks() {
  for (const [view, link] of links) link.href = view.address(view.state);
}
for (const type of ["pointerdown", "focusin", "click"]) document.querySelector("nav").addEventListener(type, updateLinks);

follow((afresh) => {
  const { name, parameters } = here();
  const current = views.find((view) => view.name === name) ?? views[0];
  for (const [view, link] of links) {
    if (view !== current) view.leave();
    view.section.hidden = view !== current;
    link.ariaCurrent = view === current ? "page" : null;
  }
  document.title = `${links.get(current).textContent} · ${title}`;
  const shown = current.open(parameters, afresh);
  explainStrategy(current);
  return shown;
});
