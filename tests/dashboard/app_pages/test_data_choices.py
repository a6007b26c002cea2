"""What a visitor says about their files: it lasts, it reaches the script, and no result outlives it."""

import io

import pandas as pd
import pytest

from core.readers import File, Upload, labels_table
from tests.dashboard.app_pages.test_data_answers import view
from tests.dashboard.app_pages.test_data_page import choose, estimates, give_role, zipped

RULE = "Rule that fuses the answers"
ANSWERS = File("a.csv", b"item,annotator,answer\n1,Al,x\n1,Bo,y\n1,Cy,x\n2,Al,y\n2,Bo,y\n3,Al,x\n4,Bo,y\n4,Cy,x|y\n")
FEATURES = File("f.csv", b"item,size,species\n1,0.5,1\n2,3.5,2\n3,1.5,1\n4,5.5,2\n")
TRUTH = File("known.csv", b"question,truth\n1,x\n2,y\n")


def outcome(page):
    return page.app.session_state["store"].contents["upload"].outcome


def shown(page, label):
    return next(box.value for box in [*page.app.selectbox, *page.app.number_input] if box.label == label)


def charts(page):
    return {chart["name"]: chart for chart in page.pictures("chart")}


def workbook(**sheets):
    with pd.ExcelWriter(content := io.BytesIO()) as book:
        for name, text in sheets.items():
            pd.read_csv(io.BytesIO(text)).to_excel(book, sheet_name=name, index=False)
    return File("book.xlsx", content.getvalue())


@pytest.fixture
def repeated(tmp_path, monkeypatch):
    """Run the crowd's script beside these files, check that it gives the page's labels, and give its dataset."""

    def run(page, *files):
        for file in files:
            (tmp_path / file.name).write_bytes(file.content)
        monkeypatch.chdir(tmp_path)
        exec(view(page, "From Python").app.code[0].value, ran := {})
        assert ran["data"].labels.to_pandas().equals(outcome(page).study.data.labels.to_pandas())
        return ran["data"]

    return run


def test_each_sheet_keeps_its_roles(visit):
    book = workbook(one=b"x,g,h\n1.5,1,7\n2.5,2,7\n4,1,8\n", two=b"z,class\n1,a\n2,b\n")
    page = give_role(visit("data").drop(book), "g", "class")
    assert list(estimates(choose(page, "Sheet", 1)).index) == ["a", "b"]
    assert list(estimates(choose(page, "Sheet", 0)).index) == ["1", "2"]


@pytest.mark.parametrize("name", ["t.csv", "mended.csv"])
def test_a_corrected_file_keeps_the_choices(visit, name):
    text = b"item,annotator,pick,certainty\n1,Al,x,7\n1,Bo,y,-3\n"
    page = choose(visit("data").drop(File("t.csv", text)), "It holds", "answers")
    choose(give_role(page, "pick", "answer"), RULE, "pcr6").set("number_input", "option-scale", 7.0)
    assert "line 3" in page.messages("error")
    page.add("answers", File(name, text.replace(b"-3", b"3")))
    assert outcome(page).call == f"read_answers({name!r}, roles={{'pick': 'answer'}}, scale=7.0, rule='pcr6')"
    assert shown(page, RULE) == "pcr6" and not page.app.error


def test_other_answers_start_afresh(visit):
    page = choose(visit("data").drop(ANSWERS, FEATURES), RULE, "pcr6")
    assert outcome(page.drop(File("b.csv", ANSWERS.content))).call == "read_answers('b.csv')"


def test_an_unrelated_table_replaces_a_crowd(visit):
    page = visit("data").drop(ANSWERS).drop(File("iris.csv", b"id,petal,class\n1,2.5,a\n2,3,b\n3,1,a\n4,7,b\n"))
    assert page.files == {"iris.csv": "features and labels"}
    assert list(estimates(page).index) == ["a", "b"] and "annotators gave" not in page.html


def test_each_file_of_a_crowd_can_be_removed(visit):
    page = visit("data").drop(ANSWERS, FEATURES, TRUTH)
    assert page.files == {"a.csv": "annotators' answers", "f.csv": "features", "known.csv": "true classes"}
    assert "no labels yet" in page.remove("known.csv").remove("a.csv").messages("info")
    assert "4 rows, 1 feature" not in page.messages("success")
    assert page.add("answers", ANSWERS).files == {"f.csv": "features", "a.csv": "annotators' answers"}
    assert "estimates" in charts(page) and "estimates" not in charts(page.remove("f.csv"))


