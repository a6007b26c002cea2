"""What becomes of an upload when more files come: they correct its files, join them, or take their place."""

from pathlib import PurePath

from ..errors import InputError
from . import credal_parts, upload_parts
from .choices import WHOLE_UPLOAD
from .credal_parts import MASSES, is_part, part_named
from .files import File, is_zip
from .upload import LOOSE, Outcome, Upload
from .upload_parts import ANSWERS, CREDAL, FEATURES, TABLE, TRUTH


def followed_by(last: Upload, files: list[File]) -> Upload:
    """The upload after more files have come. What was said about a file holds for its corrected version too."""
    outcome = last.outcome or last.read()
    if outcome.holds == CREDAL and all(map(is_part, files)):
        return _with_credal_parts(last, files)
    new, held = Upload(files), {file.name: file for file in last.files}
    old_names = {file.name: name for file in files if (name := _corrected_by(last, file, new))}
    for name, old_name in old_names.items():
        new.choices.inherit(last.choices, old_name, name)
        held.pop(old_name, None)
    new.corrects = len(old_names) == len(files)
    if new.corrects:
        front = last.choices.get(WHOLE_UPLOAD, "front", "")
        for name, old_name in old_names.items():
            if front.startswith(old_name):
                new.choices.set(WHOLE_UPLOAD, "front", name + front.removeprefix(old_name))
    else:
        in_use = {last.parts[name].file.name for name in outcome.used.values() if name in last.parts}
        held = {name: file for name, file in held.items() if name in in_use and _may_go_with(last, new, outcome)}
    upload = Upload(files, list(held.values()), new.choices, new.corrects, scanned=new.scanned)
    for name in held:
        upload.choices.inherit(last.choices, name, name)
    for holds, name in outcome.used.items():  # a table that came with the answers stays with them
        if holds in (FEATURES, TRUTH) and name in upload.parts:
            upload.choices.set(name, "holds", holds)
    return upload


def _corrected_by(last: Upload, file: File, new: Upload) -> str | None:
    """The held file of its name. Failing that, one with its columns that was refused, or that it is named after."""
    if any(file.name == old.name for old in last.files):
        return file.name
    for old in last.files:
        is_due = (last.outcome and last.outcome.refusal) or file.name.startswith(PurePath(old.name).stem)
        if is_due and (outline := _outline(last, old)) and outline == _outline(new, file):
            return old.name
    return None


def _outline(upload: Upload, file: File) -> list[str]:
    """The names of its sheets or zipped files, or else of its columns."""
    parts = [part for part in upload.parts.values() if part.file is file]
    if len(parts) != 1:
        return [part.name.removeprefix(file.name) for part in parts]
    return [column.name for column in glance.columns] if (glance := upload.glance(parts[0])) else []


def _may_go_with(last: Upload, new: Upload, outcome: Outcome) -> bool:
    """Answers wait for their features and true classes, and a table of items for its answers."""
    kinds, used = set(new.holdings().values()), outcome.used
    if TABLE in used:
        glance = last.glance(last.parts[used[TABLE]])
        is_wanted = used[TABLE] in last.choices.by_table or (glance and upload_parts.describes_items(glance))
        return bool(is_wanted and CREDAL not in kinds)
    is_whole = len(new.sent) > 1 and CREDAL in kinds
    return not (CREDAL in used or is_whole or (ANSWERS in kinds and ANSWERS in used))


def _with_credal_parts(last: Upload, files: list[File]) -> Upload:
    """Parts of the credal layout join the held ones, or replace those of the same name."""
    core_parts, parts = {credal_parts.FEATURES, MASSES}, {part_named(file.name) for file in files}
    try:
        held = _loose_parts(last)
    except InputError:
        return Upload(files)
    if core_parts <= parts and core_parts & {part_named(file.name) for file in held}:
        return Upload(files)
    sent = {file.name.casefold() for file in files}
    kept = [file for file in held if file.name.casefold() not in sent]
    upload = Upload(files, kept, corrects=len(kept) < len(held))
    upload.choices.set(LOOSE, "encoding", last.choices.get(LOOSE, "encoding"))
    if credal_parts.FEATURES not in parts:
        upload.choices.set(LOOSE, "features", last.choices.get(LOOSE, "features"))
    return upload


def _loose_parts(last: Upload) -> list[File]:
    if not is_zip(last.sent[0]):
        return [file for file in last.files if is_part(file)]
    chosen = (last.choices.get(LOOSE, name) for name in ("dataset", "features"))
    return list(credal_parts.in_zip(last.sent[0]).parts(*chosen)[0].values())
