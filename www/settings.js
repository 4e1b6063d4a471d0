// The two switches.

import { byId } from "./dom.js";
import { load, save, watch } from "./storage.js";

const switches = { learning: byId("learning"), clean: byId("filter") };

export const settings = new EventTarget();
export const isOn = (name) => switches[name].checked;

export function restoreSettings() {
  const stored = load("settings", {});
  for (const [name, box] of Object.entries(switches)) box.checked = stored[name] !== false;
  settings.dispatchEvent(new Event("change"));
}

for (const box of Object.values(switches)) {
  box.addEventListener("change", () => {
    save("settings", { version: 1, learning: isOn("learning"), clean: isOn("clean") });
    settings.dispatchEvent(new Event("change"));
  });
}
watch("settings", restoreSettings);
restoreSettings();
