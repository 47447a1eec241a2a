// The ranking, by length, strategy and commonness.
import { View, ask, counted, html } from "./view.js";
import { watch } from "./watch.js";

const view = new View("hardest");
const { size, strategy, common } = view.fields;
let settling;

// Arrow keys step through a list's options, and only the last one is worth working out.
view.form.addEventListener("change", () => {
  view.clear();
  clearTimeout(settling);
  settling = setTimeout(showHardest, 250);
});
view.onSubmit(showHardest);

export function showHardest() {
  const query = { length: size.value, strategy: strategy.value, common: common.checked };
  view.run(
    "Playing every word. The first time takes some seconds…",
    async (signal) => {
      const rows = await ask("hardest", query, signal);
      view.status.replaceChildren(method(rows));
      view.result.replaceChildren(rows.length ? table(rows, query.strategy) : "");
    },
    () => [html("button", { onclick: showHardest }, "Try again")],
  );
}

function method(rows) {
  if (!rows.length) return "No word matches.";
  if (rows[0].games === null) return "These figures are exact.";
  return `From ${counted(rows[0].games, "game")} against each of these words.`;
}

function table(rows, played) {
  const losses = Object.keys(rows[0]).filter((name) => name.startsWith("loss_"));
  const headings = ["#", "word", "mean mistakes", "95% interval"];
  headings.push(...losses.map((name) => `lost with ${name.slice(5)} lives`));
  const body = rows.map((row, index) => {
    const cells = [
      `${index + 1}`,
      html("button", { class: "link", onclick: () => watch(row.word, played) }, row.word),
      row.mean_mistakes.toFixed(2),
      row.interval?.map((bound) => bound.toFixed(2)).join(" – ") ?? "–",
      ...losses.map((name) => `${(100 * row[name]).toFixed(1)}%`),
    ];
    return html("tr", {}, cells.map((cell) => html("td", {}, cell)));
  });
  const head = html("tr", {}, headings.map((text) => html("th", { scope: "col" }, text)));
  const ranking = html("table", { class: "ranking" }, html("thead", {}, head), html("tbody", {}, body));
  return html("div", { class: "card scroll" }, ranking);
}
