"""New rows and pictures beside a dataset."""

import io
from base64 import b64decode
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from PIL import Image

from core import InputError, load_dataset, read_table
from core.readers import NEW, PICTURES, Additions, File, Upload, limits
from core.readers.pictures import by_id, read_thumbnails

DATA = read_table(io.StringIO("id,soil,height,class\n1,clay,1.5,a\n2,peat,2.5,b\n3,clay,4.5,a\n4,peat,2.5,b"))
NEW_ROWS = File("new.csv", b"height,id,soil\n,1,sand\n3.5,9,clay")


def saved(image, kind="PNG", **options):
    image.save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


def plain(colour):
    return saved(Image.new("RGB", (8, 8), colour))


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, packed in files.items():
            archive.writestr(name, packed)
    return File("pictures.zip", content.getvalue())


def opened(url):
    return Image.open(io.BytesIO(b64decode(url.partition(",")[2])))


def thumbnail(content):
    return opened(read_thumbnails(zipped({"1.png": content}))[0]["1.png"])


def test_a_photograph_is_shrunk_and_turned_upright():
    photograph, exif = Image.new("RGB", (800, 400), "blue"), Image.Exif()
    photograph.paste("red", (0, 0, 400, 400))
    exif[0x0112] = 6  # its left side is the top
    small = thumbnail(saved(photograph, "JPEG", exif=exif))
    assert small.size == (48, 96) and not small.getexif()
    assert small.getpixel((24, 10)) == pytest.approx((255, 0, 0), abs=12)


@pytest.mark.parametrize("kind", ["PNG", "GIF"])
def test_transparency_is_kept(kind):
    image = Image.new("RGBA", (200, 200))
    image.paste("red", (0, 0, 100, 200))
    alpha = thumbnail(saved(image, kind)).getchannel("A")
    assert (alpha.getpixel((5, 5)), alpha.getpixel((90, 5))) == (255, 0)


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bits_of_grey_do_not_turn_white(kind):
    ramp = Image.fromarray(np.tile(np.linspace(1000, 4000, 200, dtype=np.uint16), (200, 1)))
    grey = thumbnail(saved(ramp, kind)).convert("L")
    assert [grey.getpixel((x, 40)) for x in (0, 48, 95)] == pytest.approx([0, 128, 255], abs=6)


@pytest.mark.parametrize(
    ("path", "ids", "item"),
    [
        ("photos/cats/7.JPG", ["7", "8"], "7"),
        ("007.png", ["7"], "7"),
        ("7.png", ["007"], "007"),
        ("007.png", ["7", "007"], "007"),
        ("07.png", ["7", "007"], None),
        ("cat.jpg", ["images/Cat.JPG"], "images/Cat.JPG"),
        ("all/dogs/1.jpg", ["cats/1.jpg", "dogs/1.jpg", "1"], "dogs/1.jpg"),
        ("v1.2.png", ["v1", "v1.2"], "v1.2"),
        ("70.png", ["7"], None),
    ],
)
def test_a_picture_finds_its_id(path, ids, item):
    found, notes = by_id({path: "url"}, ids)
    assert list(found) == ([item] if item else [])
    assert (path in " ".join(notes)) == (item is None)


def test_files_of_no_use_are_named_and_nothing_else_is_lost(monkeypatch):
    monkeypatch.setattr(limits, "PIXELS", 100)
    files = {
        "p/1.PNG": plain("red"),
        "2.png": b"text",
        "3.png": saved(Image.new("L", (11, 10))),
        "9.png": plain("blue"),
    }
    files |= {"a/4.png": plain("red"), "b/4.png": plain("blue"), "__MACOSX/p/._1.PNG": b"", "p/.DS_Store": b""}
    added = Additions().plus(PICTURES, zipped(files), DATA)
    said = " ".join(added.files[PICTURES].notes)
    assert [name for name in files if name in said] == ["2.png", "3.png", "9.png", "a/4.png", "b/4.png"]
    assert list(added.pictures) == ["1"] and opened(added.pictures["1"]).getpixel((0, 0)) == (255, 0, 0)
    assert sorted(added.plus(NEW, NEW_ROWS, DATA).pictures) == ["1", "9"]


@pytest.mark.parametrize("limit", ["PICTURES", "PICTURES_MB", "THUMBNAILS_MB", "PICTURES_SECONDS"])
def test_a_zip_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, -1)
    with pytest.raises(InputError, match="past the limit"):
        read_thumbnails(zipped({"1.png": plain("red")}))


@pytest.mark.parametrize(
    ("file", "cause"),
    [(File("1.png", plain("red")), "not a zip"), (File("p.zip", b"PK"), "damaged"), (zipped({"a.csv": "x"}), "a.csv")],
)
def test_a_file_without_pictures_is_refused(file, cause):
    with pytest.raises(InputError, match=cause):
        Additions().plus(PICTURES, file, DATA)


def test_new_rows_are_read_like_the_dataset():
    added = Additions().plus(NEW, NEW_ROWS, DATA)
    assert added.new.X.T.to_dict("list") == {"1": [0, 0, 2.5], "9": [1, 0, 3.5]}
    assert "soil=sand" in " ".join(added.files[NEW].notes)
    assert added.digest and not added.without(NEW).digest
    assert "lack" in added.read(load_dataset("iris")).files[NEW].refusal


def test_uploads_that_differ_in_a_few_true_classes_share_no_results():
    def digest(truth):
        table = f"x,votes(a),votes(b),true class\n1.5,2,1,{truth}\n2.5,0,3,\n3.5,3,0,\n"
        return Upload([File("t.csv", table.encode())]).read().digest.split(".")

    assert digest("a")[0] == digest("b")[0] and digest("a")[1] != digest("b")[1]
