// The browser's half of the file host: the file's data, its masthead, and a picture with no Python behind it.
import { h } from "../../pictures/shared/dom.js";
import { mount } from "../../pictures/shared/mount.js";
import { bytesOf, unpack } from "../../pictures/shared/payload.js";

/** @import { Child } from "../../pictures/shared/dom.js" */
/** @import { MadeWith } from "../../pictures/shared/mount.js" */

/**
 * @typedef {object} Carried A picture, as `document.py` writes it.
 * @property {string} module
 * @property {unknown} content
 * @property {string | null} digest That of its bulk data.
 * @property {string} notice
 * @property {[string, string][]} fixed The label and value of each control that needs Python.
 * @property {MadeWith} madeWith
 */

export const readData = () => JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {string} title @param {string} lead @param {...Child} controls */
export function masthead(title, lead, ...controls) {
  const words = h("div", { class: "lab masthead" }, h("h1", {}, title), h("p", {}, lead));
  return h("header", { class: "lab top" }, words, controls, themeSwitch());
}

/** The theme is the system's, or the notebook's around the frame, until the reader chooses the other. */
function themeSwitch() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const notebook = window.frameElement?.ownerDocument.body.dataset.jpThemeLight;
  const button = h("button", { onclick: () => set(document.documentElement.dataset.theme !== "dark") });
  /** @param {boolean} dark */
  function set(dark) {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    button.textContent = dark ? "Light" : "Dark";
  }
  set(notebook ? notebook === "false" : system.matches);
  system.addEventListener("change", () => set(system.matches));
  return button;
}

/** @param {Carried["fixed"]} fixed */
function fixedValues(fixed) {
  const values = fixed.map(([label, value]) => h("span", {}, `${label}: `, h("b", {}, value)));
  return fixed.length > 0 && h("p", { class: "lab fixed" }, h("span", {}, "Fixed in this file"), values);
}

/** Fills `element` with a picture. @param {Element} element @param {Carried} carried @param {Record<string, string>} bulks */
export async function showPicture(element, carried, bulks) {
  const { module, content, digest, notice, fixed, madeWith } = carried;
  const { default: build } = await import(`pictures/${module}`);
  const bulk = digest && (await unpack(bytesOf(bulks[digest])));
  element.replaceChildren(h("div", {}, notice && h("p", { class: "lab notice" }, notice)));
  const name = module.replace(/^.*\/|\.js$/g, "");
  const picture = mount(element, name, build);
  element.append(h("div", {}, fixedValues(fixed)));
  await picture.show({ content, bulk, clock: 0, madeWith }, true);
}
