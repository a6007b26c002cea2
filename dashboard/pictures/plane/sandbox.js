// One mass from typed counts, with the same slider and answers as on the plane.
import { answer } from "./answers.js";
import { fill, h } from "../shared/dom.js";
import { verdict } from "./answer-panel.js";

export default function (root, link) {
  let model, found, state;
  const said = verdict((settings, final) => {
    said.draw(model, found, Object.assign(state, settings));
    if (final) link.report(settings);
  }, () => state.c);
  fill(root, h("div", { class: "stage" }, said.panel, said.along), said.sentence);

  return (content) => {
    ({ model } = content);
    found = answer(model, content.table, 0);
    if (link.settled() && !said.moving()) state = { ...content.state };
    said.remeasure();
    said.draw(model, found, state);
  };
}
