// The browser's half of the Streamlit host. Streamlit runs it from a string, so it imports the pictures by address.

/** @import { Changes, MadeWith, mount } from "../../pictures/shared/mount.js" */

/**
 * @typedef {object} Envelope What `component.py` sends.
 * @property {string} base
 * @property {string} module
 * @property {string} view
 * @property {string | null} digest That of the bulk data.
 * @property {{library?: string, reveals?: string}} content
 * @property {number} clock
 * @property {MadeWith} madeWith
 * @property {number} [answered] The serial number of the last report that Python took in.
 * @property {string} [session]
 */

/**
 * @typedef {object} Kept What stays on an element, since Streamlit may load this module anew for each update.
 * @property {Component<Envelope>} beliefLatest
 * @property {() => Promise<void>} [beliefRefresh]
 * @property {Bytes} [beliefBulk]
 */

/**
 * @template Data
 * @typedef {object} Component
 * @property {Data} data
 * @property {HTMLElement & Kept} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const DIGEST_LENGTH = 16;

/** Streamlit calls this for every update of a picture, or of its bulk data, in either order. @param {Component<any>} component */
export default function (component) {
  const { data, parentElement: host } = component;
  if (data instanceof Uint8Array) {
    host.beliefBulk = data.slice(DIGEST_LENGTH);
    host.dataset.bulk = new TextDecoder().decode(data.subarray(0, DIGEST_LENGTH));
    document.dispatchEvent(new Event("belief-bulk"));
    return;
  }
  if (data.content.library) data.content.library = absolute(data.content.library);
  host.toggleAttribute("data-undrawn", true); // downloads wait for it
  host.beliefLatest = component; // imports may end in any order, and the last update must win
  const base = absolute(data.base);
  const modules = ["shared/mount.js", "shared/payload.js", data.module].map((path) => import(base + path));
  Promise.all(modules)
    .then(([{ mount }, { unpack }, { default: build }]) => {
      host.beliefRefresh ??= connect(host, (report) => mount(host, data.view, build, report), unpack);
      return host.beliefRefresh();
    })
    .catch((error) => {
      sayNotLoaded(host, data.content.library ?? base);
      throw error;
    });
}

/**
 * Keeps one picture alive across Streamlit's updates, and returns how to show the latest.
 * @param {HTMLElement & Kept} host
 * @param {(report: (changes: Changes, clock: number) => void) => ReturnType<typeof mount>} mountPicture
 * @param {(bytes: Bytes) => Promise<unknown>} unpack
 */
function connect(host, mountPicture, unpack) {
  /** @type {{digest: string, content: Promise<unknown>} | undefined} */
  let bulk;
  /** @type {{serial: number, session?: string} | null} */
  let awaited = null;

  const picture = mountPicture((changes, drawnAt) => {
    const serial = Math.max((awaited?.serial ?? 0) + 1, Date.now());
    awaited = { serial, session: host.beliefLatest.data.session };
    host.beliefLatest.setStateValue("report", { serial, drawnAt, changes });
  });

  async function refresh() {
    const { digest } = host.beliefLatest.data;
    if (digest && bulk?.digest !== digest) {
      const carrier = /** @type {(Element & Kept) | null} */ (document.querySelector(`[data-bulk="${digest}"]`));
      if (!carrier?.beliefBulk) return document.addEventListener("belief-bulk", refresh, { once: true });
      bulk = { digest, content: unpack(carrier.beliefBulk) };
    }
    const heavy = await bulk?.content;
    if (host.beliefLatest.data.digest !== digest) return;
    const { content, clock, madeWith, answered = 0, session } = host.beliefLatest.data;
    if (awaited && answered >= awaited.serial) awaited = null;
    host.removeAttribute("data-undrawn");
    const drawn = picture.show({ content, bulk: heavy, clock, madeWith }, !awaited);
    host.dataset.reveals = content.reveals ?? ""; // a room veils an answer for as long as it is drawn
    if (awaited && awaited.session !== session) picture.repeat(); // the server restarted before it answered
    await drawn; // a chart loads its library first
  }

  return refresh;
}

// Streamlit finds its own scripts relative to the address that the page was loaded from, so that holds behind any proxy.
// The current address would not do: the menu turns "/prefix/" into "/prefix".
/** @param {string} path */
function absolute(path) {
  const loadedFrom = performance.getEntriesByType("navigation")[0]?.name ?? location.href;
  return new URL(path, loadedFrom).href;
}

/** @param {HTMLElement} host @param {string} address */
function sayNotLoaded(host, address) {
  host.removeAttribute("data-undrawn");
  if (host.querySelector(".not-loaded")) return;
  const message = document.createElement("p");
  message.className = "not-loaded";
  message.setAttribute("role", "alert");
  message.style.overflowWrap = "anywhere";
  message.textContent =
    "This picture could not be loaded. Reload the page to try again. " +
    `If it stays away, tell whoever runs the server that your browser could not load the scripts at ${address}`;
  host.prepend(message);
}
