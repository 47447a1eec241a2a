// One game, turn by turn, beside the word's average.
import { html, pause, put } from "./dom.js";
import { remedies, secretQuery, showCarried } from "./secrets.js";
import { ask, list } from "./server.js";
import { commandNote, counted, direction, note, spelled, tiles, verdict } from "./text.js";
import { View } from "./view.js";

// With no `game` in the address, a typical one is shown.
const DEFAULTS = { word: "", strategy: "shuffled", game: "", unlisted: "", offensive: "" };
export const view = new View("watch", DEFAULTS, show);

view.playAgainOnChange(() => view.state.word, ["unlisted"]);
view.fields.clear.addEventListener("click", () => {
  view.submit({ word: "" });
  view.fields.word.value = "";
  view.fields.word.focus();
});

function show({ word, game, offensive }) {
  showCarried(view);
  view.fields.word.value ||= list.examples[0] ?? "";
  if (!word) return undefined;
  const work = async (signal) => {
    const secret = secretQuery(view, word);
    const average = await ask("typical", secret, signal);
    const query = { ...secret, game: game || average.game, show_offensive: Boolean(offensive) };
    await animate(await ask("explain", query, signal), average, signal);
  };
  return view.run("Playing…", work, (error) => remedies(view, "word", error));
}

async function animate(game, average, signal) {
  const [board, score, family] = [html("div"), html("p", { class: "score" }), html("div")];
  const stage = html("div", { class: "card stage pinned" }, board, score);
  const about = html("div", { class: "card stage about" }, besideAverage(game, average), howToRepeat(game), family);
  const turns = html("ol", { class: "card turns" });
  const draw = (pattern, mistakes) => {
    put(board, tiles(pattern));
    put(score, counted(mistakes, "mistake"));
  };
  put(view.result, stage, about, game.turns.length ? [legend(), turns] : []);
  draw(game.turns[0]?.pattern ?? game.word, 0);
  view.reveal(stage);
  const follow = follower(stage, turns, signal);
  for (const turn of game.turns) {
    await pause(450, signal);
    turns.append(turnRow(turn));
    draw(turn.revealed, turn.mistakes);
    follow();
  }
  await pause(450, signal);
  draw(game.word, game.mistakes);
  put(family, familyNote(game), view.offensiveNote(game.hidden));
  const ending = game.turns.at(-1)?.revealed === game.word ? `She has found “${game.word}”` : `Only “${game.word}” is left`;
  view.say(`${ending}, after ${counted(game.mistakes, "mistake")}.`);
  follow();
}

// On a small screen the board is pinned, and the turns scroll beneath it. The function that this
// returns brings the latest into view, unless the reader has begun to scroll for herself.
function follower(stage, turns, signal) {
  let isFollowing = getComputedStyle(stage).position === "sticky";
  for (const type of ["wheel", "touchmove"]) addEventListener(type, () => (isFollowing = false), { once: true, signal });
  return () => isFollowing && turns.lastChild && view.reveal(turns.lastChild);
}

function howToRepeat({ game, strategy, command }) {
  const which = list.lucky.includes(strategy) ? `It is game ${game}. ` : "";
  if (!command) return note(`${which}No command repeats it, since only this page has the added words.`);
  return commandNote(`${which}To repeat it:`, command);
}

function besideAverage({ game, strategy }, average) {
  if (!list.lucky.includes(strategy)) return note("This strategy leaves nothing to luck, so every game is the same.");
  const which = game === average.game ? "This is a typical game." : "Games differ by luck.";
  const over = average.games === null ? "" : ` over ${counted(average.games, "game")}`;
  const mean = html("b", {}, average.mean_mistakes.toFixed(2));
  const range = `from ${average.min_mistakes} to ${average.max_mistakes}`;
  const another = () => view.change({ game: `${game + 1}` });
  return [
    html("p", { class: "average" }, `${which} The average${over} is `, mean, ` mistakes, ranging ${range}.`),
    html("p", {}, html("button", { onclick: another }, "See another game")),
  ];
}

function legend() {
  const count = list.weighted ? "the total weight of the fitting words that hold it" : "how many of the fitting words hold it";
  return html("p", { class: "note legend" }, `Each row is a turn. Under each leading letter is ${count}, and her guess is ringed.`);
}

function turnRow(turn) {
  const examples = [...turn.examples, ...(turn.candidates > turn.examples.length ? ["…"] : [])];
  const counts = Object.entries(turn.letter_counts).map(([letter, count]) =>
    html("span", { class: letter === turn.guess ? "chosen" : "" }, html("b", {}, letter), shortNumber(count)),
  );
  const position = html(
    "div",
    {},
    html("code", { dir: direction(turn.pattern) }, turn.pattern),
    " ",
    counted(turn.candidates, "word fits", "words fit"),
    html("div", { class: "note" }, spelled(examples.join(", "))),
  );
  return html("li", {}, position, html("div", { class: "counts" }, counts), verdict(turn));
}

const shortNumber = (count) => count.toLocaleString("en", count < 1e5 ? {} : { notation: "compact" });

function familyNote({ family, turns, listed }) {
  if (!listed) return note("It is not on her list. A phrase never is, though its words may be.");
  if (!turns.length) return note("It is the only word of its length.");
  if (!family) return note("It is in no family: no word is like it but for one letter.");
  const pattern = html("code", {}, spelled(family.pattern.replaceAll(".", "_")));
  return [
    note("Its largest family is ", pattern, ". These are alike but for one letter, so each guess rules out only one:"),
    html("div", { class: "note members" }, spelled(family.words.join(", "))),
  ];
}
