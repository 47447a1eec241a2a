// A view: its form, its message and its result, all drawn from the state in the address.
import { addressOf, go, rewrite } from "./address.js";
import { html, put } from "./dom.js";
import { list } from "./server.js";
import { counted, note, prose } from "./text.js";

const SETTLING_MILLISECONDS = 250;

export class View {
  #task = null; // the AbortController of the work in hand
  #drawn = null; // the state that the screen shows, or is on its way to showing
  #settling; // the timer of a choice that is about to be played

  // `defaults` names the state's parts. Those that share a name with a field fill it.
  constructor(name, defaults, show) {
    Object.assign(this, { name, defaults, show, state: { ...defaults, ...recall(name) } });
    this.section = document.getElementById(`${name}-view`);
    this.form = this.section.querySelector("form");
    this.fields = this.form?.elements;
    this.status = this.section.querySelector(".status");
    this.result = this.section.querySelector(".result");
    this.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
  }

  // Whatever the form does not hold starts again from its default, but for offensive words.
  submit(more = {}) {
    const value = (field) => (field.type !== "checkbox" ? field.value : field.checked ? "1" : "");
    const typed = this.#statefulFields().map((field) => [field.name, value(field)]);
    go(this.address({ offensive: this.state.offensive, ...Object.fromEntries(typed), ...more }));
  }

  // A result must never stand under another choice than its own. So once `hasResult()`, a change to
  // a menu or a checkbox clears it and plays again, keeping the parts of the state named in `kept`.
  playAgainOnChange(hasResult, kept = []) {
    const again = () => {
      if (this.section.hidden || !this.form.reportValidity()) return;
      this.submit(Object.fromEntries(kept.map((name) => [name, this.state[name]])));
    };
    this.form.addEventListener("change", ({ target }) => {
      if (!target.matches("select, [type=checkbox]") || !hasResult()) return;
      this.clear();
      // Arrow keys step through a menu, and only the last option is worth a place in the history.
      this.#settling = setTimeout(again, SETTLING_MILLISECONDS);
    });
  }

  change(changes) {
    go(this.address({ ...this.state, ...changes }));
  }

  // Put in the address what the screen shows already.
  record(changes) {
    this.state = { ...this.state, ...changes };
    this.#drawn = this.address(this.state);
    rewrite(this.#drawn);
    remember(this.name, this.state);
  }

  address(state) {
    const unusual = Object.entries(state).filter(([name, value]) => value !== this.defaults[name]);
    return addressOf(this.name, Object.fromEntries(unusual));
  }

  open(parameters, afresh) {
    const read = ([name, usual]) => [name, parameters.get(name) ?? usual];
    this.state = Object.fromEntries(Object.entries(this.defaults).map(read));
    remember(this.name, this.state);
    if (!afresh && this.#drawn === this.address(this.state)) return undefined;
    this.clear();
    this.#drawn = this.address(this.state);
    for (const field of this.#statefulFields()) {
      if (field.type === "checkbox") field.checked = Boolean(this.state[field.name]);
      else field.value = this.state[field.name];
    }
    return this.show(this.state);
  }

  // Unfinished work is given up, and starts again on return.
  leave() {
    if (this.#task) this.clear();
  }

  clear() {
    clearTimeout(this.#settling);
    this.#task?.abort();
    this.#task = this.#drawn = null;
    put(this.status);
    put(this.result);
  }

  say(text, kind = "") {
    put(this.status, html("p", { class: kind }, prose(text)));
  }

  // Run `work(signal)` in place of whatever the view was doing. `remedies(error)` gives buttons.
  async run(waiting, work, remedies = () => []) {
    this.#task?.abort();
    const task = (this.#task = new AbortController());
    const busy = html("p", { class: "busy" }, waiting);
    put(this.status, busy);
    try {
      await work(task.signal);
    } catch (error) {
      if (task.signal.aborted) return;
      const mayPass = ![400, 404, 413].includes(error.status);
      const again = html("button", { onclick: () => this.change({}) }, "Try again");
      this.say(error.message, "error");
      this.status.append(html("div", { class: "buttons" }, mayPass ? again : remedies(error)));
    } finally {
      busy.remove();
      if (this.#task === task) this.#task = null;
    }
    if (this.status.querySelector(".error")) this.reveal(this.status);
  }

  // On a small screen, the answer may lie below the form that asked for it.
  reveal(element) {
    if (!this.section.hidden) element.scrollIntoView({ block: "nearest" });
  }

  // Says how many offensive words were left out, and offers the other choice.
  offensiveNote(hidden, toggle = (offensive) => this.change({ offensive })) {
    const button = (offensive, text) =>
      html("button", { class: "link", name: "toggle", onclick: () => toggle(offensive) }, text);
    if (this.state.offensive) return note("Offensive words are included. ", button("", "Leave them out"));
    if (!hidden) return [];
    return note(`Left out ${counted(hidden, "offensive word")}. `, button("1", hidden > 1 ? "Include them" : "Include it"));
  }

  #statefulFields() {
    return [...(this.fields ?? [])].filter((field) => field.name in this.defaults);
  }
}

// The address holds only the view that is shown. The tab's storage keeps the others over a reload.
// A browser may refuse storage, and then they start afresh.
const storageKey = (name) => `${list.name} ${list.words} ${name}`;

function remember(name, state) {
  try {
    sessionStorage.setItem(storageKey(name), JSON.stringify(state));
  } catch {}
}

function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey(name)));
  } catch {
    return null;
  }
}
