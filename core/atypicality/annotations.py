"""The kinds of argument that several public functions take."""

from collections.abc import Hashable, Sequence
from typing import TypeAlias

from numpy.typing import ArrayLike

from ..belief.mass import Mass

Labels: TypeAlias = ArrayLike | Sequence[Hashable] | Mass  # one class a row, or a batch with one mass a row
