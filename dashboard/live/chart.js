// A Plotly figure in the page's theme, with the same downloads as the live pictures.
import { fill, h, measure } from "./dom.js";
import { csv, downloads, paper } from "./downloads.js";

let library;
const load = (src) =>
  (library ??= new Promise((resolve, reject) => document.head.append(h("script", { src, onload: () => resolve(window.Plotly), onerror: reject }))));

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, displaylogo: false };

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
    const axis = { gridcolor: line, linecolor: line, zeroline: false, showline: true, automargin: true, fixedrange: true, title: { standoff: 8, font: { size: unit * 0.9 } } };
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
    const complete = () => {
      const room = figure.layout.showlegend === false ? { width: 640, height: 420 } : { width: Math.max(width, 640), height: layout.height + 40 };
      const whole = { ...layout, ...room, showlegend: true, margin: { ...layout.margin, t: 80 }, title: { text: content.caption, y: 0.98, yref: "container", yanchor: "top" } };
      return Plotly.toImage({ data: figure.data, layout: whole }, { format: "svg", imageDataOnly: true, ...room });
    };
    fill(header, title && h("h2", {}, title), downloads(name, complete, () => csv(rows)));
    plot.setAttribute("aria-label", content.description);
    await Plotly.react(plot, structuredClone(figure.data), structuredClone(layout), CONFIG);
  };
}
