// What the views share. Text only ever reaches the page as text nodes, never as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat());
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const counted = (number, one, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

export function tiles(pattern) {
  const letters = [...pattern].map((letter) => (letter === "_" ? "" : letter));
  const label = letters.map((letter) => letter || "blank").join(", ");
  const shown = letters.map((letter) => html("span", {}, letter));
  return html("div", { class: "tiles", role: "img", "aria-label": label }, shown);
}

export async function ask(route, query = {}, signal = undefined) {
  const given = Object.entries(query).filter(([, value]) => value !== "");
  const response = await fetch(`api/${route}?${new URLSearchParams(given)}`, { signal }).catch(() => {
    throw new Error("The server does not answer. Is gpu-hangman serve still running?");
  });
  const body = await response.json().catch(() => ({ detail: "The server failed." }));
  signal?.throwIfAborted();
  if (!response.ok) throw Object.assign(new Error(body.detail), body);
  return body;
}

// One step of an animation. It throws if the view has moved on in the meantime.
export async function pause(milliseconds, signal) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    await new Promise((resume) => setTimeout(resume, milliseconds));
  }
  signal.throwIfAborted();
}

export class View {
  #task = new AbortController();

  constructor(name) {
    this.section = document.getElementById(`${name}-view`);
    this.form = this.section.querySelector("form");
    this.fields = this.form?.elements;
    this.status = this.section.querySelector(".status");
    this.result = this.section.querySelector(".result");
  }

  onSubmit(action) {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      action();
    });
  }

  clear() {
    this.#task.abort();
    this.status.replaceChildren();
    this.result.replaceChildren();
  }

  // Run `work(signal)` in place of whatever the view was doing. `remedies(error)` gives buttons.
  async run(waiting, work, remedies = () => []) {
    this.#task.abort();
    const { signal } = (this.#task = new AbortController());
    const busy = html("span", { class: "busy" }, waiting);
    this.status.replaceChildren(busy);
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.status.replaceChildren(
        html("p", { class: "error" }, error.message),
        html("div", { class: "buttons" }, remedies(error)),
      );
    } finally {
      busy.remove();
    }
  }
}

// For a word that the list lacks: its near matches, and an offer to add it.
export function wordRemedies(error, input, retry, add) {
  if (!error.near) return [];
  const use = (word) => {
    input.value = word;
    input.focus();
    retry();
  };
  return [
    ...error.near.map((word) => html("button", { onclick: () => use(word) }, word)),
    html("button", { class: "primary", onclick: add }, `Add “${error.word}” and play`),
  ];
}
