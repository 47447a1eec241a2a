// Building elements. Text only ever reaches the page as text nodes, never as markup.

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
  return html("div", { class: "card scroll", tabindex: 0, role: "region", "aria-label": label }, table);
}

export const headings = (texts) => html("tr", {}, texts.map((text) => html("th", { scope: "col" }, text)));

// One step of an animation. It throws if the view has moved on in the meantime.
export async function pause(milliseconds, signal) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    await new Promise((resume) => setTimeout(resume, milliseconds));
  }
  signal.throwIfAborted();
}
