// Streamlit calls this for every update of a picture, or of its bulk data. They come in either order.
export default function (component) {
  const { data } = component;
  if (data instanceof Uint8Array) {
    const digest = new TextDecoder().decode(data.subarray(0, 16));
    component.parentElement.beliefBulk = { digest, bytes: data.slice(16) };
    component.parentElement.dataset.bulk = digest;
    document.dispatchEvent(new Event("belief-bulk"));
  } else {
    show(component);
  }
}

function show(component) {
  const { data, parentElement: host } = component;
  data.base = absolute(data.base);
  if (data.content.library) {
    data.content.library = absolute(data.content.library);
    watchLibrary(host, data.content.library);
  }
  Promise.all([import(`${data.base}shared/mount.js`), import(`${data.base}${data.module}`)]).then(
    ([{ mount }]) => mount(component),
    (error) => {
      console.error(error);
      sayNotLoaded(host, data.base);
    },
  );
}

// Streamlit finds its own scripts relative to the address that the page was loaded from, so that holds behind any proxy.
// The current address would not do: the menu turns "/prefix/" into "/prefix".
function absolute(path) {
  const loadedFrom = performance.getEntriesByType("navigation")[0]?.name ?? location.href;
  return new URL(path, loadedFrom).href;
}

// All charts share one script element, which may fail before or after this chart arrives.
function watchLibrary(host, library) {
  if (document.querySelector("script[data-failed]")) sayNotLoaded(host, library);
  if (window.Plotly) return;
  const onError = ({ target }) => {
    if (target.src !== library) return;
    target.dataset.failed = "";
    sayNotLoaded(host, library);
  };
  document.head.addEventListener("error", onError, { capture: true });
}

function sayNotLoaded(host, address) {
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
