"""A table with ids, categories and some true classes, on the pages that take a dataset."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from core import read_table
from dashboard import view
from dashboard.settings.data_sources import own_source

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def plots():
    table = pd.read_csv(Path(__file__).parents[1] / "core" / "readers" / "inputs" / "plots.csv")
    return read_table(table.assign(crop=table.crop.mask(table.index == 3)), label="crop")


def test_a_dataset_keeps_what_its_reader_found(plots):
    data = own_source(plots).data
    assert (data.items, data.recipe, len(data.known)) == (plots.items, plots.recipe, 31)
    assert data.details.equals(plots.details)


@pytest.mark.parametrize("address", ["/", "/noise"])
def test_a_picture_is_made_of_it(plots, address):
    assert '"data":"plots"' in view(address, data=replace(plots, name="plots")).html