def test_a_role_stays_in_its_own_file(visit, repeated):
    answers = File("a.csv", ANSWERS.content.replace(b"answer", b"label"))
    features = File("f.csv", FEATURES.content.replace(b"species", b"label"))
    page = give_role(visit("data").drop(answers).add("features", features), "label", "ignore")
    data = repeated(page, answers, features)
    assert list(data.X) == ["size"] and data.labels.frame == ("x", "y")


def test_a_bad_reliability_or_a_cover_sheet_is_not_blamed_on_a_file(visit):
    page = visit("data").drop(ANSWERS).set("number_input", "option-reliability", 2.0)
    assert "reliability" in page.messages("error").lower() and "a.csv" not in page.messages("error")
    page.drop(workbook(cover=b"About\nOur study\n", rows=b"z,class\n1,a\n2,b\n"))
    assert list(estimates(choose(page, "Sheet", 0)).index) == ["a", "b"] and not page.app.error


def test_repeated_answers_can_all_count(visit, repeated):
    file = File("a.csv", b"item,annotator,answer\n" + b"1,Al,x\n1,Al,x\n1,Al,y\n2,Al,y\n2,Al,y\n2,Al,y\n")
    page = choose(visit("data").drop(file), "Repeated answers", "all")
    assert repeated(page, file).labels.bel(["x"]).tolist() == pytest.approx([2 / 3, 0])


def test_a_refused_rule_leaves_no_result_of_the_last(visit):
    page = choose(visit("data").drop(ANSWERS, FEATURES), RULE, "disjunctive")
    page.go("plane", data=page.url["data"]).go("data")
    choose(page, RULE, "dempster")
    assert "total conflict" in page.messages("error") and not page.app.warning
    assert not charts(page) and "Evaluate" not in [header.value for header in page.app.header]
    assert "with other choices" in page.go("plane").messages("warning")
    page.go("data").set("number_input", "option-reliability", 0.9)
    assert "rule='dempster', reliability=0.9" in outcome(page).call and "estimates" in charts(page)


def test_roles_given_to_the_features_hold_in_the_script(visit, repeated):
    answers = File("a.csv", ANSWERS.content.replace(b"x", b"1").replace(b"y\n", b"2\n"))
    page = give_role(visit("data").drop(answers).add("features", FEATURES), "species", "true class")
    data = repeated(page, answers, FEATURES)
    assert list(data.X) == ["size"] and list(data.y) == ["1", "2", "1", "2"]


def test_answers_have_a_sheet_and_an_encoding(visit, repeated):
    file = File("a.csv", ANSWERS.content.decode().replace("x", "кот").encode("cp1251"))
    assert "кот" in repeated(choose(visit("data").drop(file), "Encoding", "cp1251"), file).labels.frame
    book = workbook(other=FEATURES.content, second=ANSWERS.content)
    assert len(repeated(choose(visit("data").drop(book), "Sheet", 1), book).labels) == 4


@pytest.mark.parametrize(
    "file", [workbook(features=FEATURES.content, answers=ANSWERS.content), zipped([ANSWERS, FEATURES])]
)
def test_one_file_may_hold_answers_and_features(visit, repeated, file):
    assert repeated(visit("data").drop(file), file).X["size"].tolist() == [0.5, 3.5, 1.5, 5.5]


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning")
def test_each_file_keeps_its_own_encoding_in_the_script(visit, repeated):
    answers = File("a.csv", ANSWERS.content.decode().replace("x", "кот").encode("cp1251"))
    truth = File("known.csv", TRUTH.content.decode().replace("x", "кот").encode())
    page = choose(visit("data").drop(answers, truth), "Encoding", "cp1251")
    assert list(repeated(page, answers, truth).known) == ["кот", "y"]


def test_a_column_of_seconds_gives_no_classes():
    file = File("a.csv", b"item,annotator,answer,seconds\n1,Al,x,11\n1,Bo,y,17\n2,Al,y,12\n")
    assert Upload([file]).read().study.data.labels.frame == ("x", "y")


def test_an_item_is_no_feature():
    file = File("f.csv", b"item,size,true class\n10,0.5,a\n117,3,b\n4,1,a\n")
    assert list(Upload([file]).read().data.X) == ["size"]


def test_forgotten_choices_leave_the_controls_and_the_address(visit):
    page = visit("data").drop(ANSWERS)
    before = page.url
    choose(page, RULE, "pcr6").set("text_input", "option-missing", "skip|NA")
    assert page.widget("text_input", "option-missing").value == "skip|NA" and page.url != before
    page.click("Forget my choices")
    assert (shown(page, RULE), page.widget("text_input", "option-missing").value, page.url) == ("average", "", before)


