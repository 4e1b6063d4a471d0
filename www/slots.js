// A row of three words, picked by pointer or by key.

import { setText } from "./dom.js";
import { box } from "./editor.js";

// Option with a digit types a character on a Mac.
const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);
const MODIFIER = IS_MAC ? "Control" : "Alt";

export class Slots {
  #buttons;
  #onPick;
  #bestKey;
  #pressed = null;
  best = "";

  constructor(row, onPick, bestKey = "") {
    this.#buttons = [...row.children];
    this.#onPick = onPick;
    this.#bestKey = bestKey;
    for (const button of this.#buttons) {
      // What was under the finger is what is inserted, whatever arrives before it lifts.
      button.addEventListener("pointerdown", () => (this.#pressed = button.dataset.word));
      button.addEventListener("mousedown", (event) => event.preventDefault()); // The box keeps the focus.
      button.addEventListener("click", (event) => {
        this.#pick((event.detail && this.#pressed) || button.dataset.word);
        this.#pressed = null;
      });
    }
    box.addEventListener("keydown", (event) => this.#onKey(event));
    this.show([]);
  }

  /** Shows words, the best first. If `steady`, a word that is already in a slot stays there. */
  show(words, steady = false) {
    const staying = this.#buttons.map(({ dataset }) => (steady && words.includes(dataset.word) ? dataset.word : null));
    const arriving = words.filter((word) => !staying.includes(word));
    this.best = words[0] ?? "";
    this.#buttons.forEach((button, place) => this.#fill(button, staying[place] ?? arriving.shift() ?? ""));
  }

  #fill(button, word) {
    const isBest = word !== "" && word === this.best;
    const [label, keys] = button.children;
    const shortcuts = [...(isBest && this.#bestKey ? [this.#bestKey] : []), `${MODIFIER}+${button.dataset.key}`];
    button.dataset.word = word;
    setText(label, word);
    button.disabled = !word;
    button.ariaLabel = word || "No suggestion";
    button.ariaKeyShortcuts = shortcuts.join(" ");
    button.classList.toggle("best", isBest);
    label.classList.toggle("long", word.length > 10);
    setText(keys, shortcuts.join(" · ").replace("Control", "Ctrl"));
  }

  #pick(word) {
    if (word) this.#onPick(word);
  }

  #onKey(event) {
    // AltGr arrives as Ctrl with Alt, and types a character.
    const isChord = (IS_MAC ? event.ctrlKey && !event.altKey : event.altKey && !event.ctrlKey) && !event.metaKey;
    const button = this.#buttons.find(({ dataset }) => event.code === `Digit${dataset.key}`);
    if (!button || !isChord || event.shiftKey || isForIme(event)) return;
    event.preventDefault();
    if (!event.repeat) this.#pick(button.dataset.word);
  }

  /** Lets Tab take the best word. After Esc it moves the focus on, as it does elsewhere. */
  pickWithTab() {
    let escaped = false;
    box.addEventListener("keydown", (event) => {
      if (isForIme(event)) return;
      const isPlainTab = event.key === "Tab" && !(event.shiftKey || event.ctrlKey || event.altKey || event.metaKey);
      if (isPlainTab && !escaped) {
        event.preventDefault();
        if (!event.repeat) this.#pick(this.best);
      }
      escaped = event.key === "Escape";
    });
  }
}

const isForIme = (event) => event.isComposing || event.keyCode === 229;
