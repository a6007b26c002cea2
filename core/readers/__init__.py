"""Users' files, in stages: ``formats`` finds the cells, ``layout`` the table among them, ``roles``
what each column is for, and ``numbers`` and ``labels`` their values. ``table`` and ``credal`` join them."""
