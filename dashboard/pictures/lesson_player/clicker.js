// The keys of a presenter's clicker, which work whatever has the focus.

const FORWARD = ["PageDown", "ArrowRight"];
const BACKWARD = ["PageUp", "ArrowLeft"];
const USES_ARROWS = "input, select, [role=slider], [role=dialog], [role=menu], .picture [tabindex='0']";
const TAKES_TEXT = "textarea, input:not([type=range], [type=checkbox], [type=radio], [role=combobox])";

/** @param {EventTarget | null} target */
export const takesText = (target) => target instanceof Element && target.matches(TAKES_TEXT);

/**
 * Page Down and Page Up are always the clicker's. The arrows stay with a text field, and with a control that was
 * reached by the keyboard. In homework they stay with any control, where they make a fine adjustment.
 * @param {Element} root @param {() => void} forward @param {() => void} back @param {() => boolean} isLecture
 */
export function followClicker(root, forward, back, isLecture = () => true) {
  let wasPointed = false;

  /** @param {EventTarget | null} target */
  function keepsArrows(target) {
    const isControl = target instanceof Element && target.closest(USES_ARROWS);
    return takesText(target) || (isControl && !(wasPointed && isLecture()));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!root.isConnected) return removeEventListener("keydown", onKey, { capture: true });
    if (event.key === "Tab") wasPointed = false;
    const isForward = FORWARD.includes(event.key);
    if (!isForward && !BACKWARD.includes(event.key)) return;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key.startsWith("Arrow") && keepsArrows(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (isForward) forward();
    else if (!roomTakes("belief-back")) back();
  }

  function onPointer() {
    wasPointed = true;
  }

  addEventListener("keydown", onKey, { capture: true });
  addEventListener("pointerdown", onPointer, { capture: true });
}

/**
 * Offers a press or a move to an open room, which owns the step. Returns whether the room took it.
 * @param {"belief-advance" | "belief-back" | "belief-move"} type @param {import("../shared/mount.js").Changes} [detail]
 */
export const roomTakes = (type, detail) => !document.dispatchEvent(new CustomEvent(type, { cancelable: true, detail }));
