// A game against the cheating setter. The server answers every guess and says when it is over.
import { html, put, svg } from "./dom.js";
import { view as hint } from "./hint.js";
import { view as review } from "./review.js";
import { ask, list } from "./server.js";
import { counted, direction, note, tiles } from "./text.js";
import { View } from "./view.js";

const GALLOWS = [
  "M10 114h60", "M30 114V6", "M30 6h56", "M86 6v16", "M86 22a11 11 0 1 0 .01 0",
  "M86 44v32", "M86 52l-15 14", "M86 52l15 14", "M86 76l-13 22", "M86 76l13 22",
];
// `lives` is as asked for, and `given` as the game began. `unproved` says that fewer might do.
// `guesses` are the hits and the misses, in their order.
const DEFAULTS = {
  size: `${list.usual_length}`, lives: "", offensive: "", pattern: "", wrong: "", guesses: "", given: "", unproved: "",
};
export const view = new View("cheat", DEFAULTS, show);
const board = view.section.querySelector(".board");
const gallows = view.section.querySelector(".gallows");
const keyboard = view.section.querySelector(".keys");
const keys = new Map([...list.alphabet].map((letter) => [letter, html("button", { onclick: () => guess(letter) }, letter)]));
let game;
let pending = []; // letters typed faster than the setter answers

keyboard.dir = direction("");
put(keyboard, [...keys.values()]);
addEventListener("keydown", (event) => {
  const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
  if (view.section.hidden || shortcut || event.repeat || [...event.key].length > 1 || event.key === " ") return;
  const isLetter = /[\p{L}\p{M}]/u.test(event.key);
  if (!isLetter && event.target.matches("input, select")) return;
  event.preventDefault(); // the fields hold numbers, so a letter is a guess even there
  // People press Enter after a guess, which on a field or a button would start another game.
  if (game) board.focus({ preventScroll: true });
  if (isLetter) guess(event.key.toLocaleLowerCase(keys.has("ı") ? "tr" : "en"));
  else view.say(`“${event.key}” is not a letter.`);
});

function show({ size, lives, offensive, pattern, wrong, given }) {
  game = undefined;
  pending = [];
  put(gallows);
  put(board);
  keyboard.hidden = true;
  return view.run("Working out the game…", async (signal) => {
    const [route, query] = pattern ? ["resume", { pattern, wrong, lives: given }] : ["start", { length: size, lives }];
    game = await ask(`evil/${route}`, { ...query, show_offensive: Boolean(offensive) }, signal);
    if (!pattern) view.record({ given: `${game.lives}`, unproved: game.lives_proved ? "" : "1" });
    draw();
    if (game.word) view.say(theWord());
    view.reveal(board.closest(".stage"));
  });
}

function aboutLives() {
  const lives = counted(game.lives, "life", "lives");
  if (view.state.lives) return [];
  if (view.state.unproved) return note(`You started with ${lives}, which is enough. The search ran out of time, so fewer may do.`);
  return note(`You started with ${lives}: just enough, if you play perfectly.`);
}

const theWord = () => (game.hidden ? "Only offensive words fit the setter's answers." : `The word was “${game.word}”.`);
const isGuessed = (letter) => (game.pattern + game.wrong).includes(letter);

function whyIgnored(letter) {
  if (!game) return "The game has not started yet.";
  if (game.word) return `This game is over. ${theWord()} Choose New game for another.`;
  if (isGuessed(letter) || pending.includes(letter)) return `You have already guessed “${letter}”.`;
  return undefined;
}

function guess(letter) {
  const reason = whyIgnored(letter);
  if (reason && !game && view.status.querySelector(".error")) return; // that says why already
  if (reason) return view.say(reason);
  const queue = pending;
  if (queue.push(letter) > 1) return;
  view.run("The setter is thinking…", async (signal) => {
    try {
      for (; queue.length && !game.word; queue.shift()) await send(queue[0], signal);
    } finally {
      queue.length = 0;
    }
  });
}

// The server spells the letter as the list does: é may be e. One that it refuses costs no life.
async function send(letter, signal) {
  const position = { pattern: game.pattern, wrong: game.wrong, lives: game.lives };
  try {
    game = await ask("evil/guess", { ...position, letter, show_offensive: Boolean(view.state.offensive) }, signal);
  } catch (error) {
    if (error.status !== 400) throw error;
    return view.say(error.message);
  }
  view.record({ guesses: view.state.guesses + game.letter });
  draw();
  return view.say(report(game.letter));
}

// The same game, with no step in the history: Back would take back the guesses made after it.
function includeOffensive(offensive) {
  view.record({ offensive });
  view.change({});
}

function report(letter) {
  const hurried = game.perfect ? "" : " The setter ran out of thinking time on that answer.";
  if (game.word) return theWord() + hurried;
  return `“${letter}” is a ${game.wrong.includes(letter) ? "miss" : "hit"}.${hurried}`;
}

// A review needs the word, and every guess in its order, which an older link lacks.
function reviewLink() {
  const guesses = [...view.state.guesses];
  const isWhole = [...(game.pattern + game.wrong)].every((sign) => sign === "_" || guesses.includes(sign));
  if (!game.word || game.hidden || !isWhole) return [];
  const href = review.address({ secret: game.word, guesses: guesses.join(","), lives: `${game.lives}`, evil: "1" });
  return html("p", {}, html("a", { class: "link", href }, "Review this game"));
}

function hintLink() {
  const href = hint.address({ pattern: game.pattern, wrong: [...game.wrong].join(","), lives: `${game.lives_left}`, evil: "1" });
  return html("p", {}, html("a", { class: "link", href }, "Get a hint"));
}

function draw() {
  view.record({ pattern: game.pattern, wrong: game.wrong });
  const drawn = GALLOWS.length * (1 - game.lives_left / game.lives);
  const strokes = GALLOWS.map((d, i) => svg("path", { d, class: i + 1 <= drawn ? "drawn" : "" }));
  const ending = game.won ? "You win!" : "You lose.";
  put(gallows, strokes);
  put(
    board,
    tiles(game.word ?? game.pattern),
    html("p", { class: "score" }, game.word ? ending : `${counted(game.lives_left, "life", "lives")} left`),
    note(`${counted(game.candidates, "word fits", "words fit")} the setter's answers`),
    reviewLink(),
  );
  put(view.result, game.word ? [] : hintLink(), aboutLives(), view.offensiveNote(game.hidden, includeOffensive));
  keyboard.hidden = false;
  for (const [letter, key] of keys) {
    key.className = game.wrong.includes(letter) ? "miss" : game.pattern.includes(letter) ? "hit" : "";
    key.ariaDisabled = Boolean(game.word) || isGuessed(letter);
  }
}
