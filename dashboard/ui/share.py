"""The link to the current view, and its QR code."""

from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from dashboard.internals.snippets import copyable
from dashboard.pictures.shared.sources import UPLOAD

from .markup import remark


def show(params: dict[str, str], is_root: bool) -> None:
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
