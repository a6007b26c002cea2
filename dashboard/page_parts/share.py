"""The current view to take away: as a link, a QR code or a file."""

from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from dashboard.hosts.file.views import export
from dashboard.pictures.catalogue import PATHS, View
from dashboard.settings.data_sources import BUILT_IN, UPLOAD, builtin
from dashboard.streamlit_internals.snippets import copyable

from . import additions, checks
from .markup import remark
from .settings import PageSettings
from .sources import for_address, uploaded


def show(settings: PageSettings, drawn: bool) -> None:
    page = settings.name
    _show_link(for_address(settings.texts), is_root=PATHS.get(page) == "/")
    if drawn and page in PATHS:
        _offer_file(View(page, {**settings.for_file, **settings.texts}), settings.digest)


def _offer_file(wanted: View, digest: str) -> None:
    own = uploaded() if wanted.settings.get("data", "").startswith(UPLOAD) else None
    if digest in BUILT_IN.options and checks.held(digest):
        own = builtin(digest)
    own = own and checks.applied(own)[0]
    if own and wanted.picture == "rows":
        own = additions.joined(own)
    label = "Save as one HTML file, with your data in it" if own else "Save as one HTML file"
    name = f"{wanted.picture}.html"
    st.download_button(label, lambda: export(wanted, own).html, name, "text/html", on_click="ignore")
    words = "The file stays live with no server and no network, in a browser or on a slide."
    held = "ids, features, texts, pictures and annotators" if wanted.picture == "rows" else "ids"
    remark(f"{words} Anyone who gets it can read the rows that it draws, and their {held}." if own else words)


def _show_link(params: dict[str, str], is_root: bool) -> None:
    address = urlsplit(st.context.url or "")
    path = f"{address.path.rstrip('/')}/" if is_root else address.path
    link = address._replace(path=path, query=urlencode(params, safe=",")).geturl()
    copyable(link, language=None)
    try:
        code = segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
        st.html(f'<img class="qr" src="{code}" alt="QR code of the link">')
    except segno.DataOverflowError:
        remark("This link is too long for a QR code.")
    if address.hostname in ("localhost", "127.0.0.1", "0.0.0.0", "::1"):
        remark(
            "This address works on this computer only. For a room, start with “belief-lab --server.address 0.0.0.0” "
            "and open the network address that it prints."
        )
    if params.get("data", "").startswith(UPLOAD):
        remark("The link does not carry your file: its reader has to load the same one.")
