"""What exists in Python and in JavaScript. tests/js runs the other half on the same cases."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from pytest import approx

from benchmarks.running import ROOT
from logreg_ui.results.files import File
from logreg_ui.results.samples import load_samples
from logreg_ui.text import number, percent
from tests.ui.scenes import uploaded

CASES = json.loads((ROOT / "tests" / "both_languages.json").read_text("utf-8"))


@pytest.mark.parametrize(("value", "digits", "text"), CASES["number"])
def test_numbers_are_written_as_in_the_browser(value, digits, text):
    assert number(float(value), digits) == text


@pytest.mark.parametrize(("value", "text"), CASES["percent"])
def test_percentages_are_written_as_in_the_browser(value, text):
    assert percent(float(value)) == text


@pytest.mark.parametrize("case", CASES["drawing"])
def test_a_drawing_is_replayed_as_in_the_browser(case):
    file = File(
        "a.csv", ("a,b,y\n" + "".join(f"{a},{b},{y}\n" for a, b, y in case["rows"])).encode()
    )
    train = load_samples(uploaded(file, drawing=case["drawing"]), file).train
    assert np.column_stack([train.features, train.y]) == approx(np.array(case["points"]))


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_the_javascript_modules_pass_their_own_tests():
    files = sorted((ROOT / "tests" / "js").glob("*.test.js"))
    done = subprocess.run(["node", "--test", *files], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
