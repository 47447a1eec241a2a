// Secrets that the list lacks: the ways to play one, and the words added so far.
import { html, put } from "./dom.js";
import { list } from "./server.js";
import { spelled } from "./text.js";

// Buttons for an error about the word in the view's field `name`.
export function remedies(view, name, error) {
  if (!error.near) return [];
  const { added } = view.state;
  const button = (changes, ...text) => html("button", { onclick: () => view.change(changes) }, text);
  const near = error.near.map((word) => button({ [name]: word }, spelled(word)));
  const add = button({ added: [...added, error.word] }, "Add “", spelled(error.word), "” to the list");
  return [
    near.length ? html("div", { class: "buttons near" }, "Did you mean", near) : [],
    added.length < list.most_added ? add : [],
    button({ unlisted: "play" }, "Play it as a word she does not know"),
  ];
}

export function showAdded(view) {
  const { added } = view.state;
  const remove = (word) => {
    const onclick = () => view.change({ added: added.filter((other) => other !== word) });
    return html("button", { class: "chip", "aria-label": `Remove ${word} from the list`, onclick }, spelled(word), " ×");
  };
  put(view.section.querySelector(".added"), added.length ? ["Added to the list, for Watch and Compare:", added.map(remove)] : []);
}
