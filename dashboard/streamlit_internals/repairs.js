// Repairs to Streamlit's own behaviour in the browser. They are installed once a tab.

/**
 * @typedef {object} Component What Streamlit hands to this module at each run.
 * @property {{pages: string[]}} data The path of every page.
 * @property {(name: string, value: boolean) => void} setTriggerValue
 */

/** The latest component is kept on the window, which outlives this module. */
const tab = /** @type {Window & {beliefPage?: Component}} */ (window);
const CAPTURE = { capture: true };

/** @param {Component} component */
export default function (component) {
  const installed = Boolean(tab.beliefPage);
  tab.beliefPage = component;
  if (installed) return;
  const app = /** @type {HTMLElement} */ (find("[data-testid=stApp]"));
  rerunOnReconnection(app);
  followTheTheme(app);
  keepOneHistoryEntryAnAction();
  focusOpenedPopovers();
  shieldPicturesFromClosingClicks();
  ignoreSecondClicks();
  closeThePhoneMenu();
  focusTheSandbox();
  copySnippets();
  shareTheTheme(component.data.pages);
}

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement | null} */
const find = (selector, within = document) => within.querySelector(selector);

/** @param {string} selector @param {(clicked: Element, event: MouseEvent) => void} listener */
function onClickWithin(selector, listener) {
  /** @param {MouseEvent} event */
  function onClick(event) {
    const clicked = event.target instanceof Element && event.target.closest(selector);
    if (clicked) listener(clicked, event);
  }
  document.addEventListener("click", onClick, CAPTURE); // after the gate, which listens on the window
}

/** A restarted server knows no widget until the page has run, and would miss the first action. @param {HTMLElement} app */
function rerunOnReconnection(app) {
  const observer = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") tab.beliefPage?.setTriggerValue("reconnected", true);
  });
  observer.observe(app, { attributeFilter: ["data-test-connection-state"] });
}

/** Streamlit shows its theme by a `color-scheme`, and a stylesheet cannot select by that. @param {HTMLElement} app */
function followTheTheme(app) {
  function copy() {
    document.documentElement.dataset.theme = getComputedStyle(app).colorScheme;
  }
  new MutationObserver(copy).observe(app, { attributeFilter: ["class"] });
  copy();
}

/** A page may complete its address just after a link was followed. Back should undo both at once. */
function keepOneHistoryEntryAnAction() {
  let justArrived = false;
  function onAction() {
    justArrived = false;
  }
  for (const type of ["pointerdown", "keydown", "input", "click"]) addEventListener(type, onAction, CAPTURE);
  history.pushState = (state, title, address) => {
    const samePage = new URL(address ?? "", location.href).pathname === location.pathname;
    const method = samePage && justArrived ? "replaceState" : "pushState";
    justArrived = !samePage;
    History.prototype[method].call(history, state, title, address);
  };
}

/** A popover lies at the end of the document, so Tab would never get from its button into it. */
function focusOpenedPopovers() {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== "Tab" || event.shiftKey || !(event.target instanceof Element)) return;
    const onButton = event.target.matches("[data-testid=stPopoverButton][aria-expanded=true]");
    const popover = find("[data-testid=stPopoverBody]");
    if (!onButton || !popover) return;
    event.preventDefault();
    find("input, button:not([tabindex='-1']), a, [tabindex='0']", popover)?.focus();
  }
  addEventListener("keydown", onKey, CAPTURE);
}

/** The click that closes a popover would also act on the picture under it. A style sheet reads this mark. */
function shieldPicturesFromClosingClicks() {
  const observer = new MutationObserver(() => {
    const isOpen = Boolean(find("[data-testid=stPopoverButton][aria-expanded=true]"));
    document.body.toggleAttribute("data-popover-open", isOpen);
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["aria-expanded"] });
}

/** A double click on a button or a link is one click, except on a number's + and −. Pictures see to their own. */
function ignoreSecondClicks() {
  onClickWithin("button, a, summary", (control, event) => {
    if (event.detail !== 2 || control.closest(".picture, [data-testid=stNumberInput]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}

function closeThePhoneMenu() {
  onClickWithin("[data-testid=stSidebarNavLink]", () => find("[data-testid=stSidebarCollapseButton] button")?.click());
}

/** A button on Properties changes a part of the page that is off the screen. */
function focusTheSandbox() {
  onClickWithin(".st-key-to-sandbox button", () => {
    const sandbox = find(".st-key-sandbox");
    sandbox?.setAttribute("tabindex", "-1");
    sandbox?.focus({ preventScroll: true });
    sandbox?.scrollIntoView({ block: "nearest" });
  });
}

/** A plain http address, such as a classroom's, has no `navigator.clipboard`, so this uses the copy command. */
function copySnippets() {
  onClickWithin(".lab.copy button", (button) => {
    const code = button.closest("[data-testid=stVerticalBlock]")?.querySelector("code");
    if (!code) return;
    getSelection()?.selectAllChildren(code);
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    setTimeout(() => button.replaceChildren("Copy"), 3000);
  });
}

/** Streamlit remembers a chosen theme only for the address that the tab was loaded from. @param {string[]} pages */
function shareTheTheme(pages) {
  const [arrival] = performance.getEntriesByType("navigation");
  const loadedFrom = new URL(arrival?.name ?? location.href);
  /** @param {URL} address */
  const key = (address) => `stActiveTheme-${address.pathname}-v2`;
  function copyTheme() {
    const theme = localStorage.getItem(key(loadedFrom));
    if (theme === null) return;
    for (const page of pages) {
      const address = new URL(`./${page}`, loadedFrom);
      localStorage.setItem(key(address), theme);
    }
  }
  onClickWithin("[data-testid^=stMainMenu]", () => setTimeout(copyTheme, 100));
}
