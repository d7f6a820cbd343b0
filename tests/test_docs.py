import io
import re
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.problems import REAL_TABLES
from benchmarks.running import ROOT
from logreg_core.data.examples import BUNDLED, GENERATED
from logreg_ui.scene import links
from logreg_ui.scene.lesson import MEASURES
from logreg_ui.scene.lesson_file import FIELDS, read_lesson
from tests.ui.scenes import fitted
from tests.ui.test_sharing import patients

FORMATS = (ROOT / "docs/formats.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    frame = pd.read_csv(io.BytesIO(patients(100).content))
    gaps = frame.mask(np.random.default_rng(0).random(frame.shape) < 0.1)
    gaps.to_csv(tmp_path / "patients.csv", index=False)
    monkeypatch.chdir(tmp_path)
    exec(EXAMPLES[0])
    assert "scikit-learn's C:" in capsys.readouterr().out


def test_ten_lines_go_from_a_file_with_gaps_and_categories_to_a_plot(tmp_path, monkeypatch):
    random = np.random.default_rng(0)
    levels = {
        "Survived": [0, 1],
        "Pclass": [1, 2, 3],
        "Sex": ["male", "female"],
        "Embarked": [*"CQS"],
    }
    made_up = pd.DataFrame({name: random.choice(values, 90) for name, values in levels.items()})
    made_up[["Age", "Fare"]] = random.uniform(1, 80, (90, 2))
    made_up.mask(random.random(made_up.shape) < 0.1).to_csv(tmp_path / "titanic_train.csv")
    *lines, plot = EXAMPLES[1].splitlines()
    assert len(lines) < 10
    for folder in filter(Path.is_dir, (tmp_path, REAL_TABLES)):
        monkeypatch.chdir(folder)
        exec("\n".join(lines), names := {})
        curves = {trace.name: len(trace.x) for trace in eval(plot, names).data}
        assert curves == dict.fromkeys(
            ["Pclass", "Age", "Fare", "Sex_male", "Embarked_Q", "Embarked_S"], 100
        )


def test_the_estimator_example_runs(capsys):
    exec(EXAMPLES[2])
    assert "[0 1 2] (3, 13)" in capsys.readouterr().out


def test_the_format_lists_every_key_and_example():
    assert [
        name for name in (*links.KEYS, *GENERATED, *BUNDLED) if f"`{name}`" not in FORMATS
    ] == []


def test_the_lesson_example_holds():
    (text,) = re.findall(r"```toml\n(.*?)```", FORMATS, re.S)
    lesson = read_lesson(text.encode())
    assert np.count_nonzero(fitted(links.decode(lesson.steps[0].scene), lam=0.1)[1].path.coef) == 2
    assert [step.kind for step in lesson.steps] == ["number", "goal"]
    assert [name for name in (*FIELDS, *MEASURES) if f"`{name}`" not in FORMATS] == []
