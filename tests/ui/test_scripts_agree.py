"""Both scripts give the app's weights and statistics. The R ones run where R is installed."""

import io
import re
import runpy
import shutil
import subprocess
import unicodedata
import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from logreg_core.data.terms import Logarithm, Product
from logreg_ui.export import csv_files
from logreg_ui.export.script import r_script
from logreg_ui.results import estimates
from logreg_ui.results.files import PASTED, File
from logreg_ui.results.samples import load_samples
from logreg_ui.scene.state import Scene
from tests.core.cases import CASES
from tests.ui.scenes import uploaded
from tests.ui.test_exports import NASTY, check_script, customers, with_categories

pytestmark = pytest.mark.filterwarnings("ignore:::sklearn")  # a script's trial fit, as in the app
needs_r = pytest.mark.skipif(
    not shutil.which("Rscript"), reason="needs R: apt install r-cran-glmnet r-cran-nnet"
)
SAVE = """
write.csv(as.matrix(weights), "weights.csv")
if (exists("summary_table")) {
  write.csv(summary_table, "summary.csv"); write.csv(figures, "figures.csv")
  write.csv(tests, "tests.csv")
}
"""


def run_r(script, folder):
    """What it leaves, as frames by name."""
    (folder / "fit.R").write_text(script + SAVE, "ascii")
    done = subprocess.run(["Rscript", "fit.R"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    found = {name: folder / f"{name}.csv" for name in ("weights", "summary", "figures", "tests")}
    return {
        n: pd.read_csv(f, index_col=0, encoding="latin1") for n, f in found.items() if f.exists()
    }


def plain_name(term):
    """Equal for `Age·Sex[female]` and R's `Sexfemale:Age`."""
    term = re.sub(r" \+ 1\)|\bI\(", "", term.replace("·", ":"))
    parts = unicodedata.normalize("NFKD", term).split(":")
    return ":".join(sorted(re.sub(r"[^a-z0-9]", "", part.lower()) for part in parts))


def check_r(scene, file, folder, tolerance=2e-4):
    samples = load_samples(scene, file)
    if file:
        (folder / file.name).write_bytes(file.content)
    (folder / csv_files.POINTS_FILE).write_bytes(csv_files.as_csv(csv_files.points(samples.train)))
    found = run_r(script := r_script(scene, samples), folder)
    ours, path = estimates.weights(scene, samples), estimates.model_of(scene, samples).path
    names = [plain_name(name) for name in ("(Intercept)", *path.names)]
    scale = np.append(1, path.scale)
    expected = ours.filter(like="weight ").iloc[:, 0].to_numpy().reshape(-1, len(names))
    theirs = found["weights"].rename(index=lambda name: plain_name(str(name)))
    theirs = theirs.rename(index={"": names[0], "nan": names[0]} if len(expected) > 1 else {})
    theirs = theirs.loc[names].fillna(0).to_numpy().T
    if "p" not in ours and not scene.strength.lam and len(expected) > 1:
        expected = np.delete(expected - expected[scene.reference], scene.reference, axis=0)
    assert theirs * scale == approx(expected * scale, rel=tolerance, abs=tolerance)
    if summary := estimates.summary_of(scene, samples):
        assert found["figures"].iloc[:, 0].tolist() == approx(figures_of(summary), abs=1e-3)
        assert sorted(found["summary"].z) == approx(sorted(summary.z.ravel()), abs=2e-3)
        tests = [test[1:3] for test in estimates.drop_tests(samples, scene.recipe)]
        assert found["tests"].iloc[:, :2].to_numpy() == approx(np.array(tests), abs=1e-3)
    return script


def figures_of(s):
    return [s.cases, s.deviance, s.null_deviance, s.aic, s.bic, s.mcfadden]


def check_python(scene, file, folder, monkeypatch):
    check_script(scene, file, folder, monkeypatch)
    samples = load_samples(scene, file)
    if not (summary := estimates.summary_of(scene, samples)):
        return
    with warnings.catch_warnings(action="error"):
        found = runpy.run_path("fit.py")
    ours = estimates.weights(scene, samples)
    theirs = found["summary"].reset_index(names=[*ours.columns[: found["summary"].index.nlevels]])
    if "class" in ours:
        theirs["class"] = theirs["class"].astype(str)
    both = ours.merge(theirs, on=[c for c in ("class", "term") if c in ours], validate="1:1")
    assert len(both) == len(ours)
    for name in ("standard error", "z", "p"):
        assert both[f"{name}_y"].tolist() == approx(both[f"{name}_x"].tolist(), rel=1e-4, abs=1e-9)
    assert found["figures"].tolist() == approx(figures_of(summary))
    tests = estimates.drop_tests(samples, scene.recipe)
    assert found["tests"].index.tolist() == [test.name for test in tests]
    assert found["tests"].to_numpy() == approx(np.array([test[1:] for test in tests]), abs=1e-5)


def clinic(name="clinic.csv", classes=2):
    random = np.random.default_rng(2)
    frame = pd.DataFrame(
        {
            "Größe (cm)": random.normal(170, 9, 300).round(1),
            "visits": random.poisson(2, 300),
            "ward": random.choice(["north", 'south "B"', "east"], 300),
            "sex": random.choice(["f", "m"], 300),
        }
    )
    frame.loc[:3, "ward"] = ["x", "y", "z", "x"]  # rare levels
    score = frame.iloc[:, 0] / 9 + random.logistic(size=300)
    outcome = pd.qcut(score, classes, labels=["bad", "fair", "good"][:classes]).astype(str)
    outcome[:4] = ["bad", "fair", "fair", "bad"] if classes == 2 else ["bad", "fair", "good", "bad"]
    frame = frame.mask(random.random(frame.shape) < 0.03 * (frame.index > 3)[:, None])
    frame.loc[:3, "sex"] = "f"  # so one pair of levels never occurs
    return File(name, frame.assign(outcome=outcome).to_csv(index=False).encode())


SIZE = "Größe (cm)"
TERMS = Product("sex", SIZE), Product("visits", "visits"), Logarithm("visits", 1)
MODELS = {
    "plain": {"penalty": "none"},
    "terms": {"penalty": "none", "terms": TERMS},
    "in place": {"penalty": "none", "terms": (TERMS[0], Logarithm(SIZE, alone=True))},
    "polynomial": {"penalty": "l2", "degree": 2, "terms": (*TERMS, Logarithm(SIZE, alone=True))},
    "lasso": {"penalty": "l1", "lam": 0.01, "terms": TERMS},
    "elastic": {"penalty": "elastic", "mix": 0.3, "lam": 0.02, "standardize": False},
    "balanced": {"penalty": "none", "balanced": True},
    "held out": {"penalty": "l2", "balanced": True, "holdout": 0.3},
}


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("model", MODELS)
def test_the_python_script_repeats_the_analysis(model, classes, tmp_path, monkeypatch):
    file = clinic(classes=classes)
    check_python(uploaded(file, reference=1, **MODELS[model]), file, tmp_path, monkeypatch)


@needs_r
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("model", MODELS)
def test_the_r_script_repeats_the_analysis(model, classes, tmp_path):
    file = clinic(classes=classes)
    script = check_r(uploaded(file, reference=1, **MODELS[model]), file, tmp_path)
    assert ("clinic.csv" in script) == (model != "held out")


@pytest.mark.parametrize("name", ["clinic.csv", PASTED])
@pytest.mark.parametrize("language", ["Python", pytest.param("R", marks=needs_r)])
def test_scripts_leave_out_rows_with_gaps_and_spare_a_feature(
    name, language, tmp_path, monkeypatch
):
    file = clinic(name)
    scene = uploaded(file, penalty="l1", lam=0.03, terms=TERMS[:1])
    scene = scene.but(roles=replace(scene.roles, complete=True, unpenalised=(1, 3)))
    assert len(load_samples(scene, file).train.y) == len(
        pd.read_csv(io.BytesIO(file.content)).dropna()
    )
    if language == "R":
        check_r(scene, file, tmp_path)
    else:
        check_python(scene, file, tmp_path, monkeypatch)


@needs_r
def test_r_leaves_out_the_same_pairs_of_levels(tmp_path):
    file = clinic()
    scene = uploaded(file, penalty="none", terms=(Product("ward", "sex"),))
    script = r_script(scene, samples := load_samples(scene, file))
    (tmp_path / file.name).write_bytes(file.content)
    found = run_r(script, tmp_path)
    assert found["summary"].z.tolist() == approx(
        estimates.summary_of(scene, samples).z[0], abs=1e-3
    )


@pytest.mark.parametrize("case", ["grouped-counts.csv", "frequency-table.csv"])
@pytest.mark.parametrize("penalty", ["none", "l1"])
@pytest.mark.parametrize("language", ["Python", pytest.param("R", marks=needs_r)])
def test_scripts_count_cases(case, penalty, language, tmp_path, monkeypatch):
    file = File(case, (CASES / case).read_bytes())
    scene = uploaded(file, penalty=penalty, lam=0.01)
    if language == "R":
        check_r(scene, file, tmp_path)
    else:
        check_python(scene, file, tmp_path, monkeypatch)


@needs_r
@pytest.mark.parametrize("name", ['a"); stop("run.csv', PASTED])
def test_names_and_labels_stay_text_in_r(name, tmp_path):
    frame = customers().replace("work", '\\"); stop("é𝄞") #').rename(columns={"spend": "if"})
    file = File(name, frame.to_csv(index=False).encode())
    scene = with_categories(file, penalty="none", terms=(Product(NASTY, "floor"),))
    samples = load_samples(scene, file)
    (tmp_path / file.name).write_bytes(file.content)
    found = run_r(r_script(scene, samples), tmp_path)
    assert found["summary"].z.tolist() == approx(
        estimates.summary_of(scene, samples).z[0], abs=1e-3
    )


@needs_r
@pytest.mark.parametrize("data", ["hours", "iris3", "moons"])
def test_examples_have_r_scripts(data, tmp_path):
    check_r(Scene(data=data, degree=3 if data == "moons" else 1, lam=0.01), None, tmp_path)


@needs_r
def test_every_real_file_has_an_r_script(real, tmp_path):
    for name in pd.read_csv(real / "files.tsv", sep="\t").file:
        file = File(name, (real / name).read_bytes())
        scene = uploaded(file, lam=0.05)
        samples = load_samples(scene, file)
        (tmp_path / name).write_bytes(file.content)
        (tmp_path / "points.csv").write_bytes(csv_files.as_csv(csv_files.points(samples.train)))
        path = estimates.model_of(scene, samples).path
        found = run_r(r_script(scene, samples), tmp_path)["weights"].to_numpy().T[:, 1:]
        assert found * path.scale == approx(path.by_score[0] * path.scale, abs=1e-4), name


@needs_r
def test_r_reaches_a_fit_of_three_classes_on_a_column_that_hardly_varies(tmp_path):
    frame = pd.read_csv(io.BytesIO(clinic(classes=3).content))
    frame["density"] = 1 + frame.pop(SIZE) / 1e4
    file = File("a.csv", frame.assign(visits=frame.visits * 1e4).to_csv(index=False).encode())
    check_r(uploaded(file, penalty="none"), file, tmp_path)
