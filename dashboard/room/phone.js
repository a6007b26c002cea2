// A student's page. It asks the server what to show, and sends one answer at a time.
// routes.py writes it into the page, after the two modules that it imports.
import { numberField, setFields } from "../pictures/lesson_player/answer-fields.js";
import { fill, h } from "../pictures/shared/dom.js";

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
const [place, title, words, form, status, outcome] = ["place", "title", "words", "form", "status", "outcome"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/** @type {Screen | undefined} */
let shown;
/** @type {{ballot: string, answer: unknown, serial: number} | null} */
let unsent = null;
let serial = 0;
let refusal = "";
let wake = () => {};

/** @param {string} text */
function say(text) {
  if (status.textContent !== text) status.textContent = text;
}

/** @param {unknown} answer */
function send(answer) {
  serial += 1;
  unsent = { ballot: shown?.ballot ?? "", answer, serial };
  refusal = "";
  say("Sending…");
  wake();
}

/** @param {unknown} answer A text says what is lacking. */
function sendUnlessLacking(answer) {
  if (typeof answer !== "string") return send(answer);
  refusal = answer;
  say(refusal);
}

/** @param {() => void} submit */
function sendButton(submit) {
  form.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("button", { type: "submit" }, "Send");
}

/** @param {Screen} screen */
function fields(screen) {
  if (screen.stage !== "open" || screen.ask === "nothing") return [];
  if (screen.ask === "witness") {
    const { elements, read } = setFields(
      screen.classes,
      screen.scale,
      Array.isArray(screen.own) ? screen.own : undefined,
    );
    return [elements, sendButton(() => sendUnlessLacking(read()))];
  }
  if (screen.ask === "number") {
    const box = numberField("Your number", screen.ownWords);
    return [h("fieldset", {}, h("legend", {}, "Your number"), box), sendButton(() => send(box.value))];
  }
  return screen.choices.map((choice, at) => h("button", { type: "button", onclick: () => send(at) }, choice));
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
    fill(form, fields(screen));
    const explanation = Object.assign(h("div"), { innerHTML: reveal?.explanation ?? "" });
    fill(
      outcome,
      reveal?.answer && h("h2", {}, `The answer: ${reveal.answer}`),
      explanation,
      split && splitParts(split),
    );
  }
  form.querySelectorAll("[type=button]").forEach((button, at) => {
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

document.addEventListener("visibilitychange", () => wake());
keepUp();
