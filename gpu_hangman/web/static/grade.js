// Pasted words and phrases, or a bundled list, sorted into tiers.
import { headings, html, put, scrollingTable } from "./dom.js";
import { list, post } from "./server.js";
import { commandNote, counted, note, percent, prose, spelled } from "./text.js";
import { View } from "./view.js";

// With no `secrets`, the `text` is graded. With no `each`, every entry is in a tier.
const DEFAULTS = {
  secrets: "", text: "", column: "", tiers: "3", each: "", by_category: "", lives: "6", win_rate: "70",
  strategy: "person", knows: list.grades_on_known ? "known" : "list",
};
const READINGS = new Map([["all", "All columns"], ["0", "Whole lines"]]);
export const view = new View("grade", DEFAULTS, show);
const { secrets, text, column, knows } = view.fields;

secrets.append(...list.lists_to_grade.map((name) => html("option", {}, name)));
secrets.closest("label").hidden = knows.closest("label").hidden = !list.english;
secrets.addEventListener("change", offerTextBox);
// A choice of column was made for the text as it stood.
for (const field of [secrets, text]) field.addEventListener("input", () => (column.value = ""));
knows.querySelector("[value=list]").textContent = list.name;
if (!list.grades_on_known) knows.querySelector("[value=known]").remove();
text.placeholder = (list.english ? ["Animals:", "polar bear", "Films:", "I, Robot"] : list.examples).join("\n");
view.playAgainOnChange(() => view.state.text || view.state.secrets);

// The box keeps its text while a bundled list is graded.
function offerTextBox() {
  text.closest("label").hidden = text.disabled = Boolean(secrets.value);
}

function show({ each, by_category, knows, ...asked }) {
  offerTextBox();
  if (!asked.text && !asked.secrets) return undefined;
  const familiar = list.english ? { familiar: true, list: false }[knows] : undefined;
  return view.run("Playing every entry. Phrases, and words that she does not know, take longest…", async (signal) => {
    const graded = await post("grade", { ...asked, size: each || null, by_category: Boolean(by_category), familiar }, signal);
    const { rows, unplayable, offensive } = graded;
    if (rows.length) view.say(summary(graded));
    else view.say("None of these can be played.", "error");
    put(
      view.result,
      unplayable.length ? refusals(unplayable) : [],
      graded.notes.map((sentence) => note(prose(sentence))),
      graded.choices.length ? note("Or read instead: ", readings(graded, "link")) : [],
      offensive.length ? note("Graded, but on the list of offensive words: ", spelled(offensive.join(", ")), ".") : [],
      rows.length ? results(graded, asked) : [],
    );
    view.reveal(view.result.querySelector(".downloads") ?? view.status);
  }, readings);
}

// A button for each way to read the text, which shows its first words.
function readings({ choices = [] }, kind = "") {
  const label = ({ column, words }) => `${READINGS.get(column) ?? `Column ${column}`}: ${words}`;
  return choices.map((one) => [html("button", { class: kind, onclick: () => view.change({ column: one.column }) }, prose(label(one))), " "]);
}

function summary({ rows, unplayable, knows }) {
  const games = `${counted(rows[0].games, "game")} each against a guesser who knows the list “${knows}”`;
  const left = unplayable.length ? ` Could not play ${counted(unplayable.length, "entry", "entries")}.` : "";
  return `Graded ${counted(rows.length, "entry", "entries")}, from ${games}.${left}`;
}

function refusals(unplayable) {
  const items = unplayable.map(({ entry, reason }) => html("li", {}, "“", spelled(entry.slice(0, 80)), `”: ${reason}`));
  return html("details", { class: "unplayable", ...(items.length <= 5 && { open: "" }) }, html("summary", {}, "Not played"), html("ul", {}, items));
}

const results = (graded, asked) => [
  downloads(graded),
  note(`Tier 1 is the easiest. “Lives to give” are the fewest with which she wins ${asked.win_rate}% of games.`),
  tiersTable(graded.tiers),
  entriesTable(graded.rows),
  commandNote(asked.secrets ? "To repeat this:" : "To repeat this, with your entries in a file:", graded.command),
];

function downloads({ rows, csv, pack }) {
  const button = (label, name, type, content) => {
    const save = () => {
      const href = URL.createObjectURL(new Blob([content], { type }));
      html("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    return html("button", { onclick: save }, label);
  };
  return html(
    "div",
    { class: "buttons downloads" },
    button("Download pack", "pack.json", "application/json", pack),
    button("Download CSV", "tiers.csv", "text/csv", csv),
    button("Download JSON", "tiers.json", "application/json", JSON.stringify(rows, null, 1)),
  );
}

// A row for each category, or one for all, and a column for each tier.
function tiersTable(tiers) {
  const numbers = [...new Set(tiers.map(({ tier }) => tier))].sort((a, b) => a - b);
  const categories = [...new Set(tiers.map(({ category }) => category))];
  const cell = (found) => (found ? [html("b", {}, counted(found.lives, "life", "lives")), html("div", { class: "note" }, counted(found.words, "entry", "entries"))] : "–");
  const body = categories.map((category) => {
    const name = category === undefined ? "all entries" : spelled(category ?? "no category");
    const cells = numbers.map((number) => cell(tiers.find((one) => one.category === category && one.tier === number)));
    return html("tr", {}, html("th", { scope: "row", class: "label" }, name), cells.map((one) => html("td", {}, one)));
  });
  return scrollingTable("Lives for each tier", "whole-tiers", headings(["lives to give", ...numbers.map((number) => `tier ${number}`)]), body);
}

function entriesTable(rows) {
  const loss = Object.keys(rows[0]).find((name) => name.startsWith("loss_"));
  const head = headings(["tier", "entry", "mean mistakes", "lives to give", `lost with ${counted(Number(loss.slice(5)), "life", "lives")}`, "on her list"]);
  const body = rows.map((row, i) => {
    const entry = [spelled(row.written), row.category ? [" ", html("span", { class: "note category" }, spelled(row.category))] : []];
    const cells = [`${row.tier}`, entry, row.mean_mistakes.toFixed(2), `${row.lives}`, percent(row[loss]), row.listed ? "yes" : "no"];
    const kind = i && rows[i - 1].tier !== row.tier ? { class: "next-tier" } : {};
    return html("tr", kind, cells.map((cell) => html("td", {}, cell)));
  });
  return scrollingTable("The entries", "tiers", head, body);
}
