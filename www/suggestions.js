// Keeps the slots in step with the text before the caret.
// One request is in flight at a time, for the newest text. Each reply also answers the likeliest next edits.

import { Offline, connection, request } from "./connection.js";
import { byId, setText } from "./dom.js";
import { editor, isAfterPick, pick, textBefore } from "./editor.js";
import { isExplaining, showExplanation } from "./explanation.js";
import { isOn, settings } from "./settings.js";
import { Slots } from "./slots.js";

// The server reads less than this (model/document.py). Cutting in steps lets it reuse its last reading.
const TAIL = 20_000;
const TAIL_STEP = 2000;
const REMEMBERED = 200;
const ANNOUNCE_MS = 700;

const known = new Map(); // From a text to its answer.
let text = null;
let shown = null; // The text and answer in the slots.
let repliedTo = null;
let inFlight = false;
let generation = 0; // Rises when her words or settings change, which outdates every answer.
let announceTimer;

const pickHere = (word) => pick(word, known.get(tail()));
const slots = new Slots(byId("suggestions"), pickHere, "Tab");
const following = new Slots(byId("following"), (word) => pick(word, { typed: "", lead: /\s$/.test(tail()) ? "" : " " }));
slots.pickWithTab();

function tail() {
  const before = textBefore();
  return before.slice(Math.max(0, Math.floor((before.length - TAIL) / TAIL_STEP) * TAIL_STEP));
}

function paint() {
  const answer = known.get(text);
  byId("suggestions").ariaBusy = String(!answer);
  if (!answer || (shown?.text === text && shown.answer.words.join() === answer.words.join())) return;
  const start = (each) => each.text.slice(0, each.text.length - each.answer.typed.length);
  const isSameWord = shown !== null && start(shown) === start({ text, answer });
  slots.show(answer.words, isSameWord);
  shown = { text, answer };
  clearTimeout(announceTimer);
  announceTimer = setTimeout(() => setText(byId("announcer"), answer.words.join(", ")), ANNOUNCE_MS);
}

function remember(asked, reply) {
  for (const [removed, added, answer] of [...reply.ahead, ["", "", reply.now]]) {
    const edited = asked.slice(0, asked.length - removed.length) + added;
    known.delete(edited);
    known.set(edited, answer);
  }
  for (const oldest of known.keys()) if (known.size > REMEMBERED) known.delete(oldest);
}

async function ask() {
  if (inFlight || repliedTo === text) return;
  const [asked, askedIn] = [text, generation];
  inFlight = true;
  try {
    const options = { clean: isOn("clean"), afterPick: isAfterPick(), explain: isExplaining() };
    const reply = await request("suggest", { text: asked, ...options });
    if (askedIn === generation) {
      remember(asked, reply);
      paint();
      if (asked === text) {
        repliedTo = asked;
        following.show(reply.then);
        showExplanation(reply.explanation, pickHere);
      }
    }
  } catch (error) {
    if (error instanceof Offline) return;
    repliedTo = asked;
    console.error(error);
  } finally {
    inFlight = false;
  }
  ask();
}

function follow() {
  const now = tail();
  if (now === text) return;
  text = now;
  repliedTo = null;
  following.show([]);
  paint();
  ask();
}

/** Forgets all answers and asks again. */
export function refresh() {
  generation += 1;
  known.clear();
  text = tail();
  repliedTo = null;
  ask();
}

editor.addEventListener("moved", follow);
settings.addEventListener("change", refresh);
byId("explanation").addEventListener("toggle", refresh);
connection.addEventListener("offline", () => {
  known.clear();
  shown = null;
  slots.show([]);
  following.show([]);
});
