// Her own words. This browser stores them; the server, which has the tokenizer, works out every change.

import { Offline, connection, request } from "./connection.js";
import { flash } from "./dom.js";
import { editor } from "./editor.js";
import { isOn } from "./settings.js";
import { load, save, watch } from "./storage.js";
import { refresh } from "./suggestions.js";

// Words are learned in a pause, since learning outdates the answers that the page holds in advance.
const PAUSE_MS = 1500;
const MOST_WAITING = 200;
const CONTEXT = 60;
const FILE_PART = 6000;

export const words = new EventTarget();
export const stored = () => load("words", { version: 1, words: {}, phrases: {}, hidden: [] });

let isLoaded = false;
let pauseTimer;
let queue = Promise.resolve();

async function apply(change) {
  // If the server could not take the stored words, storing its changes would damage them.
  if (!isLoaded && !change.load) throw new Offline();
  const changes = await request("words", change);
  const copy = { ...stored(), hidden: changes.hidden };
  for (const part of ["words", "phrases"]) {
    for (const [key, count] of Object.entries(changes[part])) {
      delete copy[part][key]; // The latest used go last, and so are dropped last.
      if (count !== null) copy[part][key] = count;
    }
  }
  if (change.load) isLoaded = true;
  else save("words", copy);
  words.dispatchEvent(new Event("change"));
  refresh();
}

function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** Finished words wait in storage, so that a reload or a lost connection does not lose them. */
async function learnWaiting() {
  const learn = load("waiting", []);
  if (!learn.length || !isLoaded) return;
  await apply({ learn });
  save("waiting", load("waiting", []).slice(learn.length));
}

export const catchUp = () => inTurn(learnWaiting).catch(() => {});
export const change = (wanted) => catchUp().then(() => inTurn(() => apply(wanted)));

export function reload() {
  isLoaded = false;
  const loading = inTurn(() => apply({ load: stored() }));
  loading.then(catchUp, (error) => {
    if (!(error instanceof Offline)) flash(`Your saved words are not in use. ${error.message}`);
    refresh();
  });
}

export async function learnText(text, onProgress) {
  for (let start = 0, end; start < text.length; start = end) {
    const part = text.slice(start, start + FILE_PART);
    const lastGap = Math.max(part.lastIndexOf(" "), part.lastIndexOf("\n"));
    end = start + (part.length === FILE_PART && lastGap > 0 ? lastGap + 1 : part.length);
    await change({ learn: [[text.slice(Math.max(0, start - CONTEXT), start), text.slice(start, end)]] });
    onProgress(end / text.length);
  }
}

editor.addEventListener("finished", ({ detail: text }) => {
  if (!isOn("learning")) return;
  const [, before, word] = text.slice(-2 * CONTEXT).match(/^(.*?)(\S*)$/s);
  const waiting = [...load("waiting", []), [before, word]].slice(-MOST_WAITING);
  save("waiting", waiting);
  if (waiting.length === MOST_WAITING / 2) catchUp();
});
editor.addEventListener("moved", () => {
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(catchUp, PAUSE_MS);
});
connection.addEventListener("online", reload);
watch("words", reload);
