import gzip
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from core import InputError, read_credal, read_table
from core.readers import limits


def write(tmp_path, text):
    (tmp_path / "t.csv").write_text(text)
    return tmp_path / "t.csv"


@pytest.mark.parametrize(
    ("make", "limit", "message"),
    [
        (lambda n: "x,class\n" + "1,a\n" * n, 100_000, "100,000 rows"),
        (lambda n: "".join(f"x{k}," for k in range(n - 1)) + "class\n" + "7," * (n - 1) + "a", 5_000, "5,000 columns"),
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


def test_one_long_row_cannot_fill_the_memory_with_empty_cells(tmp_path):
    with pytest.raises(InputError, match="every row as long as its longest"):
        read_table(write(tmp_path, "x,class\n" + "1,a\n" * 6_000 + "1," * 4_999 + "a"))


def test_a_line_without_end_is_refused_before_it_is_split(tmp_path):
    with pytest.raises(InputError, match="Line 1 is past the limit"):
        read_table(write(tmp_path, "1," * limits.LINE_LENGTH))


EARLY = "x,kind,class\n" + "".join(f"{k}.5,{k % 2},c{k % 3}\n" for k in range(3_000))


@pytest.mark.parametrize(
    ("end", "message"),
    [
        ("".join(f"1.5,0,late{k}\n" for k in range(98)), "100 classes"),
        ("oops,0,c1\n1,0,c1\n", "line 3002, column “x”: “oops” is not a number"),
        ("\n1,0,c1,7\n1,0,c1\n", "line 3003 the row has 4 cells"),
        ('1,0,"c\n\n1"\n \n1,0\n1,0,c1\n', "line 3006 the row has 2 cells"),
        ('1,0,"c1\n1,0,c1\n', "line 3002 a quotation mark"),
    ],
    ids=["classes", "word", "width", "after a cell of several lines", "quote"],
)
def test_a_late_fault_is_refused_with_its_line(tmp_path, end, message):
    with pytest.raises(InputError, match=message):
        read_table(write(tmp_path, EARLY + end))


@pytest.mark.parametrize("title", ["A title\n", "\nA title\n\n\n", '"A title\nof two lines"\n', "A title,,,,\n"])
def test_a_long_table_under_a_title_keeps_its_rows_and_lines(tmp_path, title):
    data = read_table(write(tmp_path, title + EARLY + ",,\n\n"))
    assert data.X.x.tolist() == [k + 0.5 for k in range(3_000)] and "A title" in " ".join(data.notes)
    with pytest.raises(InputError, match=f"line {len(title.splitlines()) + 3002}, column “x”"):
        read_table(write(tmp_path, title + EARLY + "oops,0,c1\n"))


def test_an_irregular_file_is_refused_at_the_limit_of_rows_and_not_read_on(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 1_000)
    with pytest.raises(InputError, match="1,000 rows"):
        read_table(write(tmp_path, EARLY + '1,0,"never closed\n1,0,c1\n'))
