// Tables about the whole list: its hardest words, and the lives that each length needs.
import { commandNote, counted, headings, html, livesText, note, percent, put, scrollingTable, spelled, tableRow, titleOf } from "./draw.js";
import { ask, list } from "./server.js";
import { View } from "./view.js";
import { watch } from "./watching.js";

// Hardest

const ACROSS = "all"; // in place of a strategy
export const hardest = new View("hardest", { size: "", strategy: "shuffled", familiar: false, offensive: false }, showHardest);

hardest.fields.strategy.prepend(html("option", { value: ACROSS }, "Across all guessers"));
hardest.playAgainOnChange(() => true);

function showHardest({ size, strategy, familiar, offensive }) {
  const query = { length: size, show_offensive: offensive };
  hardest.fields.familiar.closest("label").hidden = !list.english || strategy === ACROSS;
  if (strategy === ACROSS) return showAcross(query);
  return hardest.run("Playing every word. The first time may take a while…", async (signal) => {
    const ranking = await ask("ranking", { ...query, strategy, familiar: list.english && familiar }, signal);
    hardest.say(method(ranking));
    put(hardest.result, ties(ranking), hardest.offensiveNote(ranking.hidden), ranking.rows.length ? means(ranking.rows, strategy) : []);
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

const place = (row) => `${row.tied ? "=" : ""}${row.rank}`;
const linkToWatch = (word, more) => html("a", { class: "link", href: watch.address({ word, ...more }) }, spelled(word));

// The hardest words are lost every time with few lives. A column that says only that is a sentence.
function means(rows, strategy) {
  const lives = Object.keys(rows[0]).filter((name) => name.startsWith("loss_")).map((name) => name.slice(5));
  const hopeless = lives.filter((n) => rows.every((row) => row[`loss_${n}`] > 0.99));
  const telling = lives.slice(hopeless.length);
  const head = headings(["#", "word", "mean mistakes", ...telling.map((n) => `lost with ${livesText(n)}`), "95% interval"]);
  const body = rows.map((row) =>
    tableRow([
      place(row),
      linkToWatch(row.word, { strategy }),
      row.mean_mistakes.toFixed(2),
      ...telling.map((n) => percent(row[`loss_${n}`])),
      row.interval?.map((bound) => bound.toFixed(2)).join(" – ") ?? "–",
    ]),
  );
  return [
    hopeless.length ? note(`With ${livesText(hopeless.at(-1))} or fewer, the guesser loses over 99% of games on each of these.`) : [],
    scrollingTable("The hardest words", "ranking", head, body),
  ];
}

function showAcross(query) {
  return hardest.run("Playing every word against every guesser. The first time may take a minute…", async (signal) => {
    const { rows, words, lists, guessers, hidden, command } = await ask("ranking/across", query, signal);
    const settings = lists.flatMap((name) => guessers.map((guesser) => `rank_${name}_${guesser}`));
    const tall = ["#", "word", "typical rank", "best to worst rank"].map((text) => html("th", { scope: "col", rowspan: 2 }, text));
    const known = lists.map((name) => html("th", { scope: "colgroup", colspan: guessers.length, class: "group" }, `Knows: ${titleOf(name)}`));
    const head = [html("tr", {}, tall, known), headings(lists.flatMap(() => guessers.map(titleOf)))];
    const number = (rank) => rank.toLocaleString("en");
    const body = rows.map((row) => {
      const range = `${number(row.best_rank)} – ${number(row.worst_rank)}`;
      return tableRow([place(row), linkToWatch(row.word), row.typical_rank.toFixed(1), range, ...settings.map((name) => number(row[name]))]);
    });
    hardest.say(
      `The words that stay hardest of ${counted(words, "word")}, against ${counted(settings.length, "guesser")}. ` +
        "The typical rank is the geometric mean of a word’s ranks. = marks a place that is too close to call.",
    );
    const table = scrollingTable("The hardest words", "ranking across-all", head, body);
    put(hardest.result, hardest.offensiveNote(hidden), table, commandNote("To repeat this:", command));
  });
}

// Worst case

// There is only one table to ask for, and it may take a minute, so it goes on out of sight.
class WorstCaseView extends View {
  leave() {}
}

export const worst = new WorstCaseView("worst", {}, showWorstCase);

function showWorstCase() {
  return worst.run("Solving every length. The other views work in the meantime…", async (signal) => {
    const { key, lengths, command } = await ask("worst-case", {}, signal);
    const used = Object.entries(key).filter(([mark]) => lengths.some((row) => row.marks.includes(mark)));
    const meanings = used.map(([mark, meaning]) => html("span", {}, html("b", { class: mark }, mark), meaning));
    if (lengths.some((row) => row.lives_lower !== row.lives_upper)) {
      worst.say("Time ran out, so some lengths have only a range.");
      worst.status.append(commandNote("To search for longer:", command));
    }
    const families = note(
      "A family is a set of words that are alike but for one letter, such as _ill for bill, fill and hill. " +
        "Each guess rules out only one of them, so a family of 12 needs 12 lives. " +
        "Many lengths need more lives than any one family explains.",
    );
    put(worst.result, html("p", { class: "key" }, meanings), grid(lengths), families);
  });
}

function grid(lengths) {
  const lives = [...lengths[0].marks].map((_, i) => html("th", { scope: "col" }, `${i + 1}`));
  const tall = (text, kind = "") => html("th", { scope: "col", rowspan: 2, class: kind }, text);
  const across = html("th", { colspan: lives.length, class: "across" }, html("span", {}, "with this many lives"));
  const head = [
    html("tr", {}, tall("length", "label"), tall("lives needed"), across, tall("one family that forces it")),
    html("tr", {}, lives),
  ];
  const rows = lengths.map((row) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", class: "label" }, `${row.length}`),
      html("td", {}, needed(row)),
      [...row.marks].map((mark) => html("td", { class: mark }, mark)),
      html("td", { class: "family" }, family(row)),
    ),
  );
  return scrollingTable("Worst-case table", "grid", head, rows);
}

const family = (row) => (row.family ? spelled(row.family.replaceAll(".", "_")) : "");

function needed({ lives_lower: lower, lives_upper: upper }) {
  if (lower === undefined) return "";
  return lower === upper ? `${lower}` : `${lower}–${upper ?? "?"}`;
}
