// Pasted words and phrases, or a bundled list, sorted into tiers and made into a worksheet.
import {
  commandNote, counted, direction, headings, html, livesText, note, optionFor, percent, prose, put, scrollingTable, spelled, tableRow, titleOf,
} from "./draw.js";
import { list, post } from "./server.js";
import { View } from "./view.js";

// With no `secrets`, the `text` is graded. With no `each`, every entry is in a tier.
// With no `language`, it is that of the list that is served.
const DEFAULTS = {
  language: "", secrets: "", text: "", column: "", tiers: "3", each: "", by_category: false, told: false,
  lives: "6", win_rate: "70", strategy: "person", knows: list.grades_on_known ? "known" : "list",
};
const READINGS = new Map([["all", "All columns"], ["0", "Whole lines"]]);
export const grade = new View("grade", DEFAULTS, show);
const { language, secrets, text, column, knows } = grade.fields;

const languageName = (code) => new Intl.DisplayNames("en", { type: "language" }).of(code);
const otherLanguages = Object.keys(list.lists_to_grade).filter((code) => code !== list.language);
language.append(
  html("option", { value: "" }, list.language ? languageName(list.language) : `That of ${list.name}`),
  ...otherLanguages.map((code) => html("option", { value: code }, languageName(code))),
);
secrets.append(...[...new Set(Object.values(list.lists_to_grade).flat())].map(optionFor));
knows.append(...[...(list.grades_on_known ? ["known"] : []), "familiar"].map(optionFor), html("option", { value: "list" }, titleOf(list.name)));
for (const menu of [language, secrets]) menu.addEventListener("change", offerWhatApplies);
// A choice of column was made for the text as it stood.
for (const field of [secrets, text]) field.addEventListener("input", () => (column.value = ""));
grade.playAgainOnChange(() => grade.state.text || grade.state.secrets);

// The box keeps its text while a bundled list is graded.
function offerWhatApplies() {
  const offered = ["", ...(list.lists_to_grade[language.value || list.language] ?? [])];
  for (const option of secrets.options) option.hidden = option.disabled = !offered.includes(option.value);
  if (!offered.includes(secrets.value)) secrets.value = offered[1] ?? "";
  secrets.closest("label").hidden = offered.length === 1;
  knows.closest("label").hidden = !list.english || Boolean(language.value);
  text.closest("label").hidden = text.disabled = Boolean(secrets.value);
  text.placeholder = language.value ? "" : (list.english ? ["Animals:", "polar bear", "Films:", "I, Robot"] : list.examples).join("\n");
}

function show({ each, knows: known, ...asked }) {
  offerWhatApplies();
  if (!asked.text && !asked.secrets) return undefined;
  const familiar = list.english ? { familiar: true, list: false }[known] : undefined;
  return grade.run("Playing every entry. Phrases, and words that the guesser does not know, take longest…", async (signal) => {
    const graded = await post("grade", { ...asked, size: each || null, familiar }, signal);
    const { rows, unplayable, offensive } = graded;
    if (rows.length) grade.say(summary(graded));
    else grade.say("None of these can be played.", "error");
    put(
      grade.result,
      unplayable.length ? refusals(unplayable) : [],
      graded.notes.map((sentence) => note(prose(sentence))),
      graded.choices.length ? note("Or read instead: ", readings(graded, "link")) : [],
      offensive.length ? note("Graded, but on the list of offensive words: ", spelled(offensive.join(", ")), ".") : [],
      rows.length ? results(graded, asked) : [],
    );
    grade.reveal(grade.result.querySelector(".downloads") ?? grade.status);
  }, readings);
}

// A button for each way to read the text, which shows its first words.
function readings({ choices = [] }, kind = "") {
  const label = ({ column, words }) => `${READINGS.get(column) ?? `Column ${column}`}: ${words}`;
  return choices.map((one) => [html("button", { class: kind, onclick: () => grade.change({ column: one.column }) }, prose(label(one))), " "]);
}

function summary({ rows, unplayable, knows }) {
  const games = `${counted(rows[0].games, "game")} each against a guesser who knows “${titleOf(knows)}”`;
  const left = unplayable.length ? ` Could not play ${counted(unplayable.length, "entry", "entries")}.` : "";
  return `Graded ${counted(rows.length, "entry", "entries")}, from ${games}.${left}`;
}

function refusals(unplayable) {
  const items = unplayable.map(({ entry, reason }) => html("li", {}, "“", spelled(entry.slice(0, 80)), `”: ${reason}`));
  return html("details", { class: "unplayable", ...(items.length <= 5 && { open: "" }) }, html("summary", {}, "Not played"), html("ul", {}, items));
}

