// Pointing at an element marked `data-point`, by mouse, finger or arrow keys.
import { LIST_ARROWS } from "../shared/controls/picture-drag.js";

/**
 * The group is one stop of the Tab key, and the arrows walk through its points.
 * @param {HTMLElement} group @param {(key: string) => void} point Gets "" when nothing is pointed at.
 */
export function pointable(group, point) {
  let current = "";
  let isHovered = false; // not by a resting mouse, under which the keys may scroll the page
  /** @param {string} key */
  function choose(key) {
    current = key;
    point(key);
  }
  /** @param {Element | null} element */
  const keyOf = (element) => element?.closest("[data-point]")?.getAttribute("data-point") ?? "";
  /** @param {Event} event */
  const follow = (event) => choose(keyOf(/** @type {Element} */ (event.target)));
  /** @param {number} by */
  function step(by) {
    const visible = [...group.querySelectorAll("[data-point]")].filter((element) => element.getClientRects().length);
    const keys = [...new Set(visible.map(keyOf))];
    choose(keys.at((keys.indexOf(current) + by) % keys.length) ?? "");
  }

  group.tabIndex = 0;
  group.addEventListener("pointermove", (event) => {
    isHovered = event.pointerType === "mouse";
    if (isHovered) follow(event);
  });
  group.addEventListener("pointerleave", () => {
    if (isHovered) choose("");
    isHovered = false;
  });
  group.addEventListener("click", follow);
  group.addEventListener("focus", () => group.matches(":focus-visible") && step(1));
  group.addEventListener("blur", () => choose(""));
  group.addEventListener("keydown", (event) => {
    if (event.target !== group) return;
    if (event.key === "Escape") choose("");
    if (!(event.key in LIST_ARROWS)) return;
    event.preventDefault();
    step(LIST_ARROWS[event.key]);
  });
}
