// A game against the cheating setter. The server answers every guess and says when it is over.
import { View, ask, counted, html, svg, tiles } from "./view.js";

const GALLOWS = [
  "M10 114h60", "M30 114V6", "M30 6h56", "M86 6v16", "M86 22a11 11 0 1 0 .01 0",
  "M86 44v32", "M86 52l-15 14", "M86 52l15 14", "M86 76l-13 22", "M86 76l13 22",
];
const view = new View("cheat");
const { size, lives } = view.fields;
const board = html("div");
const keys = new Map();
let game;
let pending = []; // letters typed faster than the setter answers

export function startCheat(list) {
  if (list.lengths.includes(7)) size.value = 7;
  for (const letter of list.alphabet) keys.set(letter, html("button", { onclick: () => guess(letter) }, letter));
  view.onSubmit(() => newGame().then(() => view.result.focus({ preventScroll: true })));
  addEventListener("keydown", (event) => {
    const elsewhere = view.section.hidden || event.target.matches("input, select");
    const letter = event.key.toLowerCase();
    if (!elsewhere && !event.ctrlKey && !event.metaKey && keys.has(letter)) guess(letter);
  });
  newGame();
}

function newGame() {
  game = undefined;
  pending = [];
  view.clear();
  return view.run("Working out the game…", async (signal) => {
    game = await ask("evil/start", { length: size.value, lives: lives.value }, signal);
    const keyboard = html("div", { class: "keys" }, [...keys.values()]);
    view.result.append(html("div", { class: "card stage" }, board, keyboard));
    show();
  });
}

const isOpen = (letter) => !game.word && !(game.pattern + game.wrong).includes(letter);

function guess(letter) {
  if (!game || !isOpen(letter) || pending.includes(letter)) return;
  const queue = pending;
  if (queue.push(letter) > 1) return;
  view.run("The setter is thinking…", async (signal) => {
    try {
      for (; queue.length && isOpen(queue[0]); queue.shift()) {
        const position = { pattern: game.pattern, wrong: game.wrong, lives: game.lives };
        game = await ask("evil/guess", { ...position, letter: queue[0] }, signal);
        show();
        view.status.replaceChildren(report(queue[0]));
      }
    } finally {
      queue.length = 0;
    }
  });
}

function report(letter) {
  const hurried = game.perfect ? "" : " The setter ran out of thinking time on that answer.";
  if (game.word) return `The word was “${game.word}”.${hurried}`;
  return `“${letter}” is a ${game.wrong.includes(letter) ? "miss" : "hit"}.${hurried}`;
}

function show() {
  const drawn = GALLOWS.length * (1 - game.lives_left / game.lives);
  const strokes = GALLOWS.map((d, i) => svg("path", { d, class: i + 1 <= drawn ? "drawn" : "" }));
  const ending = game.won ? "You win!" : "You lose.";
  board.replaceChildren(
    svg("svg", { class: "gallows", viewBox: "0 0 120 120", "aria-hidden": true }, strokes),
    tiles(game.word ?? game.pattern),
    html("p", { class: "score" }, game.word ? ending : `${counted(game.lives_left, "life", "lives")} left`),
    html("p", { class: "note" }, `${counted(game.candidates, "word fits", "words fit")} its answers`),
  );
  for (const [letter, key] of keys) {
    key.className = game.wrong.includes(letter) ? "miss" : game.pattern.includes(letter) ? "hit" : "";
    key.ariaDisabled = !isOpen(letter);
  }
}
