"""Conformity operators (Quost, Masson and Destercke 2020), and a classifier built on them."""
