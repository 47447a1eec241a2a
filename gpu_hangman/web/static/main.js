import { startCheat } from "./cheat.js";
import "./compare.js";
import { showHardest } from "./hardest.js";
import { ask, counted, html } from "./view.js";
import { showWorstCase } from "./worst.js";

const list = await ask("list");
for (const [name, values] of [["strategy", list.strategies], ["size", list.lengths]]) {
  for (const select of document.getElementsByName(name)) {
    select.append(...values.map((value) => html("option", {}, `${value}`)));
  }
}
document.querySelector("footer").append(`gpu-hangman · ${list.name}, ${counted(list.words, "word")}`);

// A view does its slow work when it is first opened.
const unopened = { hardest: showHardest, worst: showWorstCase, cheat: () => startCheat(list) };

function route() {
  const links = [...document.querySelectorAll("nav a")];
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    document.querySelector(`${link.hash}-view`).hidden = link !== current;
    link.ariaCurrent = link === current ? "page" : null;
  }
  const name = current.hash.slice(1);
  unopened[name]?.();
  delete unopened[name];
}

addEventListener("hashchange", route);
route();
