// The ranking, by length, strategy and familiarity.
import { headings, html, put, scrollingTable } from "./dom.js";
import { ask, list } from "./server.js";
import { counted, note, percent, spelled } from "./text.js";
import { View } from "./view.js";
import { view as watch } from "./watch.js";

const DEFAULTS = { size: "", strategy: "shuffled", familiar: "", offensive: "" };
export const view = new View("hardest", DEFAULTS, show);

view.fields.familiar.closest("label").hidden = !list.english;
view.playAgainOnChange(() => true);

function show({ size, strategy, familiar, offensive }) {
  const query = { length: size, strategy, familiar: list.english && familiar, show_offensive: offensive };
  return view.run("Playing every word. The first time may take a while…", async (signal) => {
    const ranking = await ask("ranking", query, signal);
    view.say(method(ranking));
    put(view.result, ties(ranking), view.offensiveNote(ranking.hidden), ranking.rows.length ? table(ranking.rows, strategy) : []);
  });
}

function method({ rows, words }) {
  if (!rows.length) return "No word matches.";
  const which = rows.length < words ? `The hardest ${rows.length} of ${counted(words, "word")}` : counted(words, "word");
  if (rows[0].games === null) return `${which}. These figures are exact.`;
  if (!rows[0].interval) return `${which}. This guesser leaves nothing to luck.`;
  return `${which}, from a play-off among those that could lead. = marks a place that is too close to call.`;
}

function ties({ rows, tied, tied_shown: shown }) {
  if (!tied) return [];
  const which = shown === 1 ? "The last row is one" : `The last ${shown} rows are some`;
  return note(`${which} of ${counted(tied, "word")} that tie at ${rows[0].interval ? "about " : ""}${rows.at(-1).mean_mistakes.toFixed(2)} mistakes.`);
}

function table(rows, strategy) {
  const losses = Object.keys(rows[0]).filter((name) => name.startsWith("loss_"));
  const head = headings(["#", "word", "mean mistakes", "95% interval", ...losses.map((name) => `lost with ${counted(Number(name.slice(5)), "life", "lives")}`)]);
  const body = rows.map((row) => {
    const cells = [
      `${row.tied ? "=" : ""}${row.rank}`,
      html("a", { class: "link", href: watch.address({ word: row.word, strategy }) }, spelled(row.word)),
      row.mean_mistakes.toFixed(2),
      row.interval?.map((bound) => bound.toFixed(2)).join(" – ") ?? "–",
      ...losses.map((name) => percent(row[name])),
    ];
    return html("tr", {}, cells.map((cell) => html("td", {}, cell)));
  });
  return scrollingTable("The hardest words", "ranking", head, body);
}
