// Running averages over many games, for one word or two.
import { View, ask, html, pause, svg, wordRemedies } from "./view.js";

const ROUNDS = 500;
const view = new View("compare");
const { first, second, strategy, clear } = view.fields;
const added = new Set();

view.onSubmit(play);
clear.addEventListener("click", () => {
  view.clear();
  added.clear();
  first.value = second.value = "";
  first.focus();
});

function play() {
  const seed = Math.floor(Math.random() * 1e6);
  let input;
  const addAndPlay = () => {
    added.add(input.value);
    play();
  };
  view.clear();
  view.run(
    "Playing…",
    async (signal) => {
      const series = [];
      for (input of second.value.trim() ? [first, second] : [first]) {
        const query = { word: input.value, strategy: strategy.value, add: added.has(input.value) };
        series.push(await ask("rounds", { ...query, games: ROUNDS, seed }, signal));
      }
      await animate(series, signal);
      const means = series.map((one) => `${one.word} averages ${one.mean_mistakes.toFixed(2)}`);
      view.status.replaceChildren(`Over ${ROUNDS} rounds, ${means.join(" and ")} mistakes (seed ${seed}).`);
    },
    (error) => wordRemedies(error, input, play, addAndPlay),
  );
}

async function animate(series, signal) {
  const figures = series.map(() => html("b"));
  const finals = series.map((one, i) => html("div", { class: `series-${i}` }, figures[i], one.word));
  const card = html("div", { class: "card" }, html("div", { class: "finals" }, finals));
  view.result.append(card);

  const width = Math.max(260, card.clientWidth - 32);
  const { chart, x, y } = axes(width, Math.max(...series.flatMap((one) => one.averages)));
  const lines = series.map((_, i) => chart.appendChild(svg("polyline", { class: `series-${i}` })));
  card.append(chart);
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
  const [height, left, top, bottom] = [320, 28, 28, 40];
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
