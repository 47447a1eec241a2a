// A view: its form, its message and its result, all drawn from the state in the address.
import { addressOf, go, rewrite } from "./address.js";
import { commandNote, counted, html, note, prose, put } from "./draw.js";
import { list } from "./server.js";

const SETTLING_MILLISECONDS = 250;
const WHOLE_NUMBERS = ["game", "seed", "given", "lives", "tiers", "each"];

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

export class View {
  #task = null; // the AbortController of the work in hand
  #drawn = null; // the state that the screen shows, or is on its way to showing
  #settling; // the timer of a choice that is about to be played

  // `defaults` names the state's parts. Those that share a name with a field fill it.
  // A part is text, or else true or false.
  constructor(name, defaults, show) {
    Object.assign(this, { name, defaults, show, state: { ...defaults, ...recall(name) } });
    this.section = document.getElementById(`${name}-view`);
    this.form = this.section.querySelector("form");
    this.fields = this.form?.elements;
    this.status = this.section.querySelector(".status");
    this.result = this.section.querySelector(".result");
    this.caution = html("p", { class: "caution", role: "status" });
    this.status.before(this.caution);
    this.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    this.form?.addEventListener("input", () => this.#markIfOutdated());
  }

  // Whatever the form does not hold starts again from its default, but for offensive words.
  submit(more = {}) {
    const typed = this.#statefulFields().map((field) => [field.name, valueOf(field)]);
    go(this.address({ offensive: this.state.offensive, ...Object.fromEntries(typed), ...more }));
  }

  // A result must never pass for that of other settings. Once the form differs from what was asked,
  // the result is dimmed, and nothing of it can be pressed, downloaded or printed.
  isOutdated() {
    const hasResult = this.#task || this.result.hasChildNodes();
    return Boolean(hasResult) && this.#statefulFields().some((field) => valueOf(field) !== this.state[field.name]);
  }

  #markIfOutdated() {
    this.result.inert = this.isOutdated();
    put(this.caution, this.result.inert ? `The settings have changed. Press “${this.form.querySelector(".primary")?.textContent}” again.` : []);
  }

  // Once `hasResult()`, a change to a menu or a checkbox needs no button. It plays again, keeping
  // the parts of the state named in `kept`.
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
    const given = Object.keys(this.defaults).filter((name) => parameters.has(name));
    const read = given.map((name) => [name, this.#read(name, parameters.get(name))]);
    const [usable, ignored] = [true, false].map((isRead) => read.filter(([, value]) => (value !== undefined) === isRead));
    this.state = { ...this.defaults, ...Object.fromEntries(usable) };
    remember(this.name, this.state);
    if (!afresh && this.#drawn === this.address(this.state)) return undefined;
    this.clear();
    this.#drawn = this.address(this.state);
    for (const field of this.#statefulFields()) {
      if (field.type === "checkbox") field.checked = this.state[field.name];
      else field.value = this.state[field.name];
    }
    const parts = ignored.map(([name]) => `${name}=${parameters.get(name)}`);
    if (parts.length) put(this.caution, `This part of the address means nothing here, and is ignored: ${parts.join(", ")}`);
    return this.show(this.state);
  }

  // The value of a part of the address, or undefined if the view has no use for it.
  #read(name, text) {
    const field = this.fields?.[name];
    if (this.defaults[name] === false) return /^(1|true)$/i.test(text) || (/^(0|false|)$/i.test(text) ? false : undefined);
    if (field?.options) return [...field.options].find((option) => option.value === text)?.value;
    return WHOLE_NUMBERS.includes(name) && !/^\d*$/.test(text) ? undefined : text;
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
    this.#markIfOutdated();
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
      if (error.command) this.status.append(commandNote("The command has no such limit:", error.command));
      this.status.append(html("div", { class: "buttons" }, mayPass ? again : remedies(error)));
    } finally {
      busy.remove();
      if (this.#task === task) this.#task = null;
    }
    if (this.status.querySelector(".error")) this.reveal(this.status);
  }

  // On a small screen, the answer may lie below the form that asked for it. If showing it takes
  // the focused control out of sight, the focus comes along.
  reveal(element) {
    if (this.section.hidden) return;
    element.scrollIntoView({ block: "nearest" });
    const focused = document.activeElement;
    const { x, y, width } = focused.getBoundingClientRect();
    if (focused === document.body || focused.contains(document.elementFromPoint(x + width / 2, y + 2))) return;
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }

  // Says how many offensive words were left out, and offers the other choice.
  offensiveNote(hidden, toggle = (offensive) => this.change({ offensive })) {
    const button = (offensive, text) =>
      html("button", { class: "link", name: "toggle", onclick: () => toggle(offensive) }, text);
    if (this.state.offensive) return note("Offensive words are included. ", button(false, "Leave them out"));
    if (!hidden) return [];
    return note(`Left out ${counted(hidden, "offensive word")}. `, button(true, hidden > 1 ? "Include them" : "Include it"));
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
