"""The mean distance for rich labels (Hoarau, Thierry, Dubois and Le Gall 2024)."""
