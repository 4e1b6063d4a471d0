// The panel where she sees and changes her words.

import { byId, download, element } from "./dom.js";
import { restoreDraft } from "./draft.js";
import { restoreSettings } from "./settings.js";
import { eraseAll } from "./storage.js";
import { catchUp, change, learnText, reload, stored, words } from "./words.js";

const MOST_LISTED = 100;
const LARGEST_FILE = 2_000_000;
const LEAST_USES = 2; // As in model/personal.py.
const DONE = { add: "Added", forget: "Forgot", hide: "Hid", unhide: "No longer hiding" };

const [panel, field] = [byId("words"), byId("word")];
const say = (text) => (byId("words-status").textContent = text);
const reporting = (work) => () => work().catch((error) => say(error.message));

async function act(action, word) {
  await change({ action, word });
  say(`${DONE[action]} “${word}”.`);
}

function entry(word, note, actions) {
  const buttons = Object.entries(actions).map(([action, label]) => {
    const onclick = reporting(() => act(action, word).then(() => field.focus({ preventScroll: true })));
    return element("button", { type: "button", className: "plain", ariaLabel: `${label} ${word}`, onclick }, label);
  });
  return element("li", {}, element("span", {}, word, element("small", {}, note)), ...buttons);
}

function list() {
  if (!panel.open) return;
  const { words: counts, hidden } = stored();
  const fits = (word) => word.toLowerCase().includes(field.value.trim().toLowerCase());
  const isHidden = new Set(hidden);
  const learned = Object.entries(counts)
    .filter(([word, count]) => count >= LEAST_USES && fits(word) && !isHidden.has(word.toLowerCase()))
    .reverse();
  const more = learned.length > MOST_LISTED ? [`${learned.length - MOST_LISTED} more: type above to find them.`] : [];
  byId("word-list").replaceChildren(
    ...learned.slice(0, MOST_LISTED).map(([word, count]) => entry(word, `×${count}`, { forget: "Forget", hide: "Hide" })),
    ...more.map((text) => element("li", { className: "quiet" }, text)),
    ...hidden.filter(fits).map((word) => entry(word, "hidden", { unhide: "Show again" })),
  );
}

async function chooseText(accept) {
  const input = element("input", { type: "file", accept });
  const [file] = await new Promise((resolve) => {
    input.onchange = () => resolve(input.files);
    input.click();
  });
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than 2 MB. Give it in parts.`);
  const text = await file.text();
  if (/^(%PDF-|PK\x03|\{\\rtf)/.test(text)) throw new Error(`${file.name} is not plain text. Save it as a .txt file first.`);
  if (/\uFFFD|\0.\0.\0/.test(text)) throw new Error(`${file.name} is not UTF-8 text. Save it again as UTF-8.`);
  return text.replace(/\r\n?/g, "\n");
}

async function feed() {
  await learnText(await chooseText(".txt,.md,text/plain"), (share) => say(`Learning… ${Math.round(100 * share)}%`));
  say("Learned from the file.");
}

async function importWords() {
  const text = await chooseText(".json,application/json");
  const parsed = await new Response(text).json().catch(() => null); // The server says what is wrong with it.
  await change({ import: parsed });
  say("Imported.");
}

async function exportWords() {
  await catchUp();
  download("nextword-words.json", JSON.stringify(stored(), null, 1), "application/json");
}

function erase() {
  if (!confirm("Erase your words, your settings and your draft from this browser? This cannot be undone.")) return;
  eraseAll();
  restoreDraft();
  restoreSettings();
  reload();
  list();
  say("Everything is erased.");
}

const actOnField = (action) => reporting(() => act(action, field.value.trim()));
byId("add-word").addEventListener("click", actOnField("add"));
byId("hide-word").addEventListener("click", actOnField("hide"));
byId("feed").addEventListener("click", reporting(feed));
byId("import-words").addEventListener("click", reporting(importWords));
byId("export-words").addEventListener("click", reporting(exportWords));
byId("erase").addEventListener("click", erase);
field.addEventListener("input", list);
field.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && actOnField("add")());
panel.addEventListener("toggle", () => catchUp().then(list));
words.addEventListener("change", list);
