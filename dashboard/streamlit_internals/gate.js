// A download, a link or a snippet was made in Python's last run. A click on one waits here until Python has taken in
// every edit, and is then repeated on the fresh element.

/**
 * @typedef {object} Component What Streamlit hands to this module.
 * @property {{echo: number}} data The last question that Python has seen. Edits sent before it were seen too.
 * @property {(name: string, value: number) => void} setStateValue
 */

/** @typedef {{name: string, place: number}} Wish An offer, as it can be found again: `place` is among its namesakes. */

const COPY = ".lab.copy button";
const OFFERS = `[data-testid=stDownloadButton] button, [data-testid=stPageLink] a, ${COPY},
  .lab .downloads button, .lab button[data-part=downloads]`;
const FIELDS = ":is(input, textarea):not(.lab *)";
const PRESSED = "[data-testid=stButton], [data-testid=stNumberInput] button, [role=option]";
const SHIELD = "[data-popover-open] [class*=st-key-live-]";
const CAPTURE = { capture: true };
const POLL_MS = 60;
const RECENT_MS = 1000; // a run that ends this soon after an edit may have begun before it
const NOTE_MS = 6000;
const SLIP_PIXELS = 10;

/** The latest component is kept on the window, which outlives this module. */
const tab = /** @type {Window & {beliefGate?: Component}} */ (window);
const note = document.createElement("p");
/** @type {Map<string, Wish>} */
const held = new Map();
/** @type {HTMLInputElement | null} */
let typedIn = null;
let editedAt = -Infinity;
let finishedAt = 0;
let isReplaying = false;
let noteTimer = 0;

/** @param {Component} component */
export default function (component) {
  const installed = Boolean(tab.beliefGate);
  tab.beliefGate = component;
  if (installed) return;
  note.className = "lab gate-note";
  note.setAttribute("aria-live", "polite");
  document.body.append(note);
  watchEdits();
  watchPresses();
  watchClicks();
}

/** @param {EventTarget | null} target @param {string} selector */
const around = (target, selector) => (target instanceof Element ? target.closest(selector) : null);
const app = () => /** @type {HTMLElement} */ (document.querySelector("[data-testid=stApp]"));
const isRunning = () => app().dataset.testScriptState !== "notRunning";
const isBusy = () => isRunning() || Boolean(document.querySelector(".lab[aria-busy], [data-undrawn]"));
const isRecent = () => performance.now() - editedAt < RECENT_MS;
const mayBeUnheard = () => editedAt > finishedAt || isRecent();
const mustWait = () => held.size > 0 || isBusy() || mayBeUnheard() || Boolean(refusal());
const pause = () => new Promise((wake) => setTimeout(wake, POLL_MS));

/** Streamlit shows nothing between sending an edit and starting its run, so the edits themselves are noted. */
function watchEdits() {
  /** @param {Event} event */
  function onEdit({ type, target }) {
    if (!around(target, type === "click" ? PRESSED : FIELDS)) return;
    if (type === "focusout" && target !== typedIn) return;
    if (type === "input" && target instanceof HTMLInputElement) typedIn = target;
    editedAt = performance.now();
  }
  for (const type of ["input", "keydown", "focusout", "click"]) addEventListener(type, onEdit, CAPTURE);
  const observer = new MutationObserver(() => {
    if (!isRunning()) finishedAt = performance.now();
  });
  observer.observe(app(), { attributeFilter: ["data-test-script-state"] });
}

/** A press gives no click if it closes a popover over a picture, or if its offer is redrawn before the release. */
function watchPresses() {
  /** @type {{wish: Wish, x: number, y: number, isShielded: boolean} | null} */
  let press = null;
  /** @param {PointerEvent} event */
  function onDown({ target, button, clientX: x, clientY: y }) {
    const isShielded = target instanceof Element && target.matches(SHIELD);
    const beneath = isShielded ? document.elementsFromPoint(x, y) : [target];
    const offer = beneath.map((element) => around(element, OFFERS)).find(Boolean);
    press = offer && button === 0 ? { wish: wishFor(offer), x, y, isShielded } : null;
  }
  /** @param {PointerEvent} event */
  function onUp({ clientX, clientY }) {
    if (!press || Math.hypot(clientX - press.x, clientY - press.y) > SLIP_PIXELS) return;
    if (press.isShielded || mustWait()) hold(press.wish);
  }
  addEventListener("pointerdown", onDown, CAPTURE);
  addEventListener("pointerup", onUp, CAPTURE);
}