const NOT_TOLD = "The worksheet shows each category, which helps a player. Tick “Players are told the category” for grades that allow for it.";

const results = (graded, asked) => [
  downloads(graded),
  !asked.told && graded.rows.some((row) => row.category) ? note(NOT_TOLD) : [],
  note(`Tier 1 is the easiest. “Lives to give” are the fewest with which the guesser wins ${asked.win_rate}% of games.`),
  tiersTable(graded.tiers),
  entriesTable(graded.rows),
  commandNote(asked.secrets ? "To repeat this:" : "To repeat this, with your entries in a file:", graded.command),
  worksheet(graded),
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
    html("button", { class: "print", onclick: () => print() }, "Print worksheet"),
    button("Download pack", "pack.json", "application/json", pack),
    button("Download CSV", "tiers.csv", "text/csv", csv),
    button("Download JSON", "tiers.json", "application/json", JSON.stringify(rows, null, 1)),
  );
}

// A row for each category, or one for all, and a column for each tier.
function tiersTable(tiers) {
  const numbers = [...new Set(tiers.map(({ tier }) => tier))].sort((a, b) => a - b);
  const categories = [...new Set(tiers.map(({ category }) => category))];
  const cell = (found) => (found ? [html("b", {}, livesText(found.lives)), html("div", { class: "note" }, counted(found.words, "entry", "entries"))] : "–");
  const body = categories.map((category) => {
    const name = category === undefined ? "all entries" : spelled(category ?? "no category");
    const cells = numbers.map((number) => cell(tiers.find((one) => one.category === category && one.tier === number)));
    return html("tr", {}, html("th", { scope: "row", class: "label" }, name), cells.map((one) => html("td", {}, one)));
  });
  return scrollingTable("Lives for each tier", "whole-tiers", headings(["lives to give", ...numbers.map((number) => `tier ${number}`)]), body);
}

// No phrase is on a list, though its words may be.
const isKnown = ({ listed, word }) => (listed ? "yes" : /[^\p{L}\p{M}]/u.test(word) ? "–" : "no");

function entriesTable(rows) {
  const loss = Object.keys(rows[0]).find((name) => name.startsWith("loss_"));
  const head = headings(["tier", "entry", "mean mistakes", "lives to give", `lost with ${livesText(loss.slice(5))}`, "known word"]);
  const body = rows.map((row, i) => {
    const entry = [spelled(row.written), row.category ? [" ", html("span", { class: "note category" }, spelled(row.category))] : []];
    const cells = [`${row.tier}`, entry, row.mean_mistakes.toFixed(2), `${row.lives}`, percent(row[loss]), isKnown(row)];
    return tableRow(cells, i && rows[i - 1].tier !== row.tier ? { class: "next-tier" } : {});
  });
  return scrollingTable("The entries", "tiers", head, body);
}

// The worksheet, which is what Grade prints

const HALF_A_LINE = 11; // blanks

function worksheet({ rows, patterns, alphabet }) {
  const letters = [...alphabet].sort(new Intl.Collator(language.value || list.language || "en").compare).join(" ");
  const puzzles = rows.map((row, i) => ({ ...row, pattern: patterns[i] })).sort((a, b) => a.tier - b.tier);
  const tiers = [...Map.groupBy(puzzles.map((one, i) => ({ ...one, number: i + 1 })), ({ tier }) => tier)];
  const byTier = (draw) => tiers.map(([tier, own]) => [html("h3", {}, `Tier ${tier}`), html("div", { class: "tier" }, own.map(draw))]);
  const answer = ({ number, written }) => html("div", {}, `${number}. `, spelled(written));
  return html(
    "div",
    { class: "worksheet" },
    html("h2", {}, "Hangman", html("span", {}, "Name:")),
    html("p", {}, "Ask for a letter, and cross it out. If it is in the answer, write it in. If not, tick a box. Finish before the last box is ticked."),
    byTier((one) => puzzle(one, letters)),
    html("div", { class: "answers" }, html("h2", {}, "Answer key"), byTier(answer)),
  );
}

function puzzle({ number, category, pattern, lives }, letters) {
  const dir = direction(letters);
  return html(
    "div",
    { class: `puzzle ${pattern.split(" ").some((word) => word.length > HALF_A_LINE) ? "long" : ""}` },
    html("div", {}, html("b", {}, `${number}.`), " ", spelled(category ?? "")),
    html("div", { class: "blanks", dir }, pattern),
    html("div", { class: "alphabet", dir }, letters),
    html("div", { class: "boxes" }, "☐".repeat(lives)),
  );
}
