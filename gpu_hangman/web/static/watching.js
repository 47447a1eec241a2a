// Games against one secret: Watch shows one turn by turn, and Compare the average of many.
import { carried } from "./address.js";
import { commandNote, counted, direction, html, note, pause, put, spelled, svg, tiles, verdict } from "./draw.js";
import { ask, list } from "./server.js";
import { View } from "./view.js";

// Secrets that the list lacks

// What the server needs to play `word` in the view. Only it knows how the list spells the word.
const secretQuery = ({ state }, word) => ({ word, strategy: state.strategy, unlisted: state.unlisted, ...carried });

// Buttons for an error about the word in the view's field `name`.
function remedies(view, name, { word, near }) {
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
    button(carryAs("unknown"), "Play it as a word the guesser does not know"),
    hasRoom ? [] : note(`At most ${list.most_added} words can be added. Remove one to add this.`),
  ];
}

function showCarried(view) {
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
    chips("unknown", "Played as unknown to the guesser:", (word) => `Stop playing ${word} as unknown`),
  );
}

// Watch

// With no `game` in the address, a typical one is shown.
export const watch = new View("watch", { word: "", strategy: "shuffled", game: "", unlisted: "", offensive: false }, showGame);

watch.playAgainOnChange(() => watch.state.word, ["unlisted"]);
watch.fields.clear.addEventListener("click", () => {
  watch.submit({ word: "" });
  watch.fields.word.value = "";
  watch.fields.word.focus();
});

function showGame({ word, game, offensive }) {
  showCarried(watch);
  watch.fields.word.value ||= list.examples[0] ?? "";
  if (!word) return undefined;
  const work = async (signal) => {
    const secret = secretQuery(watch, word);
    const average = await ask("typical", secret, signal);
    const query = { ...secret, game: game || average.game, show_offensive: offensive };
    await animateGame(await ask("explain", query, signal), average, signal);
  };
  return watch.run("Playing…", work, (error) => remedies(watch, "word", error));
}

async function animateGame(game, average, signal) {
  const [board, score, family] = [html("div"), html("p", { class: "score" }), html("div")];
  const mean = html("p", { class: "note beside" }, `The average is ${average.mean_mistakes.toFixed(2)}.`);
  const stage = html("div", { class: "card stage pinned" }, board, score, mean);
  const about = html("div", { class: "card stage about" }, besideAverage(game, average), howToRepeatGame(game), family);
  const turns = html("ol", { class: "card turns" });
  const draw = (pattern, mistakes) => {
    put(board, tiles(pattern));
    put(score, counted(mistakes, "mistake"));
  };
  put(watch.result, stage, about, game.turns.length ? [legend(), turns] : []);
  draw(game.turns[0]?.pattern ?? game.word, 0);
  watch.reveal(stage);
  const follow = follower(stage, turns, signal);
  for (const turn of game.turns) {
    await pause(450, signal);
    turns.append(turnRow(turn));
    draw(turn.revealed, turn.mistakes);
    follow();
  }
  await pause(450, signal);
  draw(game.word, game.mistakes);
  put(family, familyNote(game), watch.offensiveNote(game.hidden));
  const ending = game.turns.at(-1)?.revealed === game.word ? `The guesser has found “${game.word}”` : `Only “${game.word}” is left`;
  watch.say(`${ending}, after ${counted(game.mistakes, "mistake")}.`);
  follow();
}

// On a small screen the board is pinned, and the turns scroll beneath it. The function that this
// returns brings the latest into view, unless the reader has begun to scroll.
function follower(stage, turns, signal) {
  let isFollowing = getComputedStyle(stage).position === "sticky";
  for (const type of ["wheel", "touchmove"]) addEventListener(type, () => (isFollowing = false), { once: true, signal });
  return () => isFollowing && turns.lastChild && watch.reveal(turns.lastChild);
}

function howToRepeatGame({ game, strategy, command }) {
  const which = list.random_strategies.includes(strategy) ? `It is game ${game}. ` : "";
  if (!command) return note(`${which}No command repeats it, since only this page has the added words.`);
  return commandNote(`${which}To repeat it:`, command);
}

function besideAverage({ game, strategy }, average) {
  if (!list.random_strategies.includes(strategy)) return note("This guesser leaves nothing to luck, so every game is the same.");
  const which = game === average.game ? "This is a typical game." : "Games differ by luck.";
  const over = average.games === null ? "" : ` over ${counted(average.games, "game")}`;
  const mean = html("b", {}, average.mean_mistakes.toFixed(2));
  const range = `from ${average.min_mistakes} to ${average.max_mistakes}`;
  const another = () => watch.change({ game: `${game + 1}` });
  return [
    html("p", { class: "average" }, `${which} The average${over} is `, mean, ` mistakes, ranging ${range}.`),
    html("p", {}, html("button", { onclick: another }, "See another game")),
  ];
}

