import "./draft.js";
import "./suggestions.js";
import "./words-panel.js";
import "./views.js";
import { box } from "./editor.js";

// iOS lays its keyboard over the page, where other phones shrink the page.
function avoidKeyboard() {
  const covered = innerHeight - visualViewport.height - visualViewport.offsetTop;
  document.documentElement.style.setProperty("--keyboard", `${visualViewport.scale > 1 ? 0 : Math.max(0, covered)}px`);
}
visualViewport.addEventListener("resize", avoidKeyboard);
visualViewport.addEventListener("scroll", avoidKeyboard);

if (matchMedia("(pointer: fine)").matches) box.focus();
