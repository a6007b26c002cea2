"""The built-in lessons, and the reader of lesson files."""
