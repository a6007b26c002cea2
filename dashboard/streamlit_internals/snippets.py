"""Text to take away, with a copy button. Streamlit's own is off, together with the export of its grids."""

import streamlit as st

# navigator.clipboard is missing on a plain http address, such as a classroom's, so this uses the copy command.
_BUTTON = """<div class="lab copy"><button type="button" aria-live="polite">Copy</button></div>
<script>
window.beliefCopy ??= (click) => {
  const button = click.target.closest(".lab.copy button");
  if (!button) return;
  const code = button.closest("[data-testid=stVerticalBlock]").querySelector("code");
  const put = (copy) => {
    copy.clipboardData.setData("text/plain", code.textContent);
    copy.preventDefault();
  };
  getSelection().selectAllChildren(code);
  document.addEventListener("copy", put, true);
  button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  document.removeEventListener("copy", put, true);
  setTimeout(() => (button.textContent = "Copy"), 3000);
};
document.addEventListener("click", window.beliefCopy);
</script>"""


def copyable(text: str, language: str | None = "python") -> None:
    with st.container(gap="xsmall"):
        st.code(text, language=language, wrap_lines=True)
        st.html(_BUTTON, unsafe_allow_javascript=True)
