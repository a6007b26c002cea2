// The teacher's panel: one button, or the bar of an open room with a layer over the picture.
// The server owns an open room's step and stage. The panel sends it the teacher's moves, and makes the page follow.

import { takesText } from "../lesson_player/clicker.js";
import { button } from "../lesson_player/forms.js";
import { saveFile } from "../shared/controls/downloads.js";
import { display, fill, h, morph, s } from "../shared/dom.js";
import { forgetRoom, openRoom, Refusal, ROUTES, request, requestJson, roomCode } from "./client.js";
import { askSheet, boardSheet, joinSheet, questionButtons, resultsSheet, splitSheet } from "./sheets.js";

/** @import { Invitation, RoomState } from "./client.js" */
/** @typedef {{lesson: string, step: number}} Place */
/**
 * @typedef {object} Content
 * @property {string} lesson
 * @property {number} step 0 on the outline and the definitions.
 * @property {boolean} revealed
 * @property {boolean} isAside Whether the teacher chose one of those two, which leaves the room where it is.
 * @property {Record<string, number>} steps How many each lesson has.
 */
/** @typedef {"" | "join" | "split" | "ask" | "questions" | "results"} Sheet */

const POLL_MS = 400;
const LOST_POLL_MS = 3000;
const NO_CONNECTION = "The server does not answer. Trying again…";
const HEADINGS = {
  join: "Join the room",
  split: "What the room said",
  ask: "Ask the witnesses",
  questions: "Return to a question",
  results: "Results",
};

