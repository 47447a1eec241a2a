// A person's own game: playing the cheat, the best letter in a position, and a review of each guess.
import { commandNote, counted, direction, html, livesText, note, percent, prose, put, spelled, svg, tiles, verdict } from "./draw.js";
import { ask, list } from "./server.js";
import { View } from "./view.js";

// Play. The server answers every guess, and says when the game is over.

const GALLOWS = [
  "M10 114h60", "M30 114V6", "M30 6h56", "M86 6v16", "M86 22a11 11 0 1 0 .01 0",
  "M86 44v32", "M86 52l-15 14", "M86 52l15 14", "M86 76l-13 22", "M86 76l13 22",
];

// The form is for the next game, so a change to it leaves this one as it is.
class GameView extends View {
  isOutdated() {
    return false;
  }
}

// `lives` is as asked for, and `given` as the game began. `unproved` says that fewer might do.
// `guesses` are the hits and the misses, in their order.
const DEFAULTS = {
  size: `${list.usual_length}`, lives: "", offensive: false, pattern: "", wrong: "", guesses: "", given: "", unproved: false,
};
export const cheat = new GameView("cheat", DEFAULTS, showGame);
const board = cheat.section.querySelector(".board");
const gallows = cheat.section.querySelector(".gallows");
const keyboard = cheat.section.querySelector(".keys");
const keys = new Map([...list.alphabet].map((letter) => [letter, html("button", { onclick: () => guess(letter) }, letter)]));
let game;
let pending = []; // letters typed faster than the setter answers

keyboard.dir = direction("");
put(keyboard, [...keys.values()]);
addEventListener("keydown", (event) => {
  const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
  if (cheat.section.hidden || shortcut || event.repeat || [...event.key].length > 1 || event.key === " ") return;
  const isLetter = /[\p{L}\p{M}]/u.test(event.key);
  if (!isLetter && event.target.matches("input, select")) return;
  event.preventDefault(); // the fields hold numbers, so a letter is a guess even there
  // People press Enter after a guess, which on a field or a button would start another game.
  if (game) board.focus({ preventScroll: true });
  if (isLetter) guess(event.key.toLocaleLowerCase(keys.has("ı") ? "tr" : "en"));
  else cheat.say(`“${event.key}” is not a letter.`);
});

function showGame({ size, lives, offensive, pattern, wrong, given }) {
  game = undefined;
  pending = [];
  put(gallows);
  put(board);
  keyboard.hidden = true;
  return cheat.run("Working out the game…", async (signal) => {
    const [route, query] = pattern ? ["resume", { pattern, wrong, lives: given }] : ["start", { length: size, lives }];
    game = await ask(`evil/${route}`, { ...query, show_offensive: offensive }, signal);
    if (!pattern) cheat.record({ given: `${game.lives}`, unproved: !game.lives_proved });
    draw();
    if (game.word) cheat.say(theWord());
    cheat.reveal(board.closest(".stage"));
  });
}

