// The best letter in a real game.
import { html, put } from "./dom.js";
import { ask, list } from "./server.js";
import { counted, direction, note, percent, prose, spelled, tiles } from "./text.js";
import { View } from "./view.js";

// `evil` says that the position is from Play, and so on the list that the cheat holds.
export const view = new View("hint", { pattern: "", wrong: "", lives: "", offensive: "", evil: "" }, show);

view.fields.pattern.dir = view.fields.wrong.dir = direction("");
view.fields.pattern.placeholder = [...(list.examples[0] ?? "")].map((c, _, all) => (c === all[1] ? c : "_")).join("");

function show({ pattern, wrong, lives, offensive, evil }) {
  if (!pattern) return undefined;
  return view.run("Searching, for up to ten seconds…", async (signal) => {
    const hint = await ask("hint", { pattern, wrong, lives, evil, show_offensive: offensive }, signal);
    const notes = hint.notes.map((sentence) => note(prose(sentence)));
    const stage = html("div", { class: "card stage" }, tiles(hint.pattern), advice(hint, lives), notes);
    const open = hint.parts.filter((part) => part.misfit || part.pattern.includes("_"));
    const parts = open.map((part) => fitting(part, hint.parts.length > 1));
    const details = html("div", { class: "card" }, parts, view.offensiveNote(hint.hidden), chances(hint), againstACheat(hint));
    put(view.result, stage, parts.length ? details : []);
    view.say(hint.recommended_letter ? `Guess “${hint.recommended_letter}”.` : hint.reason);
    view.reveal(stage);
  });
}

const hasChoice = (hint) => hint.parts.some((part) => part.fits > 1);

function advice(hint, lives) {
  if (!hint.recommended_letter) return [];
  const canImprove = !lives && hint.safest_letter && hasChoice(hint);
  return [
    html("div", { class: "advice" }, html("b", {}, hint.recommended_letter), prose(hint.reason)),
    canImprove ? note("Give the lives left for the letter with the best chance to win.") : [],
  ];
}

function againstACheat(hint) {
  if (!hint.safest_letter || !hasChoice(hint)) return [];
  const doubt = hint.proved ? "" : " Time ran out, so fewer may do.";
  const sentence = `“${hint.safest_letter}” is safest, and you need ${counted(hint.lives_needed, "life", "lives")}.${doubt}`;
  return [html("h3", {}, "If the setter cheats"), html("p", { class: "safest" }, prose(sentence))];
}

function chances(hint) {
  const leaders = Object.entries(hint.chances).slice(0, 10);
  if (!leaders.length) return [];
  const cells = leaders.map(([letter, chance]) => html("span", {}, html("b", {}, letter), percent(chance)));
  return [html("h3", {}, "Chance to hit"), html("div", { class: "counts chances" }, cells)];
}

function fitting({ pattern, fits, likely, misfit }, named) {
  const title = misfit ? "No word fits" : counted(fits, "word fits", "words fit");
  const words = spelled([...likely, ...(fits > likely.length ? ["…"] : [])].join(", "));
  return [
    html("h3", {}, title, named ? [" ", html("code", {}, spelled(pattern))] : []),
    html("p", { class: "fitting" }, misfit ? prose(misfit) : words),
  ];
}
