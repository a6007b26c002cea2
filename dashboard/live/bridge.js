// Streamlit calls this for every update of a picture, or of its bulk data. They come in either order.
export default function (component) {
  const { data } = component;
  if (data instanceof Uint8Array) {
    const digest = new TextDecoder().decode(data.subarray(0, 16));
    component.parentElement.beliefBulk = { digest, bytes: data.slice(16) };
    component.parentElement.dataset.bulk = digest;
    document.dispatchEvent(new Event("belief-bulk"));
  } else {
    import(`${location.origin}${data.base}mount.js`).then(({ mount }) => mount(component));
  }
}