function aboutLives() {
  const lives = livesText(game.lives);
  if (cheat.state.lives) return [];
  if (cheat.state.unproved) return note(`You started with ${lives}, which is enough. The search ran out of time, so fewer may do.`);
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
  if (reason && !game && cheat.status.querySelector(".error")) return; // that says why already
  if (reason) return cheat.say(reason);
  const queue = pending;
  if (queue.push(letter) > 1) return;
  cheat.run("The setter is thinking…", async (signal) => {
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
    game = await ask("evil/guess", { ...position, letter, show_offensive: cheat.state.offensive }, signal);
  } catch (error) {
    if (error.status !== 400) throw error;
    return cheat.say(error.message);
  }
  cheat.record({ guesses: cheat.state.guesses + game.letter });
  draw();
  return cheat.say(report(game.letter));
}

// The same game, with no step in the history: Back would take back the guesses made after it.
function includeOffensive(offensive) {
  cheat.record({ offensive });
  cheat.change({});
}

function report(letter) {
  const hurried = game.perfect ? "" : " The setter ran out of thinking time on that answer.";
  if (game.word) return theWord() + hurried;
  return `“${letter}” is a ${game.wrong.includes(letter) ? "miss" : "hit"}.${hurried}`;
}

// A review needs the word, and every guess in its order, which an older link lacks.
function reviewLink() {
  const guesses = [...cheat.state.guesses];
  const isWhole = [...(game.pattern + game.wrong)].every((sign) => sign === "_" || guesses.includes(sign));
  if (!game.word || game.hidden || !isWhole) return [];
  const href = review.address({ secret: game.word, guesses: guesses.join(","), lives: `${game.lives}`, evil: true });
  return html("p", {}, html("a", { class: "link", href }, "Review this game"));
}

function hintLink() {
  const href = hint.address({ pattern: game.pattern, wrong: [...game.wrong].join(","), lives: `${game.lives_left}`, evil: true });
  return html("p", {}, html("a", { class: "link", href }, "Get a hint"));
}

function draw() {
  cheat.record({ pattern: game.pattern, wrong: game.wrong });
  const drawn = GALLOWS.length * (1 - game.lives_left / game.lives);
  const strokes = GALLOWS.map((d, i) => svg("path", { d, class: i + 1 <= drawn ? "drawn" : "" }));
  const ending = game.won ? "You win!" : "You lose.";
  put(gallows, strokes);
  put(
    board,
    tiles(game.word ?? game.pattern),
    html("p", { class: "score" }, game.word ? ending : `${livesText(game.lives_left)} left`),
    note(`${counted(game.candidates, "word fits", "words fit")} the setter's answers`),
    reviewLink(),
  );
  put(cheat.result, game.word ? [] : hintLink(), aboutLives(), cheat.offensiveNote(game.hidden, includeOffensive));
  keyboard.hidden = false;
  for (const [letter, key] of keys) {
    key.className = game.wrong.includes(letter) ? "miss" : game.pattern.includes(letter) ? "hit" : "";
    key.ariaDisabled = Boolean(game.word) || isGuessed(letter);
  }
}

// Best letter

export const hint = new View("hint", { pattern: "", wrong: "", lives: "", offensive: false, evil: false }, showHint);

hint.playAgainOnChange(() => hint.state.pattern);
hint.fields.pattern.dir = hint.fields.wrong.dir = direction("");
hint.fields.pattern.placeholder = [...(list.examples[0] ?? "")].map((c, _, all) => (c === all[1] ? c : "_")).join("");

function showHint({ pattern, wrong, lives, offensive, evil }) {
  if (!pattern) return undefined;
  return hint.run("Searching, for up to ten seconds…", async (signal) => {
    const found = await ask("hint", { pattern, wrong, lives, evil, show_offensive: offensive }, signal);
    const notes = found.notes.map((sentence) => note(prose(sentence)));
    const stage = html("div", { class: "card stage" }, tiles(found.pattern), advice(found, lives), notes);
    const open = found.parts.filter((part) => part.misfit || part.pattern.includes("_"));
    const parts = open.map((part) => fitting(part, found.parts.length > 1));
    const details = html("div", { class: "card" }, parts, hint.offensiveNote(found.hidden), chances(found), againstACheat(found));
    put(hint.result, stage, parts.length ? details : []);
    hint.say(found.recommended_letter ? `Guess “${found.recommended_letter}”.` : found.reason);
    hint.reveal(stage);
  });
}

const hasChoice = (found) => found.parts.some((part) => part.fits > 1);

function advice(found, lives) {
  if (!found.recommended_letter) return [];
  const canImprove = !lives && found.safest_letter && hasChoice(found);
  return [
    html("div", { class: "advice" }, html("b", {}, found.recommended_letter), prose(found.reason)),
    canImprove ? note("Give the lives left for the letter with the best chance to win.") : [],
  ];
}

function againstACheat(found) {
  if (!found.safest_letter || !hasChoice(found)) return [];
  const doubt = found.proved ? "" : " Time ran out, so fewer may do.";
  const sentence = `“${found.safest_letter}” is safest, and you need ${livesText(found.lives_needed)}.${doubt}`;
  return [html("h3", {}, "If the setter cheats"), html("p", { class: "safest" }, prose(sentence))];
}

function chances(found) {
  const leaders = Object.entries(found.chances).slice(0, 10);
  if (!leaders.length) return [];
  const cells = leaders.map(([letter, chance]) => html("span", {}, html("b", {}, letter), percent(chance)));
  return [html("h3", {}, "Chance to hit"), html("div", { class: "counts chances" }, cells)];
}

function fitting({ pattern, fits, likely, misfit }, named) {
  const title = misfit ? "No word fits" : counted(fits, "word fits", "words fit");
  const words = spelled([...likely, ...(fits > likely.length ? ["…"] : [])].join(", "));
  return [
    html("h3", {}, title, named ? [" ", html("code", {}, spelled(pattern))] : []),
    html("p", { class: "fitting" }, misfit ? prose(misfit) : words),
  ];
}

// Review

export const review = new View("review", { secret: "", guesses: "", lives: "6", evil: false }, showReview);

review.playAgainOnChange(() => review.state.secret);
review.fields.guesses.dir = direction("");
review.fields.secret.placeholder = list.examples[0] ?? "";
review.fields.guesses.placeholder = list.english ? "eaiostrn" : "";

function showReview({ secret, guesses, lives, evil }) {
  if (!secret) return undefined;
  return review.run("Searching, for up to ten seconds…", async (signal) => {
    const judged = await ask("review", { secret, guesses, lives, evil }, signal);
    const [result, ...findings] = judged.verdict;
    const stage = html(
      "div",
      { class: "card stage" },
      tiles(judged.secret),
      findings.map((sentence) => html("p", { class: "finding" }, prose(sentence))),
      judged.notes.map((sentence) => note(prose(sentence))),
    );
    const rows = judged.turns.map((turn, i) => turnRow(turn, i + 1, i + 1 === judged.turning_point));
    const turns = rows.length ? [evil ? [] : legend(judged), html("ol", { class: "card turns judged" }, rows)] : [];
    put(review.result, stage, turns, commandNote("To repeat this review:", judged.command));
    review.say(result);
    review.reveal(stage);
  });
}

function legend({ turns }) {
  const doubt = turns.some((turn) => turn.shown && !turn.proved) ? " A figure with * is an estimate." : "";
  const text =
    "Each row shows your chance to win with best play, before the guess and after it, if the word is on the list. " +
    "Cost is what the guess gave up against the best letter, and luck is what the answer did. Both are in points of that chance.";
  return html("p", { class: "note legend" }, text + doubt);
}

function turnRow(turn, number, matteredMost) {
  const position = html(
    "div",
    {},
    `${number}. `,
    html("code", { dir: direction(turn.pattern) }, turn.pattern),
    matteredMost ? [" ", html("strong", {}, "mattered most")] : [],
    html("div", { class: "note" }, `${livesText(turn.lives)}, and ${counted(turn.candidates, "word fits", "words fit")}`),
  );
  return html("li", matteredMost ? { class: "turning-point" } : {}, position, turn.lives_needed ? livesNeeded(turn) : figures(turn), verdict(turn));
}

function livesNeeded({ lives_needed: needed, proved, best_letter: safe }) {
  const letter = safe ? `“${safe}” is safe` : "no letter is safe";
  return html("div", { class: "figures" }, prose(`Needs ${proved ? "" : "at most "}${livesText(needed)}: ${letter}.`));
}

function figures({ shown, best_letter: best, before_proved: proved, chance_after: chance }) {
  if (!shown) return html("div", { class: "note" }, "Not judged");
  const figure = (name, ...value) => html("span", {}, `${name} `, html("b", {}, value));
  return html(
    "div",
    { class: "figures" },
    html("div", { class: "chance" }, `${shown.before} → ${shown.after}`),
    html("progress", { value: chance ?? 0, "aria-hidden": true }),
    html("div", { class: "note" }, figure("best", spelled(best), proved ? "" : "*"), figure("cost", shown.cost), figure("luck", shown.luck)),
  );
}
