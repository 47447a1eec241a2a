// Asking the server. Aborting a request's signal also stops the server's work on it.

async function answer(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Is gpu-hangman serve still running?");
  });
  const body = await response.json().catch(() => ({ detail: "The server failed. Its terminal says why." }));
  options.signal?.throwIfAborted();
  if (!response.ok) throw Object.assign(new Error(body.detail), body, { status: response.status });
  return body;
}

// An array is a repeated parameter, true is 1, and a value that is empty, false or undefined is none.
export function encoded(query) {
  const pairs = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const given = pairs.filter(([, value]) => !["", false, undefined].includes(value));
  return `${new URLSearchParams(given.map(([name, value]) => [name, value === true ? 1 : value]))}`;
}

export const ask = (route, query, signal) => answer(`${route}?${encoded(query)}`, { signal });

export const post = (route, fields, signal) =>
  answer(route, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields), signal });

export const list = await ask("list", {}).catch((error) => {
  document.querySelector("main").textContent = error.message;
  throw error;
});
