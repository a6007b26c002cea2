// A clicker's keys, wherever no control has its own use for them.

const FORWARD = ["PageDown", "ArrowRight"];
const BACKWARD = ["PageUp", "ArrowLeft"];
const USES_KEYS = "input, select, textarea, [role=slider], [role=dialog], [role=menu], .picture [tabindex='0']";

/** Listens while `root` is on the page. @param {Element} root @param {() => void} forward @param {() => void} back */
export function followClicker(root, forward, back) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!root.isConnected) return document.removeEventListener("keydown", onKey);
    const isForward = FORWARD.includes(event.key);
    if (!isForward && !BACKWARD.includes(event.key)) return;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.target instanceof Element && event.target.closest(USES_KEYS)) return;
    event.preventDefault();
    if (!event.repeat) (isForward ? forward : back)();
  }
  document.addEventListener("keydown", onKey);
}
