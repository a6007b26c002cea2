// One mass from typed counts, with the same slider and answers as on the plane.
import { fill } from "../shared/dom.js";
import { answerPanel } from "./intervals/answer-panel.js";
import { Answer } from "./lookup.js";

/** @import { Link } from "../shared/mount.js" */
/** @import { Choice, Model, Table } from "./payloads.js" */

/** @param {HTMLElement} root @param {Link} link */
export default function (root, link) {
  /** @type {Answer} */
  let answer;
  /** @type {Choice} */
  let state;
  const panel = answerPanel(root, link, { change, rememberC });
  fill(root, panel.element, panel.sentence, panel.offers());

  /** @param {Partial<Choice>} changes @param {boolean} final */
  function change(changes, final) {
    Object.assign(state, changes);
    panel.draw({ answer, ...state });
    if (final) link.report(changes);
  }

  function rememberC() {
    const { c } = state;
    return () => change({ c }, false);
  }

  /** @param {{model: Model, table: Table, state: Choice}} content */
  return (content) => {
    answer = new Answer(content.model, content.table, 0);
    if (link.settled() && !panel.moving()) state = { ...content.state };
    panel.draw({ answer, ...state });
  };
}
