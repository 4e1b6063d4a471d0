// The panel that says why. The server works it out only while it is open.

import { byId, element } from "./dom.js";

const panel = byId("explanation");
const percent = new Intl.NumberFormat(undefined, { style: "percent", maximumSignificantDigits: 2 });

export const isExplaining = () => panel.open;

function row({ word, probability, context, backed_off: steps, notes }) {
  const cells = [
    [word, element("small", {}, notes.join(", "))],
    [percent.format(probability)],
    [context === null ? "not in the model" : context || "none"],
    [steps === null ? "–" : steps === 0 ? "no" : `${steps} ${steps === 1 ? "step" : "steps"}`],
  ];
  return element("tr", {}, ...cells.map((content) => element("td", {}, ...content)));
}

export function showExplanation(explanation, insert) {
  if (!explanation) return;
  panel.querySelector("tbody").replaceChildren(...explanation.rows.map(row));
  const phrase = explanation.continuation;
  Object.assign(byId("continuation"), { textContent: phrase, ariaLabel: `Insert: ${phrase}`, onclick: () => insert(phrase) });
}
