"""Reads lesson files, checks them, and works out their answers. The built-in ones are in ``dashboard/lessons``."""
