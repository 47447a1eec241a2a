// Numbers, words and patterns as they are shown, in whichever direction their script runs.
import { html } from "./dom.js";
import { list } from "./server.js";

const RTL = "\\p{sc=Hebrew}\\p{scx=Arabic}\\p{sc=Syriac}\\p{sc=Thaana}\\p{sc=Nko}\\p{sc=Adlam}";
const RTL_LETTER = new RegExp(`[${RTL}]`, "u");
const RTL_RUN = new RegExp(`(_*[${RTL}](?:[${RTL}_ ,'-]*[${RTL}_])?)`, "u");

// By most of its letters. A pattern of blanks has none, and runs as the list does.
export function direction(text) {
  const letters = text.match(/\p{L}/gu) ?? [...list.alphabet];
  return 2 * letters.filter((letter) => RTL_LETTER.test(letter)).length > letters.length ? "rtl" : "ltr";
}

// A word, a pattern or several of them, kept in order whatever stands around it.
export const spelled = (text) => html("bdi", { dir: direction(text) }, text);

// A sentence in English that may quote such words.
export const prose = (text) => text.split(RTL_RUN).map((run, i) => (i % 2 ? spelled(run) : run));

export const note = (...parts) => html("p", { class: "note" }, parts);

// `says` is the sentence that leads up to it.
export const commandNote = (says, command) => note(`${says} `, html("code", { class: "command" }, prose(command)));

// For advice on a real game: a plain dictionary makes `baff` as likely as `back`.
export function equalWeightsNote() {
  if (!list.likelier_command) return [];
  return commandNote("Every word of this list counts as equally likely. For words that people set, try", list.likelier_command);
}

export function verdict({ guess, hit }) {
  const answer = hit ? "hit" : "miss";
  return html("div", { class: `verdict ${answer}` }, spelled(guess), ` ${answer}`);
}

export const counted = (number, one, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

// Only a certainty is 100%, and only an impossibility is 0%.
export function percent(chance) {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  return chance > 0.999 && chance < 1 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}

// A line breaks only after a space or a hyphen, and the tiles shrink until the longest word fits.
export function tiles(pattern) {
  const tile = (sign) => html("span", /[\p{L}\p{M}_]/u.test(sign) ? {} : { class: "sign" }, sign === "_" ? "" : sign);
  const words = pattern.split(/(?<=[ -])(?! )/).map((word) => [...word]);
  const group = (word) => html("div", word.at(-1) === " " ? { class: "spaced" } : {}, word.filter((sign) => sign !== " ").map(tile));
  const label = [...pattern].map((sign) => ({ _: "blank", " ": "space" })[sign] ?? sign).join(", ");
  const attributes = { class: "tiles", dir: direction(pattern), role: "img", "aria-label": label };
  const element = html("div", attributes, words.map(group));
  element.style.setProperty("--longest", Math.max(...words.map((word) => word.length)));
  return element;
}
