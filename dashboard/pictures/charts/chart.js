// A Plotly figure in the page's theme, with the same downloads as the live pictures.
import { downloads, paper } from "../shared/controls/downloads.js";
import { fill, h, measure, s } from "../shared/dom.js";

/** @import { Rows } from "../shared/controls/downloads.js" */
/** @typedef {{height: number, showlegend?: boolean}} Layout The part of Plotly's layout that is read here. */
/** @typedef {{data: object[], layout: Layout}} Figure */
/** @typedef {{width: number, unit: number, ink: string, background: string, font: string}} Theme */

/**
 * @typedef {object} Content
 * @property {string} name Of its downloads.
 * @property {string} title Its heading on the page, if it has one.
 * @property {string} description For screen readers, and the title of a download.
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
 * Plotly's SVG under a strip of its own for the title, which therefore cannot meet a legend of any height.
 * @param {string} svgText @param {string} title @param {{width: number, height: number}} size @param {Theme} theme
 */
function titled(svgText, title, { width, height }, { unit, ink, background }) {
  const picture = new DOMParser().parseFromString(svgText, "image/svg+xml").documentElement;
  const strip = Math.round(unit * 2.2);
  const typeSize = Math.min(unit * 1.1, width / (0.6 * title.length));
  const style = { fill: ink, "font-family": PORTABLE_FONT, "font-size": typeSize, class: "title" };
  const whole = s(
    "svg",
    { width, height: height + strip, viewBox: `0 0 ${width} ${height + strip}` },
    s("rect", { width: "100%", height: "100%", fill: background }),
    s("text", { x: width / 2, y: unit * 1.5, "text-anchor": "middle", ...style }, title),
    s("g", { transform: `translate(0 ${strip})` }, [...picture.childNodes]),
  );
  return new XMLSerializer().serializeToString(whole);
}

/**
 * On the page a heading names the chart, and small multiples share one legend. A download needs both.
 * @param {Plotly} plotly @param {Content} content @param {Theme} theme
 */
async function completeImage(plotly, { figure, description }, theme) {
  const onPage = themed(figure.layout, theme);
  const isSmallMultiple = figure.layout.showlegend === false;
  const enlarged = { width: Math.max(onPage.width, 720), height: onPage.height + 40 };
  const size = isSmallMultiple ? { width: 640, height: 380 } : enlarged;
  const layout = { ...onPage, ...size, showlegend: true, font: { family: PORTABLE_FONT } };
  const copy = structuredClone({ data: figure.data, layout });
  const svgText = await plotly.toImage(copy, { format: "svg", imageDataOnly: true, ...size });
  return titled(svgText, description, size, theme);
}

/** @param {HTMLElement} root */
export default function (root) {
  const plot = h("div", { role: "img" });
  const header = h("header");
  fill(root, header, plot);
  let drawn = "";

  /** @param {Content} content */
  async function draw(content) {
    const theme = themeOf(root);
    const signature = JSON.stringify([content, theme]);
    if (signature === drawn || !theme.width) return;
    drawn = signature;

    const { name, title, description, rows } = content;
    const figure = (theme.width < NARROW * theme.unit && content.narrow) || content.figure;
    const plotly = await load(content.library);
    const image = () => completeImage(plotly, content, theme);
    const buttons = downloads(name, image, () => rows);
    fill(header, title && h("h2", {}, title), buttons);
    plot.setAttribute("aria-label", description);
    // Plotly writes into what it is given.
    const layout = structuredClone(themed(figure.layout, theme));
    await plotly.react(plot, structuredClone(figure.data), layout, CONFIG);
  }

  return draw;
}
