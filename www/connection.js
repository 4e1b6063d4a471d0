// Requests to the server, and getting the connection back.
// Shiny's own reconnecting never stops, and hosts bill by the active hour; this rests when the writer does.

import { setNotice } from "./dom.js";

const IDLE_MS = 5 * 60_000;
const LONGEST_WAIT_MS = 4000;
const SILENCE_MS = 20_000;

export const connection = new EventTarget();
export class Offline extends Error {
  message = "The server cannot be reached just now. Try again in a moment.";
}

let online = false;
let lastActive = Date.now();
let nextTry = 0;
let wait = 0;
const pending = new Map(); // From each request's reject to when it was sent.

export function request(name, argument) {
  return new Promise((resolve, reject) => {
    if (!online) throw new Offline();
    const settle = (finish) => (value) => pending.delete(reject) && finish(value);
    pending.set(reject, Date.now());
    const fail = (message) => reject(new Error(message));
    Shiny.shinyapp.makeRequest("nextword", [name, argument], settle(resolve), settle(fail));
  });
}

function lost() {
  setNotice("Suggestions are paused: the connection to the server is lost. Your text is safe.");
  if (!online) return;
  online = false;
  // Shiny never fails a request by itself.
  for (const reject of pending.keys()) reject(new Offline());
  pending.clear();
  connection.dispatchEvent(new Event("offline"));
}

function check() {
  const app = Shiny.shinyapp;
  if (!app) return;
  const [oldest] = pending.values();
  if (Date.now() - oldest > SILENCE_MS) {
    app.$socket?.close();
    lost();
  }
  if (app.isConnected()) return;
  lost();
  if (document.hidden || Date.now() - lastActive > IDLE_MS || Date.now() < nextTry) return;
  wait = Math.min(wait + 500, LONGEST_WAIT_MS);
  nextTry = Date.now() + wait;
  app.reconnect();
}

Shiny.addCustomMessageHandler("nextword-ready", (_message) => {
  online = true;
  wait = 0;
  setNotice("");
  connection.dispatchEvent(new Event("online"));
});
$(document).on("shiny:disconnected", lost);
for (const type of ["keydown", "pointerdown", "input", "visibilitychange"]) {
  document.addEventListener(type, () => (lastActive = Date.now()), true);
}
setInterval(check, 500);
