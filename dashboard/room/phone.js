// A student's page. It asks the server what to show, and sends one answer at a time.
// routes.py writes it into the page, after the two modules that it imports.
import { choiceForm, numberForm, setForm } from "../pictures/lesson_player/forms.js";
import { fill, h, morph } from "../pictures/shared/dom.js";

/** @import { Poll, Split } from "../pictures/room/client.js" */

/**
 * @typedef {object} PhoneParts The only HTML, `words` and `explanation`, is made by the server from a lesson file.
 * @property {string} words
 * @property {string[]} choices
 * @property {number} scale
 * @property {number | [number[], number] | null} own
 * @property {string} ownWords
 * @property {string} earlierWords The answer in an earlier round.
 * @property {number} serial
 * @property {{answer: string, explanation: string, isRight: boolean | null}} [reveal]
 */
/** @typedef {Poll & PhoneParts} Screen */

const POLL_MS = 1500;
const PATIENCE_MS = 8000;
const code = location.pathname.split("/").pop() ?? "";
const IDS = ["place", "title", "words", "form", "status", "outcome", "join"];
const [place, title, words, form, status, outcome, join] = IDS.map((id) => document.querySelectorAll(`#${id}`)[0]);

/** @type {Screen | undefined} */
let shown;
/** @type {{ballot: string, answer: unknown, serial: number} | null} */
let unsent = null;
let serial = 0;
let refusal = "";
let wake = () => {};

const say = (/** @type {string} */ text) => morph(status, text);

/** @param {unknown} answer */
function send(answer) {
  serial += 1;
  unsent = { ballot: shown?.ballot ?? "", answer, serial };
  refusal = "";
  say("Sending…");
  wake();
}

/** @param {Screen} screen */
function formOf({ stage, ask, choices, classes, scale, own, ownWords }) {
  if (stage !== "open" || ask === "nothing") return null;
  if (ask === "witness") return setForm(classes, scale, "Send", send, Array.isArray(own) ? own : undefined);
  return ask === "number" ? numberForm("Send", send, ownWords) : choiceForm(choices, send);
}

/** @param {Split} split */
function splitParts({ rows, totals }) {
  const bar = (/** @type {number} */ count, /** @type {number} */ round) => {
    const text = `${totals.length > 1 ? `Round ${round + 1}: ` : ""}${count} of ${totals[round]}`;
    const share = h("progress", { max: totals[round] || 1, value: count, "aria-hidden": "true" });
    return h("div", { class: "bar" }, share, h("span", {}, text));
  };
  const parts = rows.map(({ label, counts, isRight }) =>
    h("div", {}, h("p", {}, isRight ? `✓ ${label}` : label), ...counts.map(bar)),
  );
  return parts.length ? [h("h2", {}, "What the room said"), ...parts] : [];
}

/** @param {Screen} screen */
function statusOf({ ask, stage, ownWords, earlierWords, reveal }) {
  if (ask === "nothing") return "There is nothing to answer here. Look at the big screen.";
  if (stage === "open") {
    return ownWords ? `Counted: ${ownWords}. You can change it until the vote closes.` : "The vote is open.";
  }
  if (reveal?.isRight) return `✓ Right: ${ownWords}.`;
  if (earlierWords && !ownWords) return `The vote has closed. In an earlier round you said: ${earlierWords}.`;
  return `The vote has closed. ${ownWords ? `You said: ${ownWords}.` : "You gave no answer."}`;
}

/** Only a new round or stage rebuilds the page, so that nothing half typed is lost. @param {Screen} screen */
function show(screen) {
  if (!screen.ballot) return showOnly("You are in the room", "Wait for the first question.");
  serial = Math.max(serial, screen.serial);
  if (screen.ballot !== shown?.ballot || screen.stage !== shown.stage) {
    const { reveal, split } = screen;
    place.textContent = `Room ${code.toUpperCase()}${screen.round > 1 ? `, round ${screen.round}` : ""}`;
    title.textContent = screen.title;
    words.innerHTML = screen.words;
    fill(form, formOf(screen));
    const explanation = Object.assign(h("div"), { innerHTML: reveal?.explanation ?? "" });
    const answer = reveal?.answer && h("h2", {}, `The answer: ${reveal.answer}`);
    fill(outcome, answer, explanation, split && splitParts(split));
  }
  form.querySelectorAll(".lesson-choices button").forEach((button, at) => {
    button.setAttribute("aria-pressed", String(at === screen.own));
  });
  shown = screen;
  say(refusal || statusOf(screen));
}

/** @param {string} heading @param {string} text */
function showOnly(heading, text) {
  shown = undefined;
  title.textContent = heading;
  for (const part of [words, form, outcome]) part.replaceChildren();
  say(text);
}

/** Sends the waiting answer, or else asks for news. An answer waits until the server has taken or refused it. */
async function exchange() {
  const sending = unsent;
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(sending) };
  const signal = AbortSignal.timeout?.(PATIENCE_MS);
  const response = await fetch(`./${code}/${sending ? "answer" : "state"}`, { ...(sending && post), signal });
  const reply = await response.json();
  if (response.status === 429 || response.status >= 500) return say(reply.refusal);
  if (unsent !== sending) return;
  unsent = null;
  join.toggleAttribute("hidden", response.status !== 404);
  if (response.ok) {
    if (shown && (reply.ballot !== shown.ballot || reply.stage !== shown.stage)) forgetRefusalSoon();
    return show(reply);
  }
  if (!sending) return showOnly("You are not in a room", reply.refusal);
  refusal = reply.refusal;
  say(refusal);
}

/** A refusal outlasts the change that caused it for long enough to be read. */
function forgetRefusalSoon() {
  const old = refusal;
  setTimeout(() => {
    if (refusal === old) refusal = "";
  }, POLL_MS);
}

async function keepUp() {
  for (;;) {
    const woken = new Promise((resolve) => {
      wake = () => resolve(null);
    });
    await exchange().catch(() => say(`No connection. ${unsent ? "Your answer is not sent yet. " : ""}Trying again…`));
    await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, POLL_MS))]);
  }
}

join.toggleAttribute("hidden", Boolean(code));
document.addEventListener("visibilitychange", () => wake());
if (code) keepUp();
else showOnly("Join a room", "");