function legend() {
  const count = list.weighted ? "the total weight of the fitting words that hold it" : "how many of the fitting words hold it";
  return html("p", { class: "note legend" }, `Each row is a turn. Under each leading letter is ${count}, and the guess is ringed.`);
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
  if (!listed) return note("It is not on the guesser’s list. A phrase never is, though its words may be.");
  if (!turns.length) return note("It is the only word of its length.");
  if (!family) return note("It is in no family. In a family, such as _ill, one letter fills every blank and is nowhere else in the word.");
  const pattern = html("code", {}, spelled(family.pattern.replaceAll(".", "_")));
  return [
    note("Its largest family is ", pattern, ". These are alike but for one letter, so each guess rules out only one:"),
    html("div", { class: "note members" }, spelled(family.words.join(", "))),
  ];
}

// Compare

const ROUNDS = 500;
export const compare = new View("compare", { first: "", second: "", strategy: "shuffled", seed: "0", unlisted: "" }, showRounds);
const { first, second, clear } = compare.fields;

compare.playAgainOnChange(() => compare.state.first, ["seed", "unlisted"]);
clear.addEventListener("click", () => {
  compare.submit({ first: "", second: "" });
  first.value = second.value = "";
  first.focus();
});

function showRounds(state) {
  showCarried(compare);
  if (!state.first) {
    [first.value = "", second.value = ""] = list.examples;
    return undefined;
  }
  const { strategy, seed } = state;
  let side;
  const work = async (signal) => {
    const series = [];
    for (side of state.second.trim() ? ["first", "second"] : ["first"]) {
      series.push(await ask("rounds", { ...secretQuery(compare, state[side]), seed, games: ROUNDS }, signal));
    }
    const { command } = await ask("rounds/command", { word: series.map((one) => one.word), strategy, seed, games: ROUNDS }, signal);
    await animateRounds(series, [aboutLuck(strategy), howToRepeatRounds(command)], signal);
    const means = series.map((one) => `“${one.word}” averages ${one.mean_mistakes.toFixed(2)}`);
    compare.say(`Over ${ROUNDS} rounds, ${means.join(" and ")} mistakes (seed ${seed}).`);
  };
  return compare.run("Playing…", work, (error) => remedies(compare, side, error));
}

function aboutLuck(strategy) {
  if (!list.random_strategies.includes(strategy)) return note("This guesser leaves nothing to luck, so every round is the same.");
  const fresh = () => compare.change({ seed: `${1 + Math.floor(Math.random() * 1e6)}` });
  return html("p", {}, html("button", { onclick: fresh }, "Play fresh games"));
}

function howToRepeatRounds(command) {
  if (carried.added.length) return note("No command repeats these games, since only this page has the added words.");
  return commandNote("To repeat these games:", command);
}

async function animateRounds(series, footnote, signal) {
  const figures = series.map(() => html("b"));
  const name = (one) => [spelled(one.word), one.listed ? "" : " (not on the list)"];
  const finals = series.map((one, i) => html("div", { class: `series-${i}` }, figures[i], name(one)));
  const card = html("div", { class: "card stage" }, html("div", { class: "finals" }, finals));
  put(compare.result, card);

  const width = Math.max(260, card.clientWidth - 32);
  const { chart, x, y } = axes(width, Math.max(...series.flatMap((one) => one.averages)));
  const lines = series.map((_, i) => chart.appendChild(svg("polyline", { class: `series-${i}` })));
  card.append(chart, html("div", {}, footnote));
  compare.reveal(card);
  for (let played = 5; played <= ROUNDS; played += 5) {
    for (const [i, { averages }] of series.entries()) {
      const points = averages.slice(0, played).map((mean, round) => `${x(round + 1)},${y(mean)}`);
      lines[i].setAttribute("points", points.join(" "));
      figures[i].textContent = averages[played - 1].toFixed(2);
    }
    await pause(25, signal);
  }
}

function axes(width, highest) {
  const [height, left, top, bottom] = [Math.min(320, 0.8 * width), 28, 28, 40];
  const step = Math.max(1, Math.ceil(highest / 7));
  const ceiling = step * (Math.floor(highest / step) + 1);
  const x = (round) => left + ((width - left - 14) * round) / ROUNDS;
  const y = (mean) => top + (height - top - bottom) * (1 - mean / ceiling);
  const label = (text, atX, atY, anchor) => svg("text", { x: atX, y: atY, "text-anchor": anchor }, `${text}`);

  const chart = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Average mistakes, round by round" },
    label("average mistakes so far", 0, 12, "start"),
    label("rounds played", x(ROUNDS / 2), height - 3, "middle"),
  );
  for (let mean = 0; mean <= ceiling; mean += step) {
    const line = svg("line", { x1: x(0), x2: x(ROUNDS), y1: y(mean), y2: y(mean) });
    chart.append(line, label(mean, left - 7, y(mean) + 4, "end"));
  }
  for (let round = 0; round <= ROUNDS; round += 100) chart.append(label(round, x(round), y(0) + 17, "middle"));
  return { chart, x, y };
}