def test_the_box_of_roles_stays_in_place_for_a_column_with_the_same_role(visit):
    """A new box would take the focus from someone who has already tabbed to it."""
    page = visit("data").drop(File("t.csv", b"x,z,class\n0,5,a\n3,9,a\n1,1,b\n2,7,b\n"))
    before = page.widget("selectbox", "role").id
    assert choose(page, "Column to change", "z").widget("selectbox", "role").id == before
    assert shown(choose(page, "Column to change", "class"), "Its role") == "class"


def test_a_column_of_votes_can_be_given_another_class(visit):
    page = visit("data").drop(File("t.csv", b"x,votes(a),votes(b)\n1.5,3,0\n2,1,2\n7,0,4\n"))
    choose(page, "Column to change", "votes(b)").set("text_input", "subject", "c")
    assert list(estimates(page).index) == ["a", "c"]
    assert choose(page, "Column to change", "votes(a)").widget("text_input", "subject").value == "a"


def test_back_brings_the_earlier_rule(visit):
    page = visit("data").drop(ANSWERS, FEATURES)
    before = page.url
    after = choose(page, RULE, "pcr6").run().url
    assert after["data"] != before["data"]
    for url, rule in [(before, "average"), (after, "pcr6")]:
        page.run().go("data", **url)
        assert shown(page, RULE) == rule and page.url == url and not page.app.warning


@pytest.mark.parametrize("name", ["data", "plane"])
def test_after_a_reload_the_same_files_give_the_same_view(visit, name):
    page = choose(visit("data").drop(ANSWERS, FEATURES), RULE, "pcr6")
    url = page.url if name == "data" else page.go(name, data=page.url["data"]).url
    again = visit(name, **url).go("data").drop(FEATURES).drop(ANSWERS)
    assert shown(again, RULE) == "pcr6"
    assert again.go(name).url["data"] == url["data"]


def test_one_of_two_class_columns_can_be_chosen(visit):
    page = visit("data").drop(File("t.csv", b"x,class,label\n1,a,u\n2.5,a,v\n4,b,v\n7,b,u\n"))
    assert shown(choose(page, "Column to change", "label"), "Its role") is None
    assert list(estimates(choose(page, "Its role", "class")).index) == ["u", "v"]


def test_a_quotation_mark_in_a_name_reaches_the_script(visit, repeated):
    page = visit("data").drop(File("my %22crowd%22.csv", ANSWERS.content))  # as a browser sends it
    assert len(repeated(page, File('my "crowd".csv', ANSWERS.content)).labels) == 4


def test_a_form_is_read_from_its_refusal_onwards(visit, repeated):
    form = File("form.csv", b"Timestamp,1,2\n2026/03/02 10:00,x;y,skip\n2026/03/02 10:01,x,y\n")
    truth = File("t.tsv", b"1\tx\n2\ty\n")
    page = choose(choose(visit("data").drop(form), "It holds", "answers"), "Layout", "annotator rows")
    for name, text in [("separator", ";"), ("missing", "skip | NA"), ("classes", "x|y|z")]:
        page.set("text_input", f"option-{name}", text)
    data = repeated(page, form)
    assert data.labels.frame == ("x", "y", "z") and data.labels.bel(["y"]).tolist() == [0, 1]
    page.add("truth", truth)
    assert repeated(page, form, truth).known.to_dict() == {"1": "x", "2": "y"}


def test_the_crowd_is_described_without_features(visit):
    page = visit("data").drop(ANSWERS)
    assert "3 annotators gave 8 answers about 4 items" in page.html and "Krippendorff" in page.html
    assert {row[0] for row in charts(page)["accuracies"]["rows"][1:]} == {"Al", "Bo", "Cy"}
    assert "“Bo”" in charts(choose(page, "Annotator, the least reliable first", "Bo"))["confusion"]["title"]
    assert labels_table(outcome(page).study.data)["item"].tolist() == ["1", "2", "3", "4"]
    assert outcome(choose(page, RULE, "learned")).study.data.confusions is not None
    assert "vote</td><td>1.000</td>" in view(page.add("truth", TRUTH), "Rules compared").html


@pytest.mark.parametrize("text", ["", "[]", '{"t":1}', '{"t":{"scale":"7"}}', '{"t":{"roles":{"a":1}}}', "[" * 9999])
def test_a_damaged_address_says_nothing(text):
    upload = Upload([File("t", ANSWERS.content)])
    digest = upload.address
    for address in (f"{digest[:6]}-{text}", digest + text, f"{digest}AAAAAAAAAAAAé"):
        upload.recall(address)
        assert upload.parts[0].said.keys() <= {"repeats"}


def test_a_link_with_an_unknown_layout_gets_a_refusal():
    upload = Upload([ANSWERS])
    upload.recall(upload.address[:6] + '-{"a.csv":{"layout":"wide"}}')
    assert "layout" in upload.read().refusal
