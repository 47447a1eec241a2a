// Fills in what the views share, and shows the one that the address names.
import { follow, here } from "./address.js";
import { counted, html, optionFor, put, spelled, titleOf } from "./draw.js";
import { grade } from "./grade.js";
import { cheat, hint, review } from "./playing.js";
import { list } from "./server.js";
import { hardest, worst } from "./tables.js";
import { compare, watch } from "./watching.js";

const views = [watch, compare, hardest, grade, worst, cheat, hint, review];
const links = new Map(views.map((view) => [view, document.querySelector(`nav [href="#${view.name}"]`)]));
const title = document.title;

for (const [name, values] of [["strategy", list.strategies], ["size", list.lengths]]) {
  for (const select of document.getElementsByName(name)) {
    select.append(...values.map(String).map(optionFor));
  }
}
const unfiltered = list.unfiltered ? html("div", {}, list.unfiltered) : [];
const others = list.grades_on_known ? ". Grade, Best letter and Review go by the words that people use." : "";
put(document.querySelector("footer"), "gpu-hangman · ", spelled(titleOf(list.name)), `, ${counted(list.words, "word")}`, others, unfiltered);

function explainStrategy({ section, fields }) {
  const summary = list.summaries[fields?.strategy?.value];
  section.querySelector(".strategy")?.replaceChildren(summary ? `This guesser picks ${summary}.` : "");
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
