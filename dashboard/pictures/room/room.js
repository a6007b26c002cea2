// The teacher's panel: one button, or the bar of an open room with a layer over the picture.
import { fill, h, s } from "../shared/dom.js";
import { saveFile } from "../shared/downloads.js";
import { forgetRoom, openRoom, Refusal, ROUTES, request, requestJson, roomCode } from "./client.js";
import { askSheet, button, joinSheet, resultsSheet, splitSheet, witnessSheet } from "./sheets.js";

/** @import { Invitation, RoomState } from "./client.js" */
/** @typedef {{lesson: string, step: number, revealed: boolean, asks: boolean}} Content */
/** @typedef {"" | "join" | "split" | "ask" | "results"} Sheet */

const POLL_MS = 400;
const NO_CONNECTION = "The server does not answer. Trying again…";
const AGAIN_KEYS = ["a", "A", "b", "B", "."]; // a clicker's third button sends "b" or "."
const HEADINGS = { join: "Join the room", split: "What the room said", ask: "Ask the witnesses", results: "Results" };

/** @type {import("../shared/mount.js").Build<Content, undefined>} */
export default function build(root) {
  /** @type {Content} */
  let content;
  /** @type {RoomState | null} */
  let state = null;
  /** @type {Invitation | null} */
  let invitation = null;
  /** @type {Sheet} */
  let sheet = "";
  let followed = "";
  let drawnSheet = "";
  let isPolling = false;
  let queue = Promise.resolve();

  const phone = s("rect", { x: 4, y: 1, width: 8, height: 14, rx: 2 });
  const opener = button("Open a room", () => attempt(open));
  opener.prepend(s("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, phone));
  const join = button("", () => toggle("join"));
  const count = h("span", { class: "room-count", role: "status", "data-testid": "room-count" });
  const next = h("button", { type: "button", class: "room-next", onclick: () => attempt(advance) });
  const again = button("Ask again", () => attempt(() => move("again")));
  const split = button("Split", () => toggle("split"));
  const others = [button("Witnesses", () => toggle("ask")), button("Results", () => toggle("results"))];
  const bar = h("div", { class: "room-bar" }, join, count, next, again, split, others);
  const own = h("p", { class: "sentence brief" });
  const notice = h("p", { class: "room-notice", role: "alert" });
  const layer = h("section", { class: "room-layer", "aria-label": "The room" });
  fill(root, opener, bar, own, notice, layer);

  /** Requests go one at a time, so that none overtakes another. @param {() => Promise<unknown>} work */
  function enqueue(work) {
    queue = queue.then(work).then(draw, (fault) => {
      const isRefusal = fault instanceof Refusal;
      if (isRefusal && [403, 404].includes(fault.status)) leave();
      notice.textContent = isRefusal ? fault.message : NO_CONNECTION;
      draw();
    });
    return queue;
  }

  /** @param {() => Promise<unknown>} work */
  function attempt(work) {
    notice.textContent = "";
    enqueue(work);
  }

  async function open() {
    if (!roomCode()) await openRoom();
    await refresh();
    sheet = "join";
  }

  function leave() {
    forgetRoom();
    state = invitation = null;
    sheet = followed = "";
  }

  /** Tells the room where the page is, if it has not heard yet, and otherwise asks for its count. */
  async function refresh() {
    if (!roomCode()) {
      state = invitation = null;
      return;
    }
    invitation ??= await requestJson("invitation", { address: ROUTES });
    const place = JSON.stringify([roomCode(), content]);
    await steer(place === followed ? "state" : "follow", content);
    followed = place;
    if (notice.textContent === NO_CONNECTION) notice.textContent = "";
  }

  /** A new round or stage puts the layer away, except to show the split. @param {string} action @param {object} body */
  async function steer(action, body) {
    const before = state?.poll;
    state = await requestJson(action, body);
    const poll = state?.poll;
    if (poll?.ballot !== before?.ballot || poll?.stage !== before?.stage)
      sheet = poll?.stage === "split" ? "split" : "";
  }

  /** @param {string} action */
  const move = (action) => steer(action, { ballot: state?.poll?.ballot });

  /** The room's next stage, as its label and its action. */
  function nextStage() {
    const poll = state?.poll;
    if (!poll || poll.ask === "nothing" || poll.stage === "revealed") return null;
    if (poll.stage === "open") return { label: "Close the vote", action: "close" };
    if (poll.stage === "closed") return { label: "Show the split", action: "split" };
    if (state?.isOwn) return { label: "Back to the lesson", action: "resume" };
    return { label: "Reveal", action: "reveal" };
  }

  async function advance() {
    const action = nextStage()?.action;
    if (action === "reveal") document.dispatchEvent(new Event("belief-reveal"));
    else if (action) await move(action);
  }

  const canAskAgain = () => state?.poll?.stage === "closed" || state?.poll?.stage === "split";

  /** @param {Sheet} wanted */
  function toggle(wanted) {
    sheet = sheet === wanted ? "" : wanted;
    draw();
  }

  /** @param {string} kind @param {object} [body] */
  function download(kind, body) {
    attempt(async () => saveFile(`room-${kind}.csv`, await (await request(kind, body)).blob()));
  }

  /** @param {RoomState} room */
  function sheetOf(room) {
    if (sheet === "join") return invitation && joinSheet(invitation);
    if (sheet === "results") return resultsSheet(room, download, () => attempt(() => request("end").then(leave)));
    if (sheet === "ask") return askSheet(room.hasProbe, attempt, (question) => attempt(() => steer("ask", question)));
    if (!room.poll?.split) return null;
    return room.poll.ask === "witness" ? witnessSheet(room.poll.split, attempt) : splitSheet(room.poll.split);
  }

  /** This runs at every poll, so it touches only what has changed. */
  function draw() {
    const poll = state?.poll;
    const stage = nextStage();
    opener.classList.toggle("absent", Boolean(state));
    bar.classList.toggle("absent", !state);
    next.classList.toggle("absent", !stage);
    again.classList.toggle("absent", !canAskAgain());
    split.classList.toggle("absent", !poll?.split || poll.ask === "nothing");
    layer.classList.toggle("absent", !state || !sheet);
    write(own, state?.isOwn && poll ? poll.title : "");
    const wanted = state ? JSON.stringify([sheet, poll?.ballot, poll?.stage, sheet === "results" && state.frames]) : "";
    if (state && sheet && wanted !== drawnSheet) {
      const putAway = button("Put away", () => toggle(sheet));
      fill(layer, h("header", {}, h("h2", {}, HEADINGS[sheet]), putAway), sheetOf(state));
    }
    drawnSheet = wanted;
    if (!state) return;
    write(join, `Room ${roomCode()}`);
    write(count, countWords(state));
    write(next, stage?.label ?? "");
  }

  async function keepUp() {
    isPolling = true;
    while (root.isConnected) {
      await enqueue(refresh);
      await new Promise((wake) => setTimeout(wake, POLL_MS));
    }
    isPolling = false;
  }

  document.addEventListener("belief-advance", (event) => {
    if (!root.isConnected || !roomCode() || notice.textContent === NO_CONNECTION) return;
    const isBehind = followed !== JSON.stringify([roomCode(), content]);
    const hasStage = isBehind ? content.asks && !content.revealed : nextStage();
    if (!hasStage) return;
    event.preventDefault();
    attempt(advance);
  });

  document.addEventListener("keydown", (event) => {
    if (!root.isConnected || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") return toggle(sheet);
    const isTyping = event.target instanceof Element && event.target.closest("input, select, textarea");
    if (!isTyping && AGAIN_KEYS.includes(event.key)) attempt(async () => canAskAgain() && move("again"));
  });

  return (latest) => {
    content = latest;
    draw();
    if (isPolling) enqueue(refresh);
    else keepUp();
  };
}

/** @param {Element} element @param {string} text */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {RoomState} state */
function countWords({ poll, count }) {
  if (!poll || poll.ask === "nothing") return "Nothing to answer in this step";
  const round = poll.round > 1 ? `Round ${poll.round}: ` : "";
  return `${round}${count} answered${poll.stage === "open" ? "" : ", vote closed"}`;
}
