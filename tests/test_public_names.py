"""Every public name has real types, and a docstring that gives its parameters and what it returns."""

import doctest
import inspect
import re
from typing import Any

import pytest

import core


def public_names():
    """The functions and classes of `core`, and the methods and properties that we wrote for those classes."""
    for name in core.__all__:
        value = getattr(core, name)
        if callable(value):
            yield name, value
        if inspect.isclass(value):
            for member_name, member in inspect.getmembers(value):
                function = member.fget if isinstance(member, property) else member
                is_ours = (getattr(function, "__module__", None) or "").startswith("core.")
                if is_ours and not member_name.startswith("_"):
                    yield f"{name}.{member_name}", member


PUBLIC = dict(public_names())


def signature(value):
    if isinstance(value, property):
        return inspect.signature(value.fget)
    if inspect.isclass(value) and issubclass(value, Exception):
        return inspect.Signature()
    return inspect.signature(value)


def parameters(value):
    return [parameter for parameter in signature(value).parameters.values() if parameter.name != "self"]


def section(value, title):
    """The text under a numpydoc heading."""
    _, *parts = re.split(r"^(\w[\w ]*)\n-{3,}\n", inspect.getdoc(value), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True)).get(title, "").strip()


def is_vague(annotation):
    if isinstance(annotation, str):
        return "Any" in annotation.split(" | ")
    return annotation is inspect.Signature.empty or Any in (annotation, *getattr(annotation, "__args__", ()))


def test_methods_and_properties_are_found():
    assert {"mdrl", "Mass", "Mass.from_labels", "Mass.frame", "CautiousClassifier.fit"} <= set(PUBLIC)


@pytest.mark.parametrize("name", PUBLIC)
def test_types_are_real(name):
    value = PUBLIC[name]
    annotations = {parameter.name: parameter.annotation for parameter in parameters(value)}
    if not inspect.isclass(value):
        annotations["return"] = signature(value).return_annotation
    assert [key for key, annotation in annotations.items() if is_vague(annotation)] == []


@pytest.mark.parametrize("name", PUBLIC)
def test_parameters_are_documented(name):
    entries = re.findall(r"^\S[^:\n]*", section(PUBLIC[name], "Parameters"), flags=re.MULTILINE)
    documented = set(re.findall(r"\w+", " ".join(entries)))
    assert documented == {parameter.name for parameter in parameters(PUBLIC[name])}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_result_is_documented(name):
    """A function has Returns, a class shows its use, and a property's summary says what it is."""
    value = PUBLIC[name]
    assert inspect.getdoc(value)
    if inspect.isclass(value):
        assert ">>>" in section(value, "Examples")
    elif not isinstance(value, property):
        assert section(value, "Returns")


@pytest.mark.parametrize("name", [name for name, value in PUBLIC.items() if ">>>" in (inspect.getdoc(value) or "")])
def test_examples_run(name):
    names = {public: getattr(core, public) for public in core.__all__}
    examples = doctest.DocTestParser().get_doctest(inspect.getdoc(PUBLIC[name]), names, name, None, None)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert tried and not failed
