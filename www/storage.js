// What this browser keeps for the writer (docs/format.md).

import { flash } from "./dom.js";

const PREFIX = "nextword:";

export function load(name, fallback) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function save(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    flash("This browser is not saving your work. Download your text to keep it.");
  }
}

/** Calls back when another tab changes the value, so that neither tab overwrites the other's work. */
export function watch(name, callback) {
  addEventListener("storage", (event) => event.key === PREFIX + name && callback());
}

export function eraseAll() {
  for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
}
