import io
import json
import os
import runpy
import subprocess
import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import expit
from sklearn import linear_model, pipeline, preprocessing

import logreg_core
from logreg_core import Penalty
from logreg_ui.export import csv_files
from logreg_ui.export.script import holds_rows, own_file, python_script
from logreg_ui.results import estimates, fits
from logreg_ui.results.files import PASTED, File
from logreg_ui.results.samples import load_samples
from logreg_ui.scene.state import OPENING, Drawing, Scene
from logreg_ui.text import number
from logreg_ui.views.playground import playground_view
from tests.ui.scenes import fitted, uploaded

# Environments with only pandas and scikit-learn, in other versions. `.ci/run` makes them.
OTHER_PYTHONS = os.environ.get("SCRIPT_PYTHONS", "").split()
PASTED_INTO = (
    vars(linear_model)
    | vars(pipeline)
    | vars(preprocessing)
    | {"np": np, "logreg_core": logreg_core}
)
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


def write_out(scene, file, folder):
    """The script, beside only the file that the page says it needs."""
    samples, model = fitted(scene, file)
    if own_file(scene, samples):
        (folder / file.name).write_bytes(file.content)
    elif not holds_rows(samples):
        (folder / csv_files.POINTS_FILE).write_bytes(
            csv_files.as_csv(csv_files.points(samples.train))
        )
    (folder / "fit.py").write_text(script := python_script(scene, samples), encoding="utf-8")
    weights = pd.DataFrame(model.path.by_score[0].T, model.path.names)
    return script, approx(by_name(weights, model.path.intercept[0]), rel=1e-4, abs=1e-5)


def by_name(weights, intercept):
    """By term and class place."""
    rows = [*pd.DataFrame(weights).iterrows(), ("", np.ravel(intercept))]
    return {f"{term} {c}": float(w) for term, row in rows for c, w in enumerate(row)}


pytestmark = pytest.mark.filterwarnings("ignore:::sklearn")  # a script's trial fit, as in the app


def check_script(scene, file, tmp_path, monkeypatch):
    script, expected = write_out(scene, file, tmp_path)
    monkeypatch.chdir(tmp_path)
    with warnings.catch_warnings(action="error"):
        result = runpy.run_path("fit.py")
    assert by_name(result["weights"], result["intercept"]) == expected
    return script


