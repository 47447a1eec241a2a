// What the views draw with: elements, tables, numbers, and words in whichever direction they run.
// Text only ever reaches the page as text nodes, never as markup.
import { list } from "./server.js";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const put = (element, ...children) => element.replaceChildren(...children.flat(Infinity));

// A table that may be larger than the screen. Its labels stay in view while it scrolls.
export function scrollingTable(label, kind, head, rows) {
  const table = html("table", { class: kind }, html("thead", {}, head), html("tbody", {}, rows));
  const box = html("div", { class: "card scroll", tabindex: 0, role: "region", "aria-label": label }, table);
  const more = html("p", { class: "note sideways", hidden: "" }, "Scroll the table sideways for more columns →");
  new ResizeObserver(() => (more.hidden = box.scrollWidth <= box.clientWidth)).observe(box);
  return html("div", { class: "table" }, more, box);
}

export const headings = (texts) => html("tr", {}, texts.map((text) => html("th", { scope: "col" }, text)));

export const tableRow = (cells, attributes = {}) => html("tr", attributes, cells.map((cell) => html("td", {}, cell)));

// One step of an animation. It throws if the view has moved on in the meantime.
export async function pause(milliseconds, signal) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    await new Promise((resume) => setTimeout(resume, milliseconds));
  }
  signal.throwIfAborted();
}

// What the page calls the guessers and the lists, whose own names are for commands and addresses.
const TITLES = new Map(
  Object.entries({
    person: "A typical person",
    human: "A person, as in one experiment",
    shuffled: "Computer: likeliest letter",
    random: "Computer: likeliest letter, new draw at each tie",
    alphabetical: "Computer: likeliest letter, ties from A to Z",
    proportional: "Computer: a likely letter, by chance",
    ngram: "Computer: goes by spelling",
    children: "Words for children",
    everyday: "Everyday words for families",
    themes: "All the themes",
    known: "Words that people use",
    frequent: "Words that people use",
    familiar: "Familiar words",
    common: "Common words",
    scowl: "The whole dictionary",
  }),
);

export const titleOf = (name) => TITLES.get(name) ?? name.replace(/^theme:/, "Theme: ");

export const optionFor = (name) => html("option", { value: name }, titleOf(name));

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

// `says` is the sentence that leads up to it. A line breaks before an option, and not inside one.
export function commandNote(says, command) {
  const parts = command.split(/ (?=--)/).map((part, i) => [i ? " " : "", html("span", {}, prose(part))]);
  return note(`${says} `, html("code", { class: "command" }, parts));
}

export function verdict({ guess, hit }) {
  const answer = hit ? "hit" : "miss";
  return html("div", { class: `verdict ${answer}` }, spelled(guess), ` ${answer}`);
}

export const counted = (number, one, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

export const livesText = (number) => counted(Number(number), "life", "lives");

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
