// What the layer over the picture can show.

import { answerBoard } from "../answer_board/board.js";
import { button } from "../lesson_player/forms.js";
import { isKept, keep, recall } from "../lesson_player/storage.js";
import { fill, h } from "../shared/dom.js";
import { requestJson } from "./client.js";

/** @import { Invitation, RoomState, Split } from "./client.js" */
/** @typedef {(work: () => Promise<unknown>) => void} Attempt Runs some work in its turn, and shows its refusal. */

const FIRST_CHOICE = { rule: "dempster", position: 0 };
const RETRY_MS = 1000;

/** @param {Invitation} invitation */
export function joinSheet({ obstacle, links }) {
  const code = h("img", { alt: "QR code of the room's address" });
  const address = h("a", { target: "_blank", "data-testid": "room-address" });
  const options = links.map((link) => h("option", {}, new URL(link.address).hostname));
  const networks = h("select", { onchange: showLink }, options);
  function showLink() {
    const link = links[networks.selectedIndex];
    code.src = link.qr;
    address.href = address.textContent = link.address;
  }
  showLink();
  const advice = {
    "": ["Scan the code, or type the address. You need no account and no name."],
    offline: ["Phones cannot reach this room, because this computer is on no network. Join one."],
    localhost: [
      "Phones cannot reach this room, because Belief Lab listens on this computer only. To let them in, restart with ",
      h("code", {}, "belief-lab --server.address 0.0.0.0"),
      " on a network that you trust. To try the room here, open its address in another window.",
    ],
  };
  const words = h(
    "div",
    {},
    address,
    h("p", { class: obstacle && "sentence" }, advice[obstacle]),
    links.length > 1 && h("label", {}, "If phones cannot connect, try another of this computer's networks: ", networks),
    !isKept() && h("p", {}, "This browser refuses storage, so a reload would lose the room."),
  );
  return h("div", { class: "room-join" }, code, words);
}

/** @param {Split} split */
export function splitSheet({ rows, totals }) {
  /** @param {number} count @param {number} round */
  function bar(count, round) {
    const percent = (100 * count) / (totals[round] || 1);
    return h(
      "div",
      { class: round < totals.length - 1 ? "room-share earlier" : "room-share" },
      totals.length > 1 && h("span", {}, `Round ${round + 1}`),
      h("div", {}, h("i", { style: `width: ${percent}%` })),
      h("b", {}, `${count} (${Math.round(percent)}%)`),
    );
  }
  const items = rows.map(({ label, counts, isRight }) =>
    h("li", {}, h("span", { class: isRight && "holds" }, isRight && "✓ ", label), h("div", {}, counts.map(bar))),
  );
  return h("ul", { class: "room-split", "data-testid": "room-split" }, items);
}

/** The browser keeps the rule and the discount under `key`. @param {Split} split @param {string} key @param {Attempt} attempt */
export function boardSheet({ totals }, key, attempt) {
  const choice = { ...FIRST_CHOICE, ...recall(key) };
  const options = totals.flatMap((total, at) => total > 0 && h("option", { value: at + 1 }, `Round ${at + 1}`));
  const rounds = h("select", { "aria-label": "Round", onchange: load }, options);
  rounds.selectedIndex = rounds.length - 1;
  const board = answerBoard(choice.position, (changes) => {
    keep(key, Object.assign(choice, changes));
    if (changes.rule) load();
  });
  let latest = {};
  function load() {
    const wanted = { rule: choice.rule, round: Number(rounds.value) };
    latest = wanted;
    board.clear();
    attempt(async () => {
      try {
        const loaded = await requestJson("board", wanted);
        if (latest === wanted) board.draw(loaded);
      } catch (error) {
        setTimeout(() => latest === wanted && board.element.offsetParent && load(), RETRY_MS);
        throw error;
      }
    });
  }
  load();
  return h("div", { class: "room-board" }, totals.length > 1 && rounds, board.element);
}

/** @param {(question: object) => Promise<void>} ask */
export function askSheet(ask) {
  const text = h("input", { type: "text", required: true });
  const classes = h("input", { type: "text", required: true, placeholder: "cat, dog, fox" });
  let isAsking = false;
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (isAsking) return;
    isAsking = true;
    await ask({ text: text.value, classes: classes.value });
    isAsking = false;
  }
  return h(
    "form",
    { class: "room-form", onsubmit },
    h("p", {}, "Each student names the classes that it could be, and says how sure they are."),
    h("label", {}, "Your question", text),
    h("label", {}, "2 to 10 classes, with commas between them", classes),
    h("button", { class: "room-next" }, "Ask the room"),
  );
}

/** @param {RoomState} state @param {(number: number) => void} returnTo */
export function questionButtons({ asked }, returnTo) {
  const rows = asked.map(({ number, title, count }) => button(`${title} (${count} answered)`, () => returnTo(number)));
  return rows.length ? rows : h("p", {}, "No question has been asked yet.");
}

/** @param {RoomState} state @param {(kind: string, name: string, body?: object) => void} download @param {() => void} end */
export function resultsSheet({ frames }, download, end) {
  const ending = h("div");
  const warn = () => fill(ending, "Ending the room deletes its answers. ", button("End it and delete them", end));
  return h(
    "div",
    { class: "room-form" },
    button("Download the results (CSV)", () => download("results", "results")),
    frames.map((classes, k) =>
      button(`Download the witnesses' answers on ${classes.join(", ")} (CSV)`, () =>
        download("witnesses", `witnesses-${k + 1}`, { classes }),
      ),
    ),
    h("p", {}, "A clicker's forward key closes the vote, shows the split, and reveals. The A key asks again."),
    fill(ending, button("End the room", warn)),
  );
}
