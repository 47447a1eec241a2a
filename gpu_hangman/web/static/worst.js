// The table of word length against lives.
import { html, put, scrollingTable } from "./dom.js";
import { ask } from "./server.js";
import { commandNote, note, spelled } from "./text.js";
import { View } from "./view.js";

// There is only one table to ask for, and it may take a minute, so it goes on out of sight.
class WorstCaseView extends View {
  leave() {}
}

export const view = new WorstCaseView("worst", {}, show);

function show() {
  return view.run("Solving every length. The other views work in the meantime…", async (signal) => {
    const { key, lengths, command } = await ask("worst-case", {}, signal);
    const used = Object.entries(key).filter(([mark]) => lengths.some((row) => row.marks.includes(mark)));
    const meanings = used.map(([mark, meaning]) => html("span", {}, html("b", { class: mark }, mark), meaning));
    if (lengths.some((row) => row.lives_lower !== row.lives_upper)) {
      view.say("Time ran out, so some lengths have only a range.");
      view.status.append(commandNote("To search for longer:", command));
    }
    const families = note(
      "A family is a set of words that are alike but for one letter, such as _ill for bill, fill and hill. " +
        "Each guess rules out only one of them, so a family of 12 needs 12 lives. " +
        "Many lengths need more lives than any one family explains.",
    );
    put(view.result, html("p", { class: "key" }, meanings), grid(lengths), families);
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
