// Running averages over many games, for one word or two.
import { carried } from "./address.js";
import { axes } from "./chart.js";
import { html, pause, put, svg } from "./dom.js";
import { remedies, secretQuery, showCarried } from "./secrets.js";
import { ask, list } from "./server.js";
import { commandNote, note, spelled } from "./text.js";
import { View } from "./view.js";

const ROUNDS = 500;
const DEFAULTS = { first: "", second: "", strategy: "shuffled", seed: "0", unlisted: "" };
export const view = new View("compare", DEFAULTS, show);
const { first, second, clear } = view.fields;

view.playAgainOnChange(() => view.state.first, ["seed", "unlisted"]);
clear.addEventListener("click", () => {
  view.submit({ first: "", second: "" });
  first.value = second.value = "";
  first.focus();
});

function show(state) {
  showCarried(view);
  if (!state.first) {
    [first.value = "", second.value = ""] = list.examples;
    return undefined;
  }
  const { strategy, seed } = state;
  let side;
  const work = async (signal) => {
    const series = [];
    for (side of state.second.trim() ? ["first", "second"] : ["first"]) {
      series.push(await ask("rounds", { ...secretQuery(view, state[side]), seed, games: ROUNDS }, signal));
    }
    const { command } = await ask("rounds/command", { word: series.map((one) => one.word), strategy, seed, games: ROUNDS }, signal);
    await animate(series, [aboutLuck(strategy), howToRepeat(command)], signal);
    const means = series.map((one) => `“${one.word}” averages ${one.mean_mistakes.toFixed(2)}`);
    view.say(`Over ${ROUNDS} rounds, ${means.join(" and ")} mistakes (seed ${seed}).`);
  };
  return view.run("Playing…", work, (error) => remedies(view, side, error));
}

function aboutLuck(strategy) {
  if (!list.lucky.includes(strategy)) return note("This strategy leaves nothing to luck, so every round is the same.");
  const fresh = () => view.change({ seed: `${1 + Math.floor(Math.random() * 1e6)}` });
  return html("p", {}, html("button", { onclick: fresh }, "Play fresh games"));
}

function howToRepeat(command) {
  if (carried.added.length) return note("No command repeats these games, since only this page has the added words.");
  return commandNote("To repeat these games:", command);
}

async function animate(series, footnote, signal) {
  const figures = series.map(() => html("b"));
  const name = (one) => [spelled(one.word), one.listed ? "" : " (not on her list)"];
  const finals = series.map((one, i) => html("div", { class: `series-${i}` }, figures[i], name(one)));
  const card = html("div", { class: "card stage" }, html("div", { class: "finals" }, finals));
  put(view.result, card);

  const width = Math.max(260, card.clientWidth - 32);
  const { chart, x, y } = axes(width, ROUNDS, Math.max(...series.flatMap((one) => one.averages)));
  const lines = series.map((_, i) => chart.appendChild(svg("polyline", { class: `series-${i}` })));
  card.append(chart, html("div", {}, footnote));
  view.reveal(card);
  for (let played = 5; played <= ROUNDS; played += 5) {
    for (const [i, { averages }] of series.entries()) {
      const points = averages.slice(0, played).map((mean, round) => `${x(round + 1)},${y(mean)}`);
      lines[i].setAttribute("points", points.join(" "));
      figures[i].textContent = averages[played - 1].toFixed(2);
    }
    await pause(25, signal);
  }
}
