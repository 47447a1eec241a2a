// A player's own game, with each guess judged for skill and luck.
import { html, put } from "./dom.js";
import { ask, list } from "./server.js";
import { commandNote, counted, direction, note, prose, spelled, tiles, verdict } from "./text.js";
import { View } from "./view.js";

// `evil` says that the game was against the cheat, as in Play.
export const view = new View("review", { secret: "", guesses: "", lives: "6", evil: "" }, show);

view.fields.guesses.dir = direction("");
view.fields.secret.placeholder = list.examples[0] ?? "";
view.fields.guesses.placeholder = list.english ? "eaiostrn" : "";

function show({ secret, guesses, lives, evil }) {
  if (!secret) return undefined;
  return view.run("Searching, for up to ten seconds…", async (signal) => {
    const game = await ask("review", { secret, guesses, lives, evil }, signal);
    const [result, ...findings] = game.verdict;
    const stage = html(
      "div",
      { class: "card stage" },
      tiles(game.secret),
      findings.map((sentence) => html("p", { class: "finding" }, prose(sentence))),
      game.notes.map((sentence) => note(prose(sentence))),
    );
    const rows = game.turns.map((turn, i) => turnRow(turn, i + 1, i + 1 === game.turning_point));
    const turns = rows.length ? [evil ? [] : legend(game), html("ol", { class: "card turns judged" }, rows)] : [];
    put(view.result, stage, turns, commandNote("To repeat this review:", game.command));
    view.say(result);
    view.reveal(stage);
  });
}

function legend({ turns }) {
  const doubt = turns.some((turn) => turn.shown && !turn.proved) ? " A figure with ~ is an estimate." : "";
  const text =
    "Each row shows your chance to win with best play, before the guess and after it, if the word is on the list. " +
    "Cost is what the guess gave up against the best letter, and luck is what the answer did. Both are in points of that chance.";
  return html("p", { class: "note legend" }, text + doubt);
}

function turnRow(turn, number, matteredMost) {
  const position = html(
    "div",
    {},
    `${number}. `,
    html("code", { dir: direction(turn.pattern) }, turn.pattern),
    matteredMost ? [" ", html("strong", {}, "mattered most")] : [],
    html("div", { class: "note" }, `${counted(turn.lives, "life", "lives")}, and ${counted(turn.candidates, "word fits", "words fit")}`),
  );
  return html("li", matteredMost ? { class: "turning-point" } : {}, position, turn.lives_needed ? livesNeeded(turn) : figures(turn), verdict(turn));
}

function livesNeeded({ lives_needed: needed, proved, best_letter: safe }) {
  const letter = safe ? `“${safe}” is safe` : "no letter is safe";
  return html("div", { class: "figures" }, prose(`Needs ${proved ? "" : "at most "}${counted(needed, "life", "lives")}: ${letter}.`));
}

function figures({ shown, best_letter: best, before_proved: proved, chance_after: chance }) {
  if (!shown) return html("div", { class: "note" }, "Not judged");
  const figure = (name, ...value) => html("span", {}, `${name} `, html("b", {}, value));
  return html(
    "div",
    { class: "figures" },
    html("div", { class: "chance" }, `${shown.before} → ${shown.after}`),
    html("progress", { value: chance ?? 0, "aria-hidden": true }),
    html("div", { class: "note" }, figure("best", proved ? "" : "~", spelled(best)), figure("cost", shown.cost), figure("luck", shown.luck)),
  );
}
