// Small helpers for the page. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Keeps the text node: in Chrome, removing any node ends the undo step, and undo then goes letter by letter. */
export function setText(node, text) {
  (node.firstChild ?? node.appendChild(new Text())).data = text;
}

export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let lasting = "";
let noticeTimer;

/** A notice that stays until it is replaced or emptied. */
export function setNotice(text) {
  if (text !== lasting) byId("notice").textContent = lasting = text;
}

/** A notice that soon gives way to the lasting one. */
export function flash(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").textContent = lasting), 4000);
}
