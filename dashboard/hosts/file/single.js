// A file with one picture.
import { h } from "../../pictures/shared/dom.js";
import { masthead, readData, showPicture } from "./page.js";

/** @type {{title: string, lead: string, picture: import("./page.js").Carried, bulks: Record<string, string>}} */
const { title, lead, picture, bulks } = readData();
const main = h("main");
document.body.append(masthead(title, lead), main);
showPicture(main, picture, bulks);
