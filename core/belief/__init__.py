"""Mass functions, and what belief-function theory does with them."""
