// The text box: picks, smart spacing and undo.

import { byId } from "./dom.js";

export const box = byId("editor");
/** Events: "moved" (the text or the caret), "saved" (detail: keys) and "finished" (detail: the text up to a word just finished). */
export const editor = new EventTarget();

const WORD_END = /[\p{L}\p{M}\p{N}_'’]*$/u;
const WORD_START = /^[\p{L}\p{M}\p{N}_]*(?:['’]\p{L}+)*/u;
const CLOSES_UP = /^[.,!?;:)\]}…”\n]/;

let composing = false;
let editing = false;
let addedSpace = null; // Where the space that a pick added ends, while the caret stays there.
let swallowSpaceAt = null; // Just after a pick, a typed space is the one that is already there.
let learnedUpTo = null; // The end of a picked word's punctuation: the space after it finishes no new word.
const picks = []; // For undo and redo: each pick's place and saving, and the text's length on either side of it.

const tell = (type, detail) => editor.dispatchEvent(new CustomEvent(type, { detail }));

/** A pick replaces a selected word, but never a longer selection: it goes after that. */
function target() {
  const { selectionStart: start, selectionEnd: end, value } = box;
  return /\s/.test(value.slice(start, end).trim()) ? [end, end] : [start, end];
}

export const textBefore = () => box.value.slice(0, target()[0]);
export const isAfterPick = () => addedSpace === box.selectionStart && addedSpace === box.selectionEnd;

/** Moving the caret ends the browser's run of typing, so an edit between two moves is one undo step. */
function endUndoStep() {
  const { selectionStart, selectionEnd } = box;
  box.setSelectionRange(0, box.value.length);
  box.setSelectionRange(selectionStart, selectionEnd);
}

/** execCommand is the only way to edit a textarea that the browser's own undo knows of. */
export function replace(start, end, text) {
  if (composing) box.blur(); // This commits what a phone's keyboard or an IME is composing.
  box.focus();
  editing = true;
  endUndoStep();
  box.setSelectionRange(start, end);
  document.execCommand(text ? "insertText" : "delete", false, text);
  endUndoStep();
  editing = false;
}

/** Inserts a word. `answer` says what it replaces; without one for this very text, the word at the caret goes. */
export function pick(word, answer) {
  const [caret, selectionEnd] = target();
  const before = box.value.slice(Math.max(0, caret - 100), caret);
  const typed = answer?.typed ?? before.match(WORD_END)[0];
  const lead = answer?.lead ?? (/[.,!?;:)]$/.test(before) ? " " : "");
  const start = caret - typed.length;
  // Inside a word that the pick spells out anyway, the rest of that word goes too.
  const rest = box.value.slice(selectionEnd, selectionEnd + 100).match(WORD_START)[0];
  const spellsRest = typed && word.toLowerCase().startsWith((typed + rest).toLowerCase().replaceAll("’", "'"));
  const end = selectionEnd + (spellsRest ? rest.length : 0);
  const next = box.value.charAt(end);
  const addsSpace = next !== " " && (next === "\n" || !CLOSES_UP.test(next));
  const text = lead + word + (addsSpace ? " " : "");
  const lengthBefore = box.value.length;

  replace(start, end, text);
  if (next === " ") box.setSelectionRange(start + text.length + 1, start + text.length + 1);
  addedSpace = addsSpace ? start + text.length : null;
  swallowSpaceAt = addsSpace || next === " " ? box.selectionStart : null;
  const saved = Math.max(0, box.value.length - lengthBefore - 1);
  picks.push({ start, caret, end, text, saved, lengthBefore, lengthAfter: box.value.length });
  picks.splice(0, picks.length - 200);
  tell("saved", saved);
  for (const { index, 0: each } of text.matchAll(/\S+/g)) tell("finished", box.value.slice(0, start + index + each.length));
  tell("moved");
}

box.addEventListener("beforeinput", (event) => {
  if (editing) return;
  const typed = event.inputType === "insertLineBreak" ? "\n" : event.inputType === "insertText" ? event.data : null;
  const caret = box.selectionStart;
  const [followsAddedSpace, followsPick] = [isAfterPick(), swallowSpaceAt === caret && caret === box.selectionEnd];
  addedSpace = swallowSpaceAt = null;
  if (!typed || event.isComposing || !event.cancelable) return;
  if (typed === " " && followsPick) {
    event.preventDefault();
  } else if (followsAddedSpace && CLOSES_UP.test(typed)) {
    event.preventDefault();
    const keepsSpace = typed !== "\n" && /\S/.test(box.value.charAt(caret));
    replace(caret - 1, caret, keepsSpace ? `${typed} ` : typed);
    learnedUpTo = box.selectionStart;
    tell("moved");
  }
});

box.addEventListener("input", (event) => {
  if (editing) return;
  const caret = box.selectionStart;
  if (event.inputType === "historyUndo") {
    const undone = picks.findLast((each) => !each.undone && each.lengthBefore === box.value.length && each.end === box.selectionEnd);
    if (undone) {
      box.setSelectionRange(undone.caret, undone.caret); // Browsers leave the restored letters selected.
      undone.undone = true;
      tell("saved", -undone.saved);
    }
  } else if (event.inputType === "historyRedo") {
    const redone = picks.find((each) => each.undone && each.lengthAfter === box.value.length && box.value.startsWith(each.text, each.start));
    if (redone) {
      redone.undone = false;
      tell("saved", redone.saved);
    }
  } else if (/^insert(Text|LineBreak|CompositionText)$/.test(event.inputType) && caret - 1 !== learnedUpTo) {
    if (/\S\s$/.test(box.value.slice(Math.max(0, caret - 2), caret))) tell("finished", box.value.slice(0, caret - 1));
  }
  learnedUpTo = null;
  tell("moved");
});

box.addEventListener("compositionstart", () => (composing = true));
box.addEventListener("compositionend", () => (composing = false));
document.addEventListener("selectionchange", () => document.activeElement === box && tell("moved"));
