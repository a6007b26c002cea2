"""The one exception by which Belief Lab refuses what it is given."""


class InputError(ValueError):
    """An argument, a file or a setting cannot be used. The message names the cause.

    Any other exception is a fault of Belief Lab or of a library beneath it.

    Examples
    --------
    >>> from core import idm
    >>> try:
    ...     idm([3, -1])
    ... except InputError as error:
    ...     print(error)
    Counts cannot be negative, but found -1.
    """
