// The browser's part in the exploration tabs.

import { connection } from "./connection.js";
import { byId } from "./dom.js";
import { isOn, settings } from "./settings.js";

const root = document.documentElement;
const narrow = matchMedia("(max-width: 600px)");

/** Pictures are drawn on the server, which has to know how they will be seen. */
function report() {
  Shiny.setInputValue?.("dark", root.dataset.bsTheme === "dark");
  Shiny.setInputValue?.("narrow", narrow.matches);
  Shiny.setInputValue?.("clean", isOn("clean"));
}

function lookUp(phrase) {
  $(byId("lookup-phrase")).val(phrase).trigger("change");
  document.querySelector('.nav-link[data-value="Look-up"]').click();
  byId("lookup-phrase").focus();
}

connection.addEventListener("online", report);
settings.addEventListener("change", report);
narrow.addEventListener("change", report);
new MutationObserver(report).observe(root, { attributeFilter: ["data-bs-theme"] });
document.addEventListener("click", ({ target }) => {
  if (target.matches(".term")) lookUp(target.textContent);
  if (target.matches("a.png")) target.href = target.closest(".view").querySelector("img").src;
});
