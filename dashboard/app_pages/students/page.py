import streamlit as st

from core.rich_labels import all_hard, all_ignorant, usable
from dashboard.app_pages.students import grades
from dashboard.page_parts.markup import literal, remark
from dashboard.page_parts.pictures import show_picture
from dashboard.page_parts.shell import controls, page
from dashboard.pictures.students import picture as students
from dashboard.pictures.students.table import as_json

with page("students", students.TITLE, students.LEAD) as settings:
    stage, buttons = st.container(), controls()
    with buttons:
        for label, change in [("Make all labels “either class”", all_ignorant), ("Make all labels certain", all_hard)]:
            if st.button(label):  # not in a callback, so that a cell typed just before has already counted
                settings.update({"table": as_json(change(grades.current(settings)))})
        if st.button("Back to the paper's table"):
            settings.replace({})
    st.header("The table", anchor=False)
    left, right = st.columns([11, 9], gap="medium")
    with left:  # before the picture, so that a table too short to draw can be mended
        data, _ = usable(grades.editor(settings))
        remark(
            "It starts as Table 1 of Hoarau et al. (2024), and you can edit any cell. "
            "m(1) is the mass on class 1, m(2) that on class 2, and m(Ω) that on “either class”."
        )
    if data.notes:
        right.error(literal(f"Left out until you fix them. {' '.join(data.notes)}"))
    picture = students.draw(settings)
    picture.content["notes"] = []  # they stand beside the table, which they would push down from here
    with stage:
        show_picture(picture, settings)
    with right:
        grades.show_distances(data, as_printed="table" not in settings.texts)
