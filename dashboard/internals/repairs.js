// Repairs to Streamlit's own behaviour in the browser. They are installed once a tab.

export default function (component) {
  const first = !window.beliefPage;
  window.beliefPage = component;
  if (!first) return;
  rerunOnReconnection();
  keepOneHistoryEntryAnAction();
  focusOpenedPopovers();
  closeThePhoneMenu();
  shareTheTheme(component.data.pages);
}

/** A restarted server knows no widget until the page has run, and would miss the first action. */
function rerunOnReconnection() {
  const app = document.querySelector("[data-testid=stApp]");
  const onChange = () => {
    if (app.dataset.testConnectionState === "CONNECTED") window.beliefPage.setTriggerValue("reconnected", true);
  };
  new MutationObserver(onChange).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

/** A page may complete its address just after a link was followed. Back should undo both at once. */
function keepOneHistoryEntryAnAction() {
  let justArrived = false;
  for (const type of ["pointerdown", "keydown", "input", "click"]) {
    addEventListener(type, () => (justArrived = false), { capture: true });
  }
  history.pushState = (state, title, address) => {
    const samePage = new URL(address, location.href).pathname === location.pathname;
    const method = samePage && justArrived ? "replaceState" : "pushState";
    justArrived = !samePage;
    History.prototype[method].call(history, state, title, address);
  };
}

/** A popover lies at the end of the document, so Tab would never get from its button into it. */
function focusOpenedPopovers() {
  addEventListener("keydown", (event) => {
    const popover = document.querySelector("[data-testid=stPopoverBody]");
    const onButton = event.target.matches?.("[data-testid=stPopoverButton][aria-expanded=true]");
    if (event.key !== "Tab" || event.shiftKey || !popover || !onButton) return;
    event.preventDefault();
    popover.querySelector("input, button:not([tabindex='-1']), a, [tabindex='0']")?.focus();
  }, { capture: true });
}

function closeThePhoneMenu() {
  addEventListener("click", ({ target }) => {
    if (!target.closest?.("[data-testid=stSidebarNavLink]")) return;
    document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
  }, { capture: true });
}

/** Streamlit remembers a chosen theme only for the address that the tab was loaded from. */
function shareTheTheme(pages) {
  const loadedFrom = new URL(performance.getEntriesByType("navigation")[0]?.name ?? location.href);
  const key = (path) => `stActiveTheme-${path}-v2`;
  const copy = () => {
    const theme = localStorage.getItem(key(loadedFrom.pathname));
    if (theme === null) return;
    for (const page of pages) localStorage.setItem(key(new URL(`./${page}`, loadedFrom).pathname), theme);
  };
  addEventListener("click", ({ target }) => {
    if (target.closest?.("[data-testid^=stMainMenu]")) setTimeout(copy, 100);
  }, { capture: true });
}
