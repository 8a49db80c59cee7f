import { ARROWS } from "./dom.js";
import type { Part } from "./part.js";

const OTHER_KEYS = ["Enter", "Delete", "Backspace", "Home"];

/** Makes the keys work on the part that is shown, without a Tab or a click to reach it first. */
export function routeKeys(shown: () => Part | undefined): void {
  addEventListener("keydown", (event) => {
    const [part, { key, target }] = [shown(), event];
    const typing = target instanceof HTMLInputElement && target.type === "text";
    if (!part || typing || event.altKey) return;
    if (event.ctrlKey || event.metaKey) {
      const letter = key.toLowerCase();
      if (letter !== "z" && letter !== "y") return;
      event.preventDefault();
      part.travel(letter === "y" || event.shiftKey);
    } else if (
      target === document.body &&
      (key.length === 1 || ARROWS[key] || OTHER_KEYS.includes(key))
    ) {
      part.keys.focus();
      const { shiftKey } = event;
      const copy = new KeyboardEvent("keydown", { key, shiftKey, cancelable: true });
      if (!part.keys.dispatchEvent(copy)) event.preventDefault();
    }
  });
  // A control that was clicked would go on taking the arrows and Enter for itself.
  addEventListener("click", ({ target, detail }) => {
    if (detail === 0 || !(target instanceof Element)) return;
    target.closest<HTMLElement>("button, summary, [type=radio], [type=checkbox]")?.blur();
  });
}
