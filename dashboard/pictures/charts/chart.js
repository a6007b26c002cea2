// A Plotly figure in the page's theme, with the same downloads as the live pictures.
import { downloads, paper } from "../shared/controls/downloads.js";
import { fill, h, measure } from "../shared/dom.js";
import { shorten } from "../shared/numbers.js";

/** @import { Rows } from "../shared/controls/downloads.js" */
/** @typedef {{height: number, margin: {t: number}, showlegend?: boolean}} Layout The part of Plotly's that is read here. */
/** @typedef {{data: object[], layout: Layout}} Figure */
/** @typedef {{width: number, unit: number, ink: string, background: string, font: string}} Theme */

/**
 * @typedef {object} Content
 * @property {string} name Of its downloads.
 * @property {string} title
 * @property {boolean} [isPanel] Whether it is one of many, whose titles and legend the page draws.
 * @property {Figure} figure
 * @property {Figure | null} narrow Takes its place where there is little width.
 * @property {Rows} rows The numbers of its CSV.
 * @property {string} library The address of Plotly's script.
 */

/**
 * @typedef {object} Plotly
 * @property {(element: Element, data: object[], layout: Layout, config: object) => Promise<unknown>} react
 * @property {(figure: Figure, options: object) => Promise<string>} toImage
 */

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, displaylogo: false };
const LARGE = 400; // a chart this high is the picture of its page, and gets larger type
const NARROW = 56; // in units of the type size
const USUAL_TYPE_SIZE = 16; // Python gives heights for type of this size

// A downloaded picture cannot use the page's font, so its legend is laid out in one that every system has.
const PORTABLE_FONT = "Arial, Helvetica, sans-serif";

/** @type {Promise<Plotly> | undefined} */
let library;

/** Plotly, which all the charts of a page load once. @param {string} src */
function load(src) {
  library ??= new Promise((resolve, reject) => {
    const onload = () => resolve(Reflect.get(window, "Plotly"));
    document.head.append(h("script", { src, onload, onerror: reject }));
  });
  return library;
}

/** @param {HTMLElement} root @returns {Theme} */
function themeOf(root) {
  const { width, unit } = measure(root);
  const { color, fontFamily } = getComputedStyle(root);
  return { width, unit, ink: color, background: paper(root), font: fontFamily };
}

/** @param {Layout} layout @param {Theme} theme */
function themed(layout, { width, unit, ink, background, font }) {
  const faintInk = ink.replace("rgb(", "rgba(").replace(")", ", 0.15)");
  const axis = {
    gridcolor: faintInk,
    linecolor: faintInk,
    zeroline: false,
    showline: true,
    automargin: true,
    fixedrange: true,
    exponentformat: "e",
    title: { standoff: 8, font: { size: unit * 0.9 } },
  };
  const isLarge = layout.height >= LARGE && width >= 30 * unit;
  const defaults = {
    font: { color: ink, size: unit * (isLarge ? 1.05 : 0.88), family: font },
    paper_bgcolor: background,
    plot_bgcolor: background,
    xaxis: axis,
    yaxis: axis,
  };
  return { ...layout, width, height: (layout.height * unit) / USUAL_TYPE_SIZE, template: { layout: defaults } };
}

/**
 * On the page a heading names the chart, and panels share one legend. A download needs both.
 * @param {Plotly} plotly @param {Content} content @param {Theme} theme
 */
function completeImage(plotly, { figure, title, isPanel }, theme) {
  const onPage = themed(figure.layout, { ...theme, font: PORTABLE_FONT });
  const layout = {
    ...onPage,
    title: { text: shorten(title, 80).replaceAll("&", "&amp;").replaceAll("<", "&lt;") },
    margin: { ...onPage.margin, t: onPage.margin.t + 60 },
    showlegend: isPanel || onPage.showlegend,
    legend: {}, // Plotly's own stands at the side, where it cannot meet the title
  };
  const size = { width: Math.max(onPage.width, 600) + 200, height: Math.max(onPage.height + 60, 420) };
  const copy = structuredClone({ data: figure.data, layout });
  return plotly.toImage(copy, { format: "svg", imageDataOnly: true, ...size });
}

/** @param {HTMLElement} root */
export default function (root) {
  const plot = h("div", { role: "img" });
  const header = h("header");
  fill(root, header, plot);
  let drawn = "";

  /** @param {Content} content */
  return async (content) => {
    const theme = themeOf(root);
    const signature = JSON.stringify([content, theme]);
    if (signature === drawn || !theme.width) return;
    drawn = signature;

    const { name, title, isPanel, rows } = content;
    const figure = (theme.width < NARROW * theme.unit && content.narrow) || content.figure;
    const plotly = await load(content.library);
    const image = () => completeImage(plotly, content, theme);
    const buttons = downloads(name, image, () => rows);
    fill(header, !isPanel && h("h2", {}, title), buttons);
    plot.setAttribute("aria-label", title);
    // Plotly writes into what it is given.
    const layout = structuredClone(themed(figure.layout, theme));
    await plotly.react(plot, structuredClone(figure.data), layout, CONFIG);
  };
}
