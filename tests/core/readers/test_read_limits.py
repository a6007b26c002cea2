import gzip
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from core import InputError, read_credal, read_table
from core.readers import cells, limits
from core.readers.files import File
from core.readers.upload import Upload


def write(tmp_path, text):
    (tmp_path / "t.csv").write_text(text)
    return tmp_path / "t.csv"


@pytest.mark.parametrize(
    ("make", "limit", "message"),
    [
        (lambda n: "x,class\n" + "1,a\n" * n, 100_000, "100,000 rows"),
        (lambda n: ("7," * (n - 1) + "a\n") * 2, 5_000, "5,000 columns"),
        (lambda n: "x,class\n" + "".join(f"1,c{k}\n" for k in range(n)), 100, "100 classes"),
    ],
)
def test_a_table_at_a_limit_reads_and_one_past_it_does_not(tmp_path, make, limit, message):
    data = read_table(write(tmp_path, make(limit)))
    assert limit in (len(data.X), data.X.shape[1] + 1, len(data.labels.frame))
    with pytest.raises(InputError, match=message):
        read_table(write(tmp_path, make(limit + 1)))


def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "t.csv").open("wb") as file:
        file.truncate(limits.BYTES + 1)
    with pytest.raises(InputError, match="100 MB"):
        read_table(tmp_path / "t.csv")


def test_the_size_counts_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "BYTES", 200_000)
    table = pd.DataFrame({"x": np.ones(3000), "class": "a" * 200})
    table.to_parquet(tmp_path / "t.parquet")
    table.to_excel(tmp_path / "t.xlsx")
    with zipfile.ZipFile(tmp_path / "t.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("X.csv", "0\n" * 200_000)
    (tmp_path / "t.gz").write_bytes(gzip.compress(b"0\n" * 200_000))
    tables = [(read_table, f"t.{suffix}") for suffix in ("parquet", "xlsx", "gz", "zip")]
    for read, name in [*tables, (read_credal, "t.zip")]:
        with pytest.raises(InputError, match="Unpacked"):
            read(tmp_path / name)


def test_a_far_cell_of_a_sheet_costs_nothing_unless_it_holds_a_value(tmp_path):
    book = openpyxl.Workbook()
    for row in [["x", "class"], [1, "a"], [2, "b"]]:
        book.active.append(row)
    book.active["XFD900"].number_format = "0.0"
    book.save(tmp_path / "t.xlsx")
    assert read_table(tmp_path / "t.xlsx").X.shape == (2, 1)
    book.active["XFD900"] = 1
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="5,000 columns"):
        read_table(tmp_path / "t.xlsx")
    book.active["XFD900"], book.active["ZZ1000000"] = None, 1
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="reaches to cell ZZ1000000"):
        read_table(tmp_path / "t.xlsx")


def test_a_line_without_end_is_refused_before_it_is_split(tmp_path):
    with pytest.raises(InputError, match="Line 1 is past the limit"):
        read_table(write(tmp_path, "1," * limits.LINE_LENGTH))


def test_too_many_classes_in_the_first_lines_are_refused_without_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr("core.readers.foresight._HEAD_BYTES", 2_000)
    rows = "x,id,class\n" + "".join(f"1,{k % 2},c{k}\n" for k in range(3_000))
    with pytest.raises(InputError, match="100 classes"):
        read_table(write(tmp_path, rows + 'a broken,"line\n\n'))
    assert len(read_table(write(tmp_path, rows), label="id").X) == 3_000


EARLY = "x,kind,class\n" + "".join(f"{k}.5,{k % 2},c{k % 3}\n" for k in range(3_000))
LATE_CLASSES = "".join(f"1.5,0,late{k}\n" for k in range(98))


@pytest.fixture
def stored_rows(monkeypatch):
    """Makes a small file count as large, and lists how many rows each scan stored."""
    counts = []

    def gather(*arguments):
        grid = cells.gather(*arguments)
        counts.append(len(grid.lines))
        return grid

    monkeypatch.setattr("core.readers.foresight._HEAD_BYTES", 2_000)
    monkeypatch.setattr("core.readers.formats.delimited.gather", gather)
    return counts


@pytest.mark.parametrize(
    ("end", "message"),
    [
        (LATE_CLASSES, "100 classes"),
        ("oops,0,c1\n1,0,c1\n", "line 3002, column “x”: “oops” is not a number"),
        ("1,0,c1,7\n1,0,c1\n", "line 3002 the row has 4 cells"),
    ],
    ids=["classes", "word", "width"],
)
def test_a_late_fault_is_refused_without_storing_the_file(tmp_path, stored_rows, end, message):
    with pytest.raises(InputError, match=message):
        read_table(write(tmp_path, EARLY + end))
    assert message in Upload([File("t.csv", (EARLY + end).encode())]).read().refusal
    assert max(stored_rows) < 400


def test_an_upload_refused_from_an_excerpt_is_read_whole_with_other_roles(stored_rows):
    upload = Upload([File("t.csv", (EARLY + LATE_CLASSES).encode())])
    assert list(upload.read().columns) == ["x", "kind", "class"]
    upload.choices.set("t.csv", "roles", {"kind": "class"})
    assert len(upload.read().data.X) == 3_098


@pytest.mark.parametrize(
    ("end", "rows"),
    [(LATE_CLASSES.replace("1.5", ""), 3_000), ("text,0,c1\n" * 4_000, 7_000), ("A footnote\n", 3_000)],
    ids=["classes of rows left out", "a column of text after all", "footnote"],
)
def test_an_excerpt_refuses_nothing_that_the_whole_file_allows(tmp_path, stored_rows, end, rows):
    assert len(read_table(write(tmp_path, EARLY + end)).X) == rows


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("shift", range(3))
def test_the_encoding_is_judged_where_ascii_ends(monkeypatch, encoding, shift):
    monkeypatch.setattr("core.readers.files._PIECE", 1024)
    monkeypatch.setattr("core.readers.files._JUDGED", 2048)
    text = "x,class\n" + "1" * shift + "1,a\n" * 1_000 + "2,été€€€\n" * 1_000
    assert Upload([File("t.csv", text.encode(encoding))]).read().data.labels.frame == ("a", "été€€€")