@pytest.mark.parametrize("python", OTHER_PYTHONS)
@pytest.mark.parametrize(
    ("name", "penalty", "degree"),
    [("a.csv", "l1", 1), ("a.csv", "none", 2), (PASTED, "elastic", 2), (PASTED, "l2", 1)],
)
def test_a_script_runs_with_only_what_it_asks_for(python, name, penalty, degree, tmp_path):
    file = File(name, customers().to_csv(index=False).encode())
    _, expected = write_out(with_categories(file, penalty=penalty, degree=degree), file, tmp_path)
    report = "import json, fit; print(json.dumps([fit.weights.to_dict(), fit.intercept]))"
    done = subprocess.run(
        [python, "-X", "utf8", "-c", report], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stderr == ""
    weights, intercept = json.loads(done.stdout.splitlines()[-1])
    assert by_name(pd.Series(weights), intercept) == expected


@pytest.mark.parametrize("most_held", [0, 1000])
def test_pasted_cells_have_a_script_that_needs_no_file_of_that_name(
    most_held, tmp_path, monkeypatch
):
    monkeypatch.setattr("logreg_ui.export.script.MOST_HELD", most_held)
    cells = customers().assign(secret=[f"P{i}" for i in range(120)]).to_csv(index=False, sep="\t")
    file = File(PASTED, cells.replace("work", "EU").replace("+both", "NA").encode())
    script = check_script(uploaded(file), file, tmp_path, monkeypatch)
    assert ("points.csv" in script) == (not most_held)
    assert "secret" not in script


def test_the_script_leaves_out_rows_without_an_answer(tmp_path, monkeypatch):
    file = File("a.csv", customers().to_csv(index=False).replace("yes", "unknown", 9).encode())
    assert "~table" in check_script(uploaded(file), file, tmp_path, monkeypatch)


@pytest.mark.parametrize("penalty", ["none", "l1", "l2", "elastic"])
@pytest.mark.parametrize(
    "fields",
    [
        {"data": "overlap"},
        {"data": "moons", "degree": 3, "noise": 0.6, "standardize": False},
        {"data": "xor", "degree": 4, "noise": 1},
        {"data": "iris", "standardize": False},
    ],
    ids=str,
)
def test_the_line_on_the_playground_gives_the_fit_that_it_stands_under(penalty, fields):
    scene = Scene(penalty=penalty, **fields)
    samples = load_samples(scene)
    view = playground_view(scene, samples)
    code, lambdas = view["fit"]["code"], fits.lambdas(scene, samples)
    hardest = next((lam for lam in lambdas if lam >= code["weakest"]), lambdas[-1])
    X, y = samples.train.features, samples.train.y
    for lam in {lambdas[0], hardest}:
        C = Penalty(lam, scene.recipe.mix).C(len(y))
        line = code["ours" if lam < code["weakest"] else "sklearn"].format(C=number(C, 6), lam=lam)
        made = eval(line, PASTED_INTO | {"X": X, "y": y})
        model = fits.polished(samples, scene.recipe, lam)
        if isinstance(made, logreg_core.Path):
            assert made.coef == approx(model.path.coef, rel=1e-3, abs=1e-3)
        else:
            assert made.fit(X, y).predict_proba(X)[:, 1] == approx(expit(model.z(X)[0]), abs=1e-4)


def test_the_line_builds_the_microchip_exercise(real):
    file = File("a.txt", (real / "ex2data2.txt").read_bytes())
    scene = uploaded(file, degree=6, standardize=False)
    samples = load_samples(scene, file)
    line = playground_view(scene, samples)["fit"]["code"]["sklearn"].format(C=1)
    rows = samples.train.features, samples.train.y
    assert eval(line, dict(PASTED_INTO)).fit(*rows).score(*rows) == approx(0.831, abs=5e-4)


def test_no_line_is_offered_for_a_table_that_it_could_not_fit():
    file = File("a.csv", customers().to_csv(index=False).encode())
    scene = uploaded(file)
    assert playground_view(scene, load_samples(scene, file))["fit"]["code"]["sklearn"][0] == "#"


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
    script = check_script(uploaded(file), file, tmp_path, monkeypatch)
    assert "read_table" in script
    assert "pip install ." in script


def test_the_script_says_why_when_scikit_learn_cannot_reach_the_fit(tmp_path, monkeypatch):
    scene = OPENING.but(
        penalty="l1", drawing=Drawing(frame=(-3, 3, -2, 2), x=(9,), y=(99,), labels=(1,))
    )
    assert "did not reach" in check_script(scene, None, tmp_path, monkeypatch)


@pytest.mark.parametrize("data", ["fruit", "cancer", "xor"])
def test_examples_have_scripts_too(data, tmp_path, monkeypatch):
    assert "holds its own rows" in check_script(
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
    assert "standard error" not in estimates.weights(Scene(), data)
    table = estimates.weights(Scene(penalty="none"), data)
    weight, margin = table["weight in own units"], 1.959964 * table["standard error"]
    for end, value in (("from", weight - margin), ("to", weight + margin)):
        assert table[f"weight, 95% {end}"].tolist() == approx(value.tolist())
        assert table[f"odds ratio, 95% {end}"].tolist() == approx(np.exp(value).tolist(), rel=1e-5)


def test_weights_are_said_to_be_in_own_units_only_when_they_are():
    samples = load_samples(scene := Scene(data="overlap", degree=2))
    for standardize in (True, False):
        scene = scene.but(standardize=standardize)
        assert ("weight in own units" in estimates.weights(scene, samples)) != standardize
        assert playground_view(scene, samples)["fit"]["weights"][0]["ownUnits"] != standardize
