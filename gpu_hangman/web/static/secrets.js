// Secrets that the list lacks: the ways to play one, and the choices made so far.
import { carried } from "./address.js";
import { html, put } from "./dom.js";
import { list } from "./server.js";
import { note, spelled } from "./text.js";

// What the server needs to play `word` in the view.
export function secretQuery(view, word) {
  const isUnknown = [word, word.trim().toLowerCase()].some((spelling) => carried.unknown.includes(spelling));
  return { word, strategy: view.state.strategy, added: carried.added, unlisted: isUnknown ? "play" : view.state.unlisted };
}

// Buttons for an error about the word in the view's field `name`.
export function remedies(view, name, { word, near }) {
  if (!near) return [];
  const button = (onclick, ...text) => html("button", { onclick }, text);
  const carryAs = (kind) => () => {
    carried[kind].push(word);
    view.change({ [name]: word });
  };
  const matches = near.map((match) => button(() => view.change({ [name]: match }), spelled(match)));
  const hasRoom = carried.added.length < list.most_added;
  return [
    matches.length ? html("div", { class: "buttons near" }, "Did you mean", matches) : [],
    hasRoom ? button(carryAs("added"), "Add “", spelled(word), "” to the list") : [],
    button(carryAs("unknown"), "Play it as a word she does not know"),
    hasRoom ? [] : note(`At most ${list.most_added} words can be added. Remove one to add this.`),
  ];
}

export function showCarried(view) {
  const chips = (kind, title, labelOf) => {
    const chip = (word) => {
      const onclick = () => {
        carried[kind] = carried[kind].filter((other) => other !== word);
        view.change({});
      };
      return html("button", { class: "chip", "aria-label": labelOf(word), onclick }, spelled(word), " ×");
    };
    return carried[kind].length ? [title, carried[kind].map(chip)] : [];
  };
  put(
    view.section.querySelector(".added"),
    chips("added", "Added to the list, for Watch and Compare:", (word) => `Remove ${word} from the list`),
    chips("unknown", "Played as unknown to her:", (word) => `Stop playing ${word} as unknown`),
  );
}
