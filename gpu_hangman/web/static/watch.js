// One game, turn by turn.
import { View, ask, counted, html, pause, tiles, wordRemedies } from "./view.js";

const view = new View("watch");
const { word, strategy, clear } = view.fields;

view.onSubmit(play);
clear.addEventListener("click", () => {
  view.clear();
  word.value = "";
  word.focus();
});

export function watch(chosenWord, chosenStrategy) {
  word.value = chosenWord;
  strategy.value = chosenStrategy;
  addEventListener("hashchange", () => word.focus(), { once: true });
  location.hash = "watch";
  play();
}

function play(add = false) {
  view.clear();
  view.run(
    "Playing…",
    async (signal) => {
      const query = { word: word.value, strategy: strategy.value, add };
      await animate(await ask("explain", query, signal), signal);
    },
    (error) => wordRemedies(error, word, play, () => play(true)),
  );
}

async function animate(game, signal) {
  const stage = html("div", { class: "card stage" });
  const turns = html("ol", { class: "card turns" });
  const show = (pattern, mistakes, ...more) =>
    stage.replaceChildren(
      tiles(pattern),
      html("p", { class: "score" }, counted(mistakes, "mistake")),
      ...more,
    );
  view.result.append(stage, turns);
  for (const [number, turn] of game.turns.entries()) {
    if (number === 0) show(turn.pattern, 0);
    await pause(450, signal);
    turns.append(turnRow(turn));
    show(turn.revealed, turn.mistakes);
  }
  await pause(450, signal);
  show(game.word, game.mistakes, familyNote(game));
  view.status.replaceChildren(`Only “${game.word}” is left, after ${counted(game.mistakes, "mistake")}.`);
}

function turnRow(turn) {
  const verdict = turn.hit ? "hit" : "miss";
  const examples = turn.examples.join(", ") + (turn.candidates > turn.examples.length ? ", …" : "");
  const counts = Object.entries(turn.letter_counts).map(([letter, count]) =>
    html(
      "span",
      { class: letter === turn.guess ? "chosen" : "", title: `${letter} is in ${counted(count, "word")}` },
      html("b", {}, letter),
      `${count}`,
    ),
  );
  return html(
    "li",
    {},
    html(
      "div",
      {},
      html("code", {}, turn.pattern),
      `${counted(turn.candidates, "word")} fit`,
      html("div", { class: "note" }, examples),
    ),
    html("div", { class: "counts" }, counts),
    html("div", { class: `verdict ${verdict}` }, `${turn.guess} ${verdict}`),
  );
}

function familyNote({ family, turns }) {
  let text = turns.length ? "No word is like it but for one letter." : "It is the only word of its length.";
  if (family) text = `Its largest family is “${family.pattern}”: ${family.words.join(", ")}.`;
  return html("p", { class: "note" }, text);
}
