// The table of word length against lives.
import { View, ask, html } from "./view.js";

const view = new View("worst");

export function showWorstCase() {
  view.run(
    "Solving every length. The other views work in the meantime…",
    async (signal) => {
      const { key, lengths } = await ask("worst-case", {}, signal);
      const meanings = Object.entries(key).map(([mark, meaning]) =>
        html("span", {}, html("b", { class: mark }, mark), meaning),
      );
      const region = { class: "card scroll", tabindex: 0, role: "region", "aria-label": "Worst-case table" };
      view.result.replaceChildren(html("p", { class: "key" }, meanings), html("div", region, grid(lengths)));
    },
    () => [html("button", { onclick: showWorstCase }, "Try again")],
  );
}

function grid(lengths) {
  const lives = [...lengths[0].marks].map((_, i) => html("th", { scope: "col" }, `${i + 1}`));
  const tall = (text) => html("th", { scope: "col", rowspan: 2 }, text);
  const head = html(
    "thead",
    {},
    html("tr", {}, tall("length"), tall("lives needed"), html("th", { colspan: lives.length }, "lives"), tall("one family that forces it")),
    html("tr", {}, lives),
  );
  const rows = lengths.map((row) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, `${row.length}`),
      html("td", {}, needed(row)),
      [...row.marks].map((mark) => html("td", { class: mark }, mark)),
      html("td", { class: "family" }, row.family ?? ""),
    ),
  );
  return html("table", { class: "grid" }, head, html("tbody", {}, rows));
}

function needed({ lives_lower: lower, lives_upper: upper }) {
  if (lower === undefined) return "";
  return lower === upper ? `${lower}` : `${lower}–${upper ?? "?"}`;
}
