// The draft as a whole: keeping it, counting the keys saved, and the buttons that act on it.

import { byId, download, flash, setText } from "./dom.js";
import { box, editor, replace } from "./editor.js";
import { load, save, watch } from "./storage.js";

let saved = 0;
let saveTimer = null;

function keep() {
  if (saveTimer === null) return;
  clearTimeout(saveTimer);
  saveTimer = null;
  save("draft", { version: 1, text: box.value, caret: box.selectionEnd, saved });
}

function changed() {
  setText(byId("saved"), saved.toLocaleString());
  setText(byId("clear"), "Clear");
  saveTimer ??= setTimeout(keep, 50); // After the repaint.
}

export function restoreDraft() {
  const draft = load("draft", {});
  box.value = draft.text ?? "";
  box.setSelectionRange(draft.caret ?? 0, draft.caret ?? 0);
  saved = draft.saved ?? 0;
  setText(byId("saved"), saved.toLocaleString());
  editor.dispatchEvent(new Event("moved"));
}

function clearOrUndo() {
  box.focus();
  if (byId("clear").textContent !== "Clear") {
    document.execCommand("undo");
    box.setSelectionRange(box.value.length, box.value.length);
  } else if (box.value) {
    replace(0, box.value.length, "");
    setText(byId("clear"), "Undo"); // A phone has no Ctrl+Z.
  }
  editor.dispatchEvent(new Event("moved"));
}

async function copy() {
  try {
    await navigator.clipboard.writeText(box.value);
    flash("Copied.");
  } catch {
    box.select();
    flash("This browser does not let the page copy. The text is selected: copy it yourself.");
  }
}

function tryExample({ target }) {
  if (!target.matches("button")) return;
  const end = box.value.length;
  replace(end, end, `${/[^\n]$/.test(box.value) ? "\n" : ""}${target.textContent} `);
  editor.dispatchEvent(new Event("moved"));
}

box.addEventListener("input", changed);
editor.addEventListener("saved", ({ detail }) => {
  saved = Math.max(0, saved + detail);
  changed();
});
addEventListener("pagehide", keep);
document.addEventListener("visibilitychange", keep);
watch("draft", restoreDraft);
byId("clear").addEventListener("click", clearOrUndo);
byId("copy").addEventListener("click", copy);
byId("download").addEventListener("click", () => download("nextword.txt", box.value, "text/plain;charset=utf-8"));
byId("examples").addEventListener("click", tryExample);

// On a slow connection she may have started typing before this script arrived.
const early = box.value;
restoreDraft();
if (early && early !== box.value) {
  box.value += (box.value ? "\n" : "") + early;
  changed();
}
