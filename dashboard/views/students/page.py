import streamlit as st

from core import InputError
from core.rich_labels import all_hard, all_ignorant, usable
from dashboard.ui.markup import literal, remark
from dashboard.ui.shell import controls, page
from dashboard.views.students import grades as students

LEAD = "Table 1 of Hoarau et al. (2024). Edit any cell: which class has the more similar grades?"

with page("students", "Students", LEAD) as settings:
    with controls():
        for label, change in [("Make all labels ignorant", all_ignorant), ("Make all labels hard", all_hard)]:
            if st.button(label):  # not in a callback, so that a cell typed just before has already counted
                settings.update({"table": students.as_json(change(students.current(settings)))})
        if st.button("Back to the paper's table"):
            settings.replace({})
    left, right = st.columns([11, 9], gap="medium")
    with left:
        data, names = usable(students.editor(settings))
        remark("m(1) is the mass on class 1, m(2) that on class 2, and m(Ω) that on “either class”.")
    with right:
        if data.notes:
            st.error(literal(f"Left out until you fix them. {' '.join(data.notes)}"))
        if len(names) < 2:
            raise InputError("A mean distance needs at least two students.")
        students.show_distances(data, as_printed="table" not in settings.texts)
    students.show_terms(data, names, settings.made_with())
