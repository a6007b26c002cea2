import streamlit as st

from core import InputError
from core.rich_labels.students import all_hard, all_ignorant, usable
from dashboard.markup import literal, remark
from dashboard.scenes import students
from dashboard.shell import controls, page

LEAD = "Table 1 of Hoarau et al. (2024). Edit any cell: which class has the more similar grades?"

with page("students", "Students", LEAD) as settings:
    with controls():
        for label, change in [("Make all labels ignorant", all_ignorant), ("Make all labels hard", all_hard)]:
            st.button(
                label,
                on_click=lambda f=change: settings.update({"table": students.as_json(f(students.current(settings)))}),
            )
        st.button("Back to the paper's table", on_click=settings.replace, args=[{}])
    left, right = st.columns([11, 9], gap="medium")
    with left:
        data, names = usable(students.editor(settings))
        remark("Add a student in the last line. To remove one, tick the row and press Delete.")
    with right:
        if data.notes:
            st.error(literal(f"Left out until you fix them. {' '.join(data.notes)}"))
        if len(names) < 2:
            raise InputError("A mean distance needs at least two students.")
        students.show_distances(data, as_printed="table" not in settings.texts)
    students.show_terms(data, names, settings.made_with())
