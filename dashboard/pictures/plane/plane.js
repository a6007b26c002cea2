// The plane page. While the probe moves it shows the answer of the grid cell beneath it; on release
// Python answers for the exact point.
import { answer, known, looksOf } from "./answers.js";
import { chips, radios, showParts, table } from "../shared/widgets.js";
import { equals } from "../shared/numbers.js";
import { fill, h } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { cellAt, map } from "./map.js";
import { countsText } from "./reason.js";
import { verdict } from "./answer-panel.js";

export default function (root, link) {
  let content, field, state, probe, pinned;

  function change(settings, final) {
    Object.assign(state, settings);
    if (settings.probe) probe = locate(settings.probe);
    render();
    if (final) link.report(settings);
  }

  /** The exact answer if Python has given one for this point, or else that of its cell. */
  function locate(point) {
    const row = content.places.findIndex((place) => String(place.at) === String(point));
    if (row >= 0) return { found: answer(field.model, content.table, row), ...content.places[row] };
    const cell = cellAt(field, point);
    return { found: answer(field.model, field.table, field.cells.mass[cell]), c: field.cells.c[cell], counted: plane.countedAt(cell) };
  }

  const plane = map((point, final) => change({ probe: point }, final));
  const source = radios("Where C comes from", [["data", "from the data"], ["hand", "by hand"]], (mode) =>
    change({ c: mode === "data" ? null : probe.c }, true));
  source.element.dataset.part = "c";
  const said = verdict(change, () => state.c, source.element);
  const background = radios("Background", [["decisions", "Decisions"], ["conformity", "Conformity"], ["width", "Interval width"]],
    (value) => change({ background: value }, true));
  background.element.dataset.part = "background";
  const inputs = ["x", "y"].map((axis, k) => h("input", {
    type: "number", step: "any", "aria-label": `Probe ${axis}`,
    onchange({ target }) {
      if (target.value !== "" && target.checkValidity()) change({ probe: state.probe.with(k, target.valueAsNumber) }, true);
      else target.reportValidity();
    },
  }));
  const typed = []; // what each box was last given, so that a redraw leaves typing alone
  const pin = h("button", { onclick: () => change({ pins: [...state.pins, state.probe] }, true) }, "Pin");
  const pins = h("div", { class: "scroll", "data-testid": "pins" });
  const story = h("p", { class: "story" });
  const sample = h("p", { class: "remark" });
  fill(
    root,
    story,
    h("div", { class: "stage" },
      h("div", { class: "board" },
        h("div", { class: "toolbar" }, background.element, h("span", { class: "probe-inputs", "data-part": "probe" }, "Probe", inputs, pin), plane.downloads),
        plane.element),
      said.panel),
    said.sentence, sample, pins,
    h("header", { "data-part": "downloads" },
      h("span", { class: "remark" }, "The counts and decisions of the probe and the pins"),
      downloads("decisions", null, () => (decisionRows()))),
    h("div", { class: "halves" }, said.along, said.formulas),
  );

  function decisionRows() {
    const { model } = field;
    const pairs = Object.keys(model.pairs);
    const names = (classes) => looksOf(model, classes).map((look) => look.name).join(" | ");
    const header = [
      "place", ...field.titles, "samples counted", ...known(model).map((k) => `count ${model.classes[k].name}`),
      "C from the data", "C used", ...pairs.map((pair) => model.pairs[pair].name),
    ];
    const rows = [state.probe, ...state.pins].map((at, n) => {
      const { found, c } = locate(at);
      const used = state.c ?? c;
      const counts = known(model).map((k) => Number(found.support(k).toPrecision(12)));
      const decisions = pairs.map((pair) => names(found.kept(pair, used)));
      return [n ? `pin ${n}` : "probe", ...at, found.counted, ...counts, c, used, ...decisions];
    });
    return [header, ...rows];
  }

  function pinRows() {
    const { model } = field;
    const signature = JSON.stringify([state.pins, state.c]);
    if (pinned === signature) return;
    pinned = signature;
    const rows = state.pins.map((at, k) => {
      const { found, c } = locate(at);
      return [
        h("button", { "aria-label": `Move the probe to pin ${k + 1}`, onclick: () => change({ probe: at }, true) }, h("b", {}, String(k + 1)), ` at ${at.join(", ")}`),
        countsText(model, found),
        equals(state.c ?? c).replace("= ", ""),
        ...Object.keys(model.pairs).map((pair) => chips(looksOf(model, found.kept(pair, state.c ?? c)))),
        h("button", { "aria-label": `Remove pin ${k + 1}`, onclick: () => change({ pins: state.pins.toSpliced(k, 1) }, true) }, "×"),
      ];
    });
    const header = ["Pin", "Samples counted", "C", ...Object.values(model.pairs).map(({ name }) => name), h("span", { class: "spoken" }, "Remove")];
    fill(pins, rows.length > 0 && table(header, rows));
  }

  function render() {
    source.set(state.c === null ? "data" : "hand");
    background.set(state.background);
    inputs.forEach((input, k) => {
      Object.assign(input, { min: field.limits[k][0], max: field.limits[k][1], title: field.titles[k] });
      if (typed[k] !== state.probe[k]) input.value = typed[k] = state.probe[k];
    });
    pin.disabled = state.pins.length >= content.mostPins || state.pins.some((at) => String(at) === String(state.probe));
    said.draw(field.model, probe.found, { pair: state.pair, c: state.c ?? probe.c }, content.parts);
    plane.drawBackground(field, state);
    if (probe.drawn !== state.pins) plane.drawProbe(state.probe, probe.counted, (probe.drawn = state.pins));
    pinRows();
  }

  return (next, bulk) => {
    [content, field, pinned] = [next, bulk, null];
    if (link.settled() && !plane.moving() && !said.moving()) state = { ...content.state };
    probe = locate(state.probe);
    sample.textContent = field.note;
    story.textContent = content.story;
    showParts(root, content.parts);
    plane.remeasure();
    said.remeasure();
    render();
  };
}