/** @type {import("../shared/mount.js").Build<Content, undefined>} */
export default function build(root, link) {
  /** @type {Content} */
  let content;
  /** @type {RoomState | null} */
  let state = null;
  /** @type {Invitation | null} */
  let invitation = null;
  /** @type {Sheet} */
  let sheet = "";
  let guess = 0; // what the teacher answered in this tab, if that was how the step was revealed
  let isMoving = false;
  let drawnSheet = "";
  let isPolling = false;
  let queue = Promise.resolve();
  let lostCode = ""; // of a room that the server does not know; its key is kept, as another rooms file may hold it
  const revealed = new Set(); // the steps that the room has revealed
  const marks = document.documentElement.dataset;
  const holdsRoom = () => ![lostCode, ""].includes(roomCode());

  const phone = s("rect", { x: 4, y: 1, width: 8, height: 14, rx: 2 });
  const opener = button("Open a room", () => attempt(open));
  opener.prepend(s("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, phone));
  const join = button("", () => toggle("join"));
  const count = h("span", { class: "room-count", role: "status", "data-testid": "room-count" });
  const next = button("", advance, "room-next");
  const again = button("Ask again", () => attempt(() => move("again")));
  const split = button("Split", () => toggle("split"));
  const others = [
    button("Witnesses", () => toggle("ask")),
    button("Questions", () => toggle("questions")),
    button("Results", () => toggle("results")),
  ];
  const bar = h("div", { class: "room-bar" }, join, count, next, again, split, others);
  const own = h("p", { class: "sentence brief" });
  const notice = h("p", { class: "room-notice", role: "alert" });
  const fault = h("small", { role: "status", "data-testid": "room-fault" });
  const layer = h("section", { class: "room-layer", "aria-label": "The room" });
  const questions = h("div", { class: "room-form" });
  const unveiling = h("style");
  fill(root, opener, bar, own, fault, notice, layer, unveiling);

  /** Requests go one at a time, so that none overtakes another. @param {() => Promise<unknown>} work */
  function enqueue(work) {
    queue = queue.then(work).then(draw, (error) => {
      const isRefusal = error instanceof Refusal;
      const isLost = isRefusal && [403, 404].includes(error.status);
      if (state || !isLost) morph(notice, isRefusal ? error.message : NO_CONNECTION);
      else if (notice.textContent === NO_CONNECTION) morph(notice, "");
      if (isLost) leave();
      draw();
    });
    return queue;
  }

  /** @param {() => Promise<unknown>} work */
  function attempt(work) {
    notice.textContent = "";
    return enqueue(work);
  }

  async function open() {
    if (!holdsRoom()) await openRoom();
    await refresh();
    if (!state?.place && exists(content)) await move("go", here());
    sheet = "join";
  }

  function leave() {
    lostCode = roomCode();
    revealed.clear();
    fill(questions);
    state = invitation = null;
    sheet = "";
  }

  async function refresh() {
    if (!roomCode()) return leave();
    // A restart or another network changes the address.
    if (!invitation || sheet === "join") invitation = await requestJson("invitation", { address: ROUTES });
    await steer("state", {});
    if (lostCode || notice.textContent === NO_CONNECTION) notice.textContent = lostCode = "";
  }

  /** A new round or stage puts the layer away, except to show the split. @param {string} action @param {object} body */
  async function steer(action, body) {
    const before = state?.poll;
    state = await requestJson(action, body);
    const poll = state?.poll;
    if (state?.isRevealed) revealed.add(encodeURIComponent(`${state.place?.lesson}/${state.place?.step}`));
    if (poll?.ballot !== before?.ballot || poll?.stage !== before?.stage)
      sheet = poll?.stage === "split" || (poll?.split && poll.ask === "witness") ? "split" : "";
    if (!content.isAside || action !== "state") follow();
  }

  /** @param {string} action @param {object} [body] */
  const move = (action, body) => steer(action, { ballot: state?.poll?.ballot, ...body });

  const here = () => ({ lesson: content.lesson, step: content.step });

  /** A lesson's file may have gone since the room went there. @param {Place | null | undefined} place */
  const exists = (place) => Boolean(place && place.step >= 1 && place.step <= content.steps[place.lesson]);

  /** The changes that would bring the page to where the room is, or null if it is there. */
  function lag() {
    if (!state?.place || !exists(state.place)) return state && content.revealed ? { guess: null } : null;
    const { place, isRevealed } = state;
    if (place.lesson !== content.lesson || place.step !== content.step)
      return { ...place, guess: isRevealed ? 0 : null };
    return isRevealed === content.revealed ? null : { guess: isRevealed ? guess : null };
  }

  function follow() {
    const changes = lag();
    if (!changes || !link.settled() || !root.isConnected) return;
    link.report(changes);
    guess = 0;
  }

  /** Nothing moves or is revealed from a page that does not yet show where the room is. */
  const isInStep = () => Boolean(state) && !isMoving && (content.isAside || !lag());

  /** @param {Place} place @param {boolean} reveals */
  async function go(place, reveals) {
    const ballot = state?.poll?.ballot;
    isMoving = true;
    await attempt(() => steer("go", { ...place, reveals, ballot }));
    isMoving = false;
  }

  /** The room's next stage, as its label and its action. */
  function nextStage() {
    const poll = state?.poll;
    if (!poll || poll.ask === "nothing" || poll.stage === "revealed") return null;
    if (poll.stage === "open") return { label: "Close the vote", action: "close" };
    if (poll.stage === "closed") return { label: "Show the split", action: "split" };
    if (state?.isOwn) return { label: "Back to the lesson", action: "resume" };
    return { label: "Reveal", action: "reveal" };
  }

  /** Quick presses may close the vote and show the split. Only one that is made at the split goes further. */
  function advance() {
    const { number } = state ?? {};
    const action = nextStage()?.action;
    if (lag()) return follow();
    if (action === "reveal") return isInStep() && go(here(), true);
    return attempt(async () => {
      const due = state?.number === number && nextStage()?.action;
      if (due && (due === action || due === "split")) await move(due);
    });
  }

  const canAskAgain = () => state?.poll?.stage === "closed" || state?.poll?.stage === "split";

  /** @param {Sheet} wanted */
  function toggle(wanted) {
    sheet = sheet === wanted ? "" : wanted;
    draw();
  }

  /** @param {string} kind @param {string} name @param {object} [body] */
  function download(kind, name, body) {
    attempt(async () => saveFile(`room-${roomCode()}-${name}.csv`, await (await request(kind, body)).blob()));
  }

  /** @param {number} number */
  function returnTo(number) {
    sheet = "";
    attempt(() => steer("return", { number }));
  }

  /** @param {RoomState} room */
  function sheetOf(room) {
    if (sheet === "join") return invitation && joinSheet(invitation);
    if (sheet === "results")
      return resultsSheet(room, download, () => attempt(() => request("end").then(forgetRoom).then(leave)));
    if (sheet === "questions") return questions;
    if (sheet === "ask") return askSheet((question) => attempt(() => steer("ask", question)));
    if (!room.poll?.split?.totals.some(Boolean)) return h("p", {}, "Nobody has answered.");
    if (room.poll.ask !== "witness") return splitSheet(room.poll.split);
    return boardSheet(room.poll.split, `board/${roomCode()}/${room.number}`, attempt);
  }

  /** The page hides every answer, as `veil` in app_pages/lessons/room.py explains. Without a room, all may show. */
  function liftVeil() {
    const mayShow = holdsRoom() ? [...revealed].join(" ") : "all";
    if (marks.mayShow !== mayShow) marks.mayShow = mayShow;
    const selectors = holdsRoom() ? [...revealed].map((name) => `[data-reveals="${name}"]`) : ["[data-reveals]"];
    morph(unveiling, `:is(${selectors.join(", ")}) { visibility: inherit !important; }`);
  }

  /** This runs at every poll, so it touches only what has changed. */
  function draw() {
    const poll = state?.poll;
    const stage = nextStage();
    liftVeil();
    display(opener, !state);
    display(bar, state);
    display(next, stage);
    display(again, canAskAgain());
    display(split, poll?.split && poll.ask !== "nothing");
    display(layer, state && sheet);
    morph(own, state?.isOwn && poll?.title);
    morph(fault, state?.fault);
    layer.classList.toggle("is-wide", Boolean(state?.isOwn));
    if (sheet) layer.style.setProperty("--top", `${Math.max(0, root.getBoundingClientRect().bottom)}px`);
    const listed = [sheet === "results" && state?.frames, sheet === "join" && invitation];
    const wanted = state ? JSON.stringify([sheet, poll?.ballot, poll?.stage, listed]) : "";
    if (state && sheet && wanted !== drawnSheet) {
      const putAway = button("Put away", () => toggle(sheet));
      fill(layer, h("header", {}, h("h2", {}, HEADINGS[sheet]), putAway), sheetOf(state));
    }
    if (state && sheet === "questions") morph(questions, questionButtons(state, returnTo));
    drawnSheet = wanted;
    if (!state) return;
    morph(join, `Room ${roomCode()}`);
    morph(count, countWords(state));
    morph(next, stage?.label);
  }

  async function keepUp() {
    isPolling = true;
    while (root.isConnected) {
      await enqueue(refresh);
      await new Promise((wake) => setTimeout(wake, lostCode ? LOST_POLL_MS : POLL_MS));
    }
    isPolling = false;
    delete marks.mayShow; // another tab may open a room before this one comes back to the lessons
  }

  document.addEventListener("belief-advance", (event) => {
    if (!root.isConnected || !holdsRoom()) return;
    const isAstray = !state?.isOwn && !exists(state?.place) && exists(content);
    if (isInStep() && !lag() && !isAstray && !nextStage()) return; // the player knows where a step leads
    event.preventDefault();
    if (!isInStep()) return;
    if (isAstray) go(here(), false);
    else advance();
  });

  document.addEventListener("belief-back", (event) => {
    if (!root.isConnected || !state?.isOwn) return;
    event.preventDefault();
    attempt(() => move("resume"));
  });

  document.addEventListener("belief-move", (event) => {
    const { guess: given, ...changes } = /** @type {CustomEvent} */ (event).detail;
    if (!root.isConnected || !holdsRoom() || changes.sheet) return;
    if (state?.isRevealed && content.revealed && typeof given === "number") return; // another look at the answer
    event.preventDefault();
    if (!isInStep()) return;
    if (state?.isOwn && !changes.lesson) return attempt(() => move("resume"));
    const isBack = given === null && !changes.step; // a revealed step stays revealed, so Back leaves it
    const place = { ...here(), ...(isBack ? { step: content.step - 1 } : changes) };
    guess = given ?? 0;
    if (exists(place)) go(place, typeof given === "number");
  });

  document.addEventListener("keydown", (event) => {
    if (!root.isConnected || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") return toggle(sheet);
    if (!state || event.key.toLowerCase() !== "a" || takesText(event.target)) return;
    event.preventDefault(); // a focused list would jump to its entry with an A
    attempt(async () => canAskAgain() && move("again"));
  });

  return (latest) => {
    content = latest;
    draw();
    if (!content.isAside) follow();
    if (!isPolling) keepUp();
  };
}

/** @param {RoomState} state */
function countWords({ poll, count }) {
  if (!poll || poll.ask === "nothing") return "Nothing to answer in this step";
  const round = poll.round > 1 ? `Round ${poll.round}: ` : "";
  return `${round}${count} answered${poll.stage === "open" ? "" : ", vote closed"}`;
}
