import io
import re

import numpy as np
import pandas as pd

from benchmarks.running import ROOT
from logreg_core.data.examples import BUNDLED, GENERATED
from logreg_ui.scene import links
from tests.ui.test_sharing import patients


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    frame = pd.read_csv(io.BytesIO(patients(100).content))
    gaps = frame.mask(np.random.default_rng(0).random(frame.shape) < 0.1)
    gaps.to_csv(tmp_path / "patients.csv", index=False)
    monkeypatch.chdir(tmp_path)
    exec(re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)[0])
    assert "scikit-learn's C:" in capsys.readouterr().out


def test_the_format_lists_every_key_and_example():
    text = (ROOT / "docs/formats.md").read_text("utf-8")
    assert [name for name in (*links.KEYS, *GENERATED, *BUNDLED) if f"`{name}`" not in text] == []
