"""Files that are added to a dataset, and change nothing in it."""

import hashlib
from dataclasses import dataclass, field, replace

from ..data.dataset import WARNING, Dataset, ids_of
from ..errors import InputError
from . import formats, pictures, table
from .columns.guesses import assign
from .files import File
from .phrases import counted

NEW, PICTURES = "new-rows", "pictures"
ADDITIONS = {NEW: "new rows", PICTURES: "pictures"}  # each place's title


@dataclass(frozen=True)
class Added:
    """A file, and what its last reading gave."""

    file: File
    digest: str
    notes: tuple[str, ...] = ()  # the first sums it up
    refusal: str = ""


@dataclass(frozen=True)
class Additions:
    """Each change gives a new one, so that a refused file leaves the earlier ones as they were."""

    files: dict[str, Added] = field(default_factory=dict)  # by place
    thumbnails: tuple[dict[str, str], list[str]] = ({}, [])  # with their notes. The zip itself is not kept
    new: Dataset | None = None
    pictures: dict[str, str] = field(default_factory=dict)  # by id

    @property
    def digest(self) -> str:
        return ".".join(self.files[place].digest for place in sorted(self.files))

    def plus(self, place: str, file: File, data: Dataset) -> "Additions":
        digest, thumbnails = hashlib.sha256(file.content).hexdigest()[:24], self.thumbnails
        if place == PICTURES:
            thumbnails, file = pictures.read_thumbnails(file), File(file.name, b"")
        added = Additions(self.files | {place: Added(file, digest)}, thumbnails).read(data)
        if refusal := added.files[place].refusal:
            raise InputError(refusal)
        return added

    def without(self, place: str) -> "Additions":
        """The others, which have to be read again."""
        files = {name: added for name, added in self.files.items() if name != place}
        return Additions(files) if place == PICTURES else Additions(files, self.thumbnails)

    def read(self, data: Dataset) -> "Additions":
        """The same files, as they fit this dataset."""
        files = {place: Added(added.file, added.digest) for place, added in self.files.items()}
        new, found = None, dict[str, str]()
        if NEW in files:
            try:
                new = table.build(assign(formats.scan(files[NEW].file), {}, data), like=data)
            except InputError as refusal:
                files[NEW] = replace(files[NEW], refusal=str(refusal))
            else:
                notes = (note.removeprefix(WARNING) for note in new.notes)
                files[NEW] = replace(files[NEW], notes=(f"{counted(len(new.X), 'row')}. {new.assumed}", *notes))
        if PICTURES in files:
            ids = [*ids_of(data), *(ids_of(new) if new and new.recipe.id_column is not None else ())]
            found, strays = pictures.by_id(self.thumbnails[0], ids)
            summary = f"Rows with a picture: {sum(item in found for item in ids):,} of {len(ids):,}."
            summary += "" if found else f" Name each file by its row's id, as in {ids[0]}.png."
            files[PICTURES] = replace(files[PICTURES], notes=(summary, *self.thumbnails[1], *strays))
        return Additions(files, self.thumbnails, new, found)
