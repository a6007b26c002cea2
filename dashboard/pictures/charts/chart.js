// A Plotly figure in the page's theme, with the same downloads as the live pictures.
import { fill, h, measure, s } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { paper } from "../shared/images.js";

let library;
const load = (src) =>
  (library ??= new Promise((resolve, reject) => document.head.append(h("script", { src, onload: () => resolve(window.Plotly), onerror: reject }))));

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, displaylogo: false };

// A downloaded picture cannot use the page's font, so its legend is laid out in one that every system has.
const PORTABLE_FONT = "Arial, Helvetica, sans-serif";

/** Plotly's SVG under a strip of its own for the title, which therefore cannot meet a legend of any height. */
function titled(svgText, title, { width, height, unit, ink, background }) {
  const picture = new DOMParser().parseFromString(svgText, "image/svg+xml").documentElement;
  const strip = Math.round(unit * 2.2);
  const size = Math.min(unit * 1.1, width / (0.6 * title.length));
  const whole = s("svg", { width, height: height + strip, viewBox: `0 0 ${width} ${height + strip}` },
    s("rect", { width: "100%", height: "100%", fill: background }),
    s("text", { x: width / 2, y: unit * 1.5, "text-anchor": "middle", fill: ink, "font-family": PORTABLE_FONT, "font-size": size, class: "title" }, title),
    s("g", { transform: `translate(0 ${strip})` }, [...picture.childNodes]));
  return new XMLSerializer().serializeToString(whole);
}

export default function (root) {
  const plot = h("div", { role: "img" });
  const header = h("header");
  fill(root, header, plot);
  let drawn;

  return async (content) => {
    const { name, title, figure, rows } = content;
    const { width, unit } = measure(root);
    const [ink, background] = [getComputedStyle(root).color, paper(root)];
    const signature = JSON.stringify([content, width, unit, ink]);
    if (signature === drawn || !width) return;
    drawn = signature;
    const Plotly = await load(content.library);
    const line = ink.replace("rgb(", "rgba(").replace(")", ", 0.15)");
    const axis = { gridcolor: line, linecolor: line, zeroline: false, showline: true, automargin: true, fixedrange: true, exponentformat: "e", title: { standoff: 8, font: { size: unit * 0.9 } } };
    const layout = {
      ...figure.layout,
      width,
      height: (figure.layout.height * unit) / 16,
      template: {
        layout: {
          font: { color: ink, size: unit * 0.88, family: getComputedStyle(root).fontFamily },
          paper_bgcolor: background, plot_bgcolor: background, xaxis: axis, yaxis: axis,
        },
      },
    };
    // On the page a heading names the chart, and small multiples share one legend. A download needs both.
    const complete = async () => {
      const room = figure.layout.showlegend === false ? { width: 640, height: 380 } : { width: Math.max(width, 720), height: layout.height + 40 };
      const whole = { ...layout, ...room, showlegend: true, font: { family: PORTABLE_FONT } };
      const svgText = await Plotly.toImage(structuredClone({ data: figure.data, layout: whole }), { format: "svg", imageDataOnly: true, ...room });
      return titled(svgText, content.description, { ...room, unit, ink, background });
    };
    fill(header, title && h("h2", {}, title), downloads(name, complete, () => (rows)));
    plot.setAttribute("aria-label", content.description);
    await Plotly.react(plot, structuredClone(figure.data), structuredClone(layout), CONFIG);
  };
}
