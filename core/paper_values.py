"""What the two papers print. Nothing here is computed; the dashboard sets it beside what is."""

__all__ = ["CONFORMITY_TABLE", "DATASETS", "STUDENTS", "STUDENT_DISTANCES"]

# Quost, Masson and Destercke (2020), Table 1: the decision at C = 0, and the properties that are ticked.
CONFORMITY_TABLE = {
    "cf1": ("Ω", {3}),
    "cf2": ("ωᵤ", {1, 2}),
    "cf2-trigger": ("δ(m[Ω]) ∪ {ωᵤ}", {1, 3}),
    "cf3": ("Ω ∪ ωᵤ", {3}),
}

# Hoarau, Thierry, Dubois and Le Gall (2024), Table 1: a name, three grades, the true class, and
# the masses on class 1, class 2 and both.
STUDENTS = (
    ("Alice", 11, 8, 11, 1, 1, 0, 0),
    ("Bob", 6, 0, 11, 2, 0, 1, 0),
    ("Carol", 4, 2, 0, 1, 0.8, 0, 0.2),
    ("Dave", 1, 11, 5, 1, 0, 0.1, 0.9),
    ("Eve", 8, 4, 9, 2, 0, 0.8, 0.2),
    ("Mallory", 10, 8, 7, 2, 0.1, 0, 0.9),
    ("Oscar", 8, 0, 3, 1, 1, 0, 0),
    ("Trudy", 7, 6, 10, 2, 0, 1, 0),
)
# Section 3.1 and its third footnote: the students' mean distances in class 1 and class 2.
STUDENT_DISTANCES = {"truth": ("11.2", "5.5"), "mdrl": ("10.0", "6.78"), "pignistic": ("9.3", "7.8")}

# Table 2: observations, classes, features and entropy.
DATASETS = {
    "ecoli": (336, 8, 7, 0.73),
    "glass": (214, 6, 9, 0.83),
    "seeds": (210, 3, 7, 1.00),
    "wine": (178, 3, 13, 0.99),
    "heart": (303, 2, 7, 1.00),
    "iris": (150, 3, 4, 1.00),
    "liver": (345, 2, 6, 0.98),
    "pima": (768, 2, 8, 0.93),
    "parkinson": (195, 2, 22, 0.81),
    "balance": (625, 3, 4, 0.83),
    "post_operative": (86, 2, 8, 0.85),
    "sonar": (208, 2, 60, 1.00),
    "ionosphere": (351, 2, 34, 0.94),
    "banana": (5300, 2, 2, 0.99),
    "breast_cancer": (569, 2, 30, 0.95),
}