function watchClicks() {
  /** @param {MouseEvent} event */
  function onClick(event) {
    const offer = around(event.target, OFFERS);
    if (!offer || isReplaying || event.button > 1 || !mustWait()) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.detail === 2) return;
    if (event.button === 0) hold(wishFor(offer));
    else say("This link is still being updated. Try again in a moment.");
  }
  addEventListener("click", onClick, CAPTURE);
  addEventListener("auxclick", onClick, CAPTURE);
}

/** @param {Element} offer */
function nameOf(offer) {
  if (offer.matches(COPY)) return "Copy";
  return offer.getAttribute("aria-label") ?? offer.textContent?.trim() ?? "";
}

/** @param {string} name */
function offersNamed(name) {
  const offers = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(OFFERS));
  return [...offers].filter((offer) => nameOf(offer) === name);
}

/** @param {Element} offer @returns {Wish} */
function wishFor(offer) {
  const name = nameOf(offer);
  return { name, place: offersNamed(name).indexOf(/** @type {HTMLElement} */ (offer)) };
}

/** Streamlit keeps the old number where a typed one is out of range, and a popover may close over its complaint. */
function refusal() {
  if (!typedIn || !(typedIn.isConnected || isRecent())) return "";
  const { validity, value, min, max } = typedIn;
  return validity.rangeUnderflow || validity.rangeOverflow ? `${value} is not between ${min} and ${max}` : "";
}

/** @param {Wish} wish */
async function hold(wish) {
  const key = JSON.stringify(wish);
  if (held.has(key)) return;
  held.set(key, wish);
  if (held.size > 1) return;
  if (document.activeElement === typedIn) typedIn?.blur(); // a tap leaves the cursor in its field
  say(`“${wish.name}” will follow once the page is up to date.`, true);
  const obstacle = await catchUp();
  const wishes = [...held.values()];
  held.clear();
  say("");
  for (const each of wishes) replay(each, obstacle);
}

/** Waits until the page shows every edit. Returns why it will not, or nothing. */
async function catchUp() {
  const path = location.pathname;
  let question = 0;
  let quietPolls = 0; // Streamlit hands a picture its data a moment after the run has ended
  let heardUntil = mayBeUnheard() ? -Infinity : editedAt;
  for (;;) {
    await pause();
    if (refusal()) return refusal();
    if (location.pathname !== path) return "you left its page";
    if (app().dataset.testConnectionState !== "CONNECTED") return "the server does not answer";
    quietPolls = isBusy() || (tab.beliefGate?.data.echo ?? 0) < question ? 0 : quietPolls + 1;
    if (quietPolls < 2) continue;
    if (editedAt <= heardUntil) break;
    heardUntil = editedAt;
    question = Date.now();
    tab.beliefGate?.setStateValue("question", question);
  }
  editedAt = -Infinity;
  return "";
}

/** @param {Wish} wish @param {string} obstacle */
function replay({ name, place }, obstacle) {
  const offer = offersNamed(name)[place];
  if (obstacle || !offer) return say(`“${name}” did nothing, because ${obstacle || "the page no longer offers it"}.`);
  isReplaying = true;
  offer.click();
  isReplaying = false;
}

/** @param {string} words */
function say(words, isWaiting = false) {
  note.textContent = words;
  note.classList.toggle("waiting", isWaiting);
  clearTimeout(noteTimer);
  if (words && !isWaiting) noteTimer = window.setTimeout(() => say(""), NOTE_MS);
}
