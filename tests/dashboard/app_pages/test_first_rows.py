import pytest

from dashboard.app_pages.data.reading import shown_cell


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("", "(empty)"),
        ("-1.234567890123456789e-170", "-1.234567890123456789e-170"),
        ("1.234567890123456789012345678e-170", "1.23456789012345…678e-170"),
        ("a remark that goes on for far too long", "a remark that go…too long"),
    ],
)
def test_a_cell_keeps_its_exponent_and_shows_where_it_is_cut(cell, shown):
    assert shown_cell(cell) == shown
