"""A zip of pictures as thumbnails, and the rows to which they belong."""

import io
import re
import time
import unicodedata
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from zipfile import ZipFile, ZipInfo

import numpy as np
from PIL import Image, ImageOps

from ..errors import InputError
from . import limits
from .files import File, is_zip, opening
from .phrases import names, quoted

SIDE = 96  # of a thumbnail, in pixels
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "TIFF", "BMP")
_EXTENSION = re.compile(r"\.(jpe?g|jfif|png|gif|webp|tiff?|bmp)$", re.IGNORECASE)
_ADDED_BY_A_SYSTEM = re.compile(r"(^|/)(__MACOSX/|\.[^/]*$|thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_NAME_IS_UTF8 = 0x800  # a flag of a zip's entry


def read_thumbnails(file: File) -> tuple[dict[str, str], list[str]]:
    """A ``data:`` URL for each picture's path, and notes that name the other files."""
    if not is_zip(file):
        raise InputError(f"{quoted(file.name)} is not a zip. Put the pictures in one zip file.")
    limits.require_bytes(len(file.content))
    thumbnails, faults, size, start = dict[str, str](), defaultdict(list), 0, time.monotonic()
    with opening(file, "a zip"), ZipFile(io.BytesIO(file.content)) as archive:
        entries = {_path(entry): entry for entry in archive.infolist() if not entry.is_dir()}
        entries = {path: entry for path, entry in entries.items() if not _ADDED_BY_A_SYSTEM.search(path)}
        _require(len(entries), limits.PICTURES, "files")
        _require(sum(entry.file_size for entry in entries.values()) / 2**20, limits.PICTURES_MB, "MB when unpacked")
        for path, entry in entries.items():
            with archive.open(entry) as packed:
                try:
                    thumbnails[path] = _thumbnail(packed.read(entry.file_size))
                except (Image.DecompressionBombError, Image.DecompressionBombWarning):
                    faults[f"larger than the limit of {limits.PIXELS:,} pixels"].append(path)
                except Exception:  # each decoder has errors of its own
                    faults[f"damaged, or not a picture ({', '.join(_FORMATS)})"].append(path)
            size += len(thumbnails.get(path, ""))
            _require(size / 2**20, limits.THUMBNAILS_MB, "MB of thumbnails")
            _require(time.monotonic() - start, limits.PICTURES_SECONDS, "seconds of reading")
    notes = [f"Left out as {fault}: {names(paths)}." for fault, paths in faults.items()]
    if not thumbnails:
        raise InputError(" ".join([f"{quoted(file.name)} holds no picture that can be read.", *notes]))
    return thumbnails, notes


def _require(amount: float, limit: int, unit: str) -> None:
    if amount > limit:
        raise limits.TooLarge(f"The zip is past the limit of {limit:,} {unit}. Give fewer or smaller pictures.")


def _path(entry: ZipInfo) -> str:
    path = entry.filename
    if not entry.flag_bits & _NAME_IS_UTF8:  # macOS writes UTF-8 and does not say so
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return unicodedata.normalize("NFC", path).replace("\\", "/")


def _thumbnail(content: bytes) -> str:
    image: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)
    if image.width * image.height > limits.PIXELS:
        raise Image.DecompressionBombError
    is_small = max(image.size) <= SIDE // 2  # a page enlarges it, so each pixel counts
    image.draft(None, (2 * SIDE, 2 * SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):  # of more than 8 bits, which Pillow would cut off at white
        grey = np.nan_to_num(np.asarray(ImageOps.contain(image.convert("F"), (SIDE, SIDE), Image.Resampling.BOX)))
        image = Image.fromarray(np.interp(grey, (grey.min(), grey.max()), (0, 255)).astype(np.uint8))
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((SIDE, SIDE))
    image.save(saved := io.BytesIO(), "WEBP", lossless=is_small, quality=75, method=2)
    return f"data:image/webp;base64,{b64encode(saved.getvalue()).decode()}"


def by_id(thumbnails: Mapping[str, str], ids: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """The thumbnail of each id that has exactly one, and notes that name the others. An exact name goes first."""
    known = set(ids)
    loosely = {_loose(item): item for item in known}
    sharing = Counter(map(_loose, known))
    exact, near, strays = defaultdict(list), defaultdict(list), []
    for path in thumbnails:
        endings = [path.split("/", folders)[-1] for folders in range(path.count("/") + 1)]
        if found := [name for ending in endings for name in (ending, _EXTENSION.sub("", ending)) if name in known]:
            exact[found[0]].append(path)
        elif sharing[_loose(path)] == 1:
            near[loosely[_loose(path)]].append(path)
        else:
            strays.append(path)
    strays += [path for item, paths in near.items() if item in exact for path in paths]
    matched = near | exact
    rivals = {item: paths for item, paths in matched.items() if len({thumbnails[path] for path in paths}) > 1}
    notes = [f"No row has the id of {names(strays)}."] if strays else []
    if rivals:
        notes.append(f"Left out, since they share an id: {names(path for paths in rivals.values() for path in paths)}.")
    return {item: thumbnails[paths[0]] for item, paths in matched.items() if item not in rivals}, notes


def _loose(name: str) -> str:
    """Without folders, extension, case and leading zeros."""
    return re.sub(r"^0+(?=\d+$)", "", _EXTENSION.sub("", re.split(r"[/\\]", name)[-1])).casefold()
