import io
import runpy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from logreg_ui.export import csv_files
from logreg_ui.export.script import python_script, reads_own_file
from logreg_ui.results.files import File
from logreg_ui.scene.state import OPENING, Drawing, Scene
from tests.ui.scenes import fitted, uploaded

NASTY = "=cmd|' /C calc'!A0\"); import os #"


def customers():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            NASTY: random.normal(size=120).round(3),
            "spend": np.where(random.random(120) < 0.1, np.nan, random.gamma(2, 50, 120).round(2)),
            "plan": random.choice(["@home", "work", "+both", None], 120),
            "floor": random.integers(1, 4, 120),
        }
    )
    return frame.assign(left=np.where(frame[NASTY] + random.normal(size=120) > 0, "yes", "no"))


def with_categories(file, **fields):
    scene = uploaded(file, **fields)
    return scene.but(roles=replace(scene.roles, kinds="nncct", references=((2, "@home"), (3, "2"))))


def check_script(scene, file, tmp_path, monkeypatch):
    data, model = fitted(scene, file)
    script = python_script(scene, data)
    own = reads_own_file(scene, data)
    content = file.content if own else csv_files.as_csv(csv_files.points(data.train))
    (tmp_path / (file.name if own else csv_files.POINTS_FILE)).write_bytes(content)
    (tmp_path / "fit.py").write_text(script, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    result = runpy.run_path("fit.py")  # warnings are errors in these tests
    assert sorted(result["weights"]) == approx(sorted(model.path.coef[0]), rel=1e-4, abs=2e-6)
    assert result["intercept"] == approx(model.path.intercept[0], rel=1e-4, abs=1e-5)
    return script


@pytest.mark.parametrize("penalty", ["none", "l1", "l2", "elastic"])
@pytest.mark.parametrize("degree", [1, 2])
def test_the_script_reproduces_the_fit_with_scikit_learn_alone(
    penalty, degree, tmp_path, monkeypatch
):
    file = File("it's.csv", customers().to_csv(index=False).encode())
    script = check_script(
        with_categories(file, penalty=penalty, degree=degree), file, tmp_path, monkeypatch
    )
    assert "logreg_core" not in script


def test_the_script_reads_a_messy_file_with_our_reader(tmp_path, monkeypatch):
    file = File("messy.csv", customers().to_csv(index=False).replace("yes", "YES", 9).encode())
    assert "read_table" in check_script(uploaded(file), file, tmp_path, monkeypatch)


def test_the_script_says_why_when_scikit_learn_cannot_reach_the_fit(tmp_path, monkeypatch):
    scene = OPENING.but(
        penalty="l1", drawing=Drawing(frame=(-3, 3, -2, 2), x=(9,), y=(99,), labels=(1,))
    )
    assert "did not reach" in check_script(scene, None, tmp_path, monkeypatch)


@pytest.mark.parametrize("data", ["fruit", "cancer", "xor"])
def test_examples_have_scripts_too(data, tmp_path, monkeypatch):
    assert "points.csv" in check_script(
        Scene(data=data, standardize=data != "fruit"), None, tmp_path, monkeypatch
    )


def test_every_real_file_has_a_script(real, tmp_path, monkeypatch):
    for name in pd.read_csv(real / "files.tsv", sep="\t").file:
        file = File(name, (real / name).read_bytes())
        assert name in check_script(uploaded(file), file, tmp_path, monkeypatch)


def test_exported_points_upload_to_the_same_fit():
    file = File("a.csv", customers().to_csv(index=False).encode())
    scene = uploaded(file)
    data, model = fitted(scene.but(roles=replace(scene.roles, kinds="nncct")), file)
    again = File("points.csv", csv_files.as_csv(csv_files.points(data.train)))
    data_again, model_again = fitted(uploaded(again), again)
    assert model_again.z(data_again.train.features) == approx(model.z(data.train.features))


def test_no_exported_cell_is_a_formula():
    frame = pd.DataFrame({"=1+1": ["@a", "-b", "\tc", "fine"], "x": [-1.5, 2, 3, 4]})
    cells = pd.read_csv(io.BytesIO(csv_files.as_csv(frame)), header=None)
    assert cells[0].tolist() == ["'=1+1", "'@a", "'-b", "'\tc", "fine"]
    assert cells[1][1] == "-1.5"


def test_intervals_appear_only_without_a_penalty():
    data, _ = fitted(Scene(data="overlap"))
    assert "standard error" not in csv_files.weights(data, Scene().recipe, 0.1)
    table = csv_files.weights(data, Scene().recipe, 0.0)
    assert (table["95% to"] - table["95% from"]).tolist() == approx(
        (3.91993 * table["standard error"]).tolist(), rel=1e-5
    )
