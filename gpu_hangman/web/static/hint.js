// The best letter in a real game.
import { html, put } from "./dom.js";
import { ask, list } from "./server.js";
import { counted, direction, note, percent, prose, spelled, tiles } from "./text.js";
import { View } from "./view.js";

export const view = new View("hint", { pattern: "", wrong: "", lives: "", offensive: "" }, show);

view.fields.pattern.dir = view.fields.wrong.dir = direction("");
view.fields.pattern.placeholder = [...(list.examples[0] ?? "")].map((c, _, all) => (c === all[1] ? c : "_")).join("");

function show({ pattern, wrong, lives, offensive }) {
  if (!pattern) return undefined;
  return view.run("Searching, for up to ten seconds…", async (signal) => {
    const hint = await ask("hint", { pattern, wrong, lives, show_offensive: offensive }, signal);
    const stage = html("div", { class: "card stage" }, tiles(hint.pattern), advice(hint, Number(lives)));
    const parts = hint.parts.filter((part) => part.pattern.includes("_")).map((part) => fitting(part, hint.parts.length > 1));
    put(view.result, stage, parts.length ? html("div", { class: "card" }, chances(hint), parts, view.offensiveNote(hint.hidden)) : []);
    view.say(headline(hint));
    view.reveal(stage);
  });
}

function headline(hint) {
  if (!hint.pattern.includes("_")) return "The word is complete.";
  const letter = hint.winning_letter ?? hint.best_letter;
  return letter ? `Guess “${letter}”.` : "Every letter of the list has been guessed.";
}

function advice(hint, lives) {
  if (!hint.pattern.includes("_") || !hint.best_letter) return [];
  const choices = [];
  const offer = (letter, title, detail) => choices.push(html("div", {}, html("b", {}, letter), html("strong", {}, title), note(detail)));
  if (hint.winning_letter) {
    const chance = hint.win_chance === 1 ? "A certain win" : `Wins ${percent(hint.win_chance)} of games`;
    const doubt = hint.win_proved ? "" : " Time ran out, so another letter may do better.";
    offer(hint.winning_letter, "Best chance to win", `${chance} with ${counted(lives, "life", "lives")}, if you play as well from here on.${doubt}`);
  }
  const chance = hint.chances[hint.best_letter];
  if (chance) offer(hint.best_letter, "Likeliest to hit", `It hits ${percent(chance)} of the time.`);
  else offer(hint.best_letter, "Commonest letter left", "No word of the list fits, so this goes by the whole list.");
  if (hint.safest_letter) {
    const doubt = hint.proved ? "" : " Time ran out, so fewer may do.";
    offer(hint.safest_letter, "Safest against a cheat", `Sure to win with ${counted(hint.lives_needed, "life", "lives")}.${doubt}`);
  }
  let missing = "";
  if (!hint.safest_letter) missing = "A chance to win is worked out only when one word is unfinished and some word fits it.";
  else if (!lives) missing = "Give the lives left for the letter with the best chance to win.";
  return [html("div", { class: "advice" }, choices), missing && note(missing)];
}

function chances(hint) {
  const leaders = Object.entries(hint.chances).slice(0, 10);
  if (!leaders.length) return [];
  const cells = leaders.map(([letter, chance]) => html("span", {}, html("b", {}, letter), percent(chance)));
  return [html("h3", {}, "Chance to hit"), html("div", { class: "counts chances" }, cells)];
}

function fitting({ pattern, fits, candidates, misfit }, named) {
  const title = misfit ? "No word fits" : counted(fits, "word fits", "words fit");
  const words = spelled([...candidates, ...(fits > candidates.length ? ["…"] : [])].join(", "));
  return [
    html("h3", {}, title, named ? [" ", html("code", {}, spelled(pattern))] : []),
    html("p", { class: "fitting" }, misfit ? prose(misfit) : words),
  ];
}
