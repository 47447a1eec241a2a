// Pasted words and phrases, sorted into tiers.
import { headings, html, put, scrollingTable } from "./dom.js";
import { list, post } from "./server.js";
import { counted, note, percent, spelled } from "./text.js";
import { View } from "./view.js";

// As with the command, the guesser knows everyday words unless a list was chosen for her.
const DEFAULTS = { text: "", tiers: "3", lives: "6", strategy: "human", knows: list.default_list ? "familiar" : "list" };
export const view = new View("grade", DEFAULTS, show);
const { text, knows } = view.fields;

view.playAgainOnChange(() => view.state.text);
knows.closest("label").hidden = !list.english;
knows.querySelector("[value=list]").textContent = list.name;
text.placeholder = (list.english ? ["separate", "rhythm", "Star Wars"] : list.examples).join("\n");
view.section.querySelector(".most").textContent = list.most_entries.toLocaleString("en");

function show({ text, tiers, lives, strategy, knows }) {
  if (!text) return undefined;
  const familiar = list.english && knows === "familiar";
  return view.run("Playing every entry. Phrases, and words that she does not know, take longest…", async (signal) => {
    const graded = await post("grade", { text, tiers, lives, strategy, familiar }, signal);
    const { rows, unplayable, offensive } = graded;
    const left = unplayable.length ? ` Could not play ${counted(unplayable.length, "entry", "entries")}.` : "";
    if (rows.length) view.say(`Graded ${counted(rows.length, "entry", "entries")}, from ${counted(rows[0].games, "game")} each. Tier 1 is the easiest.${left}`);
    else view.say("None of these can be played.", "error");
    put(
      view.result,
      unplayable.length ? refusals(unplayable) : [],
      offensive.length ? note("Graded, but on the list of offensive words: ", spelled(offensive.join(", ")), ".") : [],
      rows.length ? [downloads(graded), table(rows)] : [],
    );
    view.reveal(view.result.querySelector(".buttons") ?? view.status);
  });
}

function refusals(unplayable) {
  const items = unplayable.map(({ entry, reason }) => html("li", {}, "“", spelled(entry.slice(0, 80)), `”: ${reason}`));
  return html("details", { class: "unplayable", ...(items.length <= 5 && { open: "" }) }, html("summary", {}, "Not played"), html("ul", {}, items));
}

function downloads({ rows, csv }) {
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
    button("Download CSV", "tiers.csv", "text/csv", csv),
    button("Download JSON", "tiers.json", "application/json", JSON.stringify(rows, null, 1)),
  );
}

function table(rows) {
  const loss = Object.keys(rows[0]).find((name) => name.startsWith("loss_"));
  const head = headings(["tier", "entry", "mean mistakes", `lost with ${counted(Number(loss.slice(5)), "life", "lives")}`, "on her list"]);
  const body = rows.map((row, i) => {
    const cells = [`${row.tier}`, spelled(row.word), row.mean_mistakes.toFixed(2), percent(row[loss]), row.listed ? "yes" : "no"];
    const kind = i && rows[i - 1].tier !== row.tier ? { class: "next-tier" } : {};
    return html("tr", kind, cells.map((cell) => html("td", {}, cell)));
  });
  return scrollingTable("The tiers", "tiers", head, body);
}
