"""More than two classes, counts, balance and unpenalised features, from a scene to its exports."""

import runpy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression

from logreg_core.assessing.scores import path_losses
from logreg_core.data.roles import propose_roles
from logreg_ui.export import csv_files
from logreg_ui.results.files import PASTED, File
from logreg_ui.results.samples import load_samples
from logreg_ui.scene import links
from logreg_ui.scene.state import Drawing, Scene
from logreg_ui.sharing import public
from tests.core.cases import CASES
from tests.ui.scenes import fitted, uploaded
from tests.ui.test_exports import check_script, customers
from tests.ui.test_pages import app, assert_sound, choose, scene_of, text_of

pytestmark = pytest.mark.filterwarnings("ignore:::sklearn")  # a script's trial fit, as in the app


def with_roles(scene, **fields):
    return scene.but(roles=replace(scene.roles, **fields))


@pytest.mark.parametrize(
    ("labels", "separate"),
    [
        ([0, 1, 2] * 10, True),
        ([*"abc"] * 10, True),
        (["y", "yes", "no"] * 10, False),
        (np.arange(15) / 7, False),
    ],
)
def test_three_to_twenty_labels_are_classes_unless_they_are_spellings_or_measurements(
    labels, separate
):
    frame = pd.DataFrame({"x": np.sin(range(len(labels))), "y": labels})
    assert propose_roles(frame).separate == separate


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_a_released_example_still_has_two_classes(name):
    sizes = [len(load_samples(links.decode(f"data={key}&v=1")).slots) for key in (name, f"{name}3")]
    assert sizes == [2, 3]


@pytest.mark.parametrize(
    ("penalty", "loss", "expected"),
    [
        ("l1", 0.09522, [-2.8933, 0.5121, 0, 0.4244, 0, -1.9004, 0, 0, 0.7957, 0, -0.9747, 0.4110]),
        (
            "l2",
            0.147354,
            [
                -1.2442,
                1.0534,
                0.1908,
                0.6307,
                0.3011,
                -0.9318,
                -0.4099,
                -0.3088,
                0.7186,
                -0.0245,
                -0.6479,
                0.6724,
            ],
        ),
    ],
)
def test_penguins_give_glmnets_weights(real, penalty, loss, expected, tmp_path, monkeypatch):
    file = File("penguins.csv", (real / "penguins.csv").read_bytes())
    scene = with_roles(uploaded(file, penalty=penalty, lam=0.02), kinds="tinnnnii")
    samples, model = fitted(scene, file)
    X = model.design.transform(samples.train.features)
    assert (len(X), path_losses(model.path, X, samples.train.y)[0]) == approx((342, loss), abs=1e-5)
    check_script(scene, file, tmp_path, monkeypatch)
    assert runpy.run_path("fit.py")["per_sd"].to_numpy().ravel() == approx(expected, abs=1e-4)


def test_heart_disease_with_age_unpenalised_gives_glmnets_weights(real, tmp_path, monkeypatch):
    file = File("SAheart.data", (real / "SAheart.data").read_bytes())
    scene = with_roles(
        uploaded(file, penalty="l1", lam=0.05), kinds="innnicinnnt", unpenalised=(9,)
    )
    check_script(scene, file, tmp_path, monkeypatch)
    found = runpy.run_path("fit.py")["per_sd"]
    expected = {"age": 0.8428, "famhist[Present]": 0.1944, "ldl": 0.1019, "tobacco": 0.0734}
    assert found[found != 0].to_dict() == approx(expected, abs=1e-4)


def test_a_row_of_gaps_is_left_out_but_for_a_released_link():
    file = File("t.csv", b"a,b,y\n1,2,0\n,,1\n3,,1\n2,1,0\n5,5,1\n")
    scene = uploaded(file)
    released = with_roles(scene, needs_features=False)
    assert [len(load_samples(each, file).train.y) for each in (scene, released)] == [4, 5]


@pytest.mark.parametrize("name", ["a.csv", PASTED])
@pytest.mark.parametrize(
    ("roles", "fields"),
    [
        ({"kinds": "nnctiii", "separate": True}, {"penalty": "elastic"}),
        ({"kinds": "nntciii", "separate": True}, {"penalty": "none", "degree": 2}),
        ({"kinds": "nnitiii", "separate": True, "merged": (("3", "1"),)}, {}),
        ({"kinds": "nncitfi"}, {"degree": 2, "balanced": True}),
        ({"kinds": "nncxiti"}, {"penalty": "l1"}),
        ({"kinds": "nncitfw"}, {"penalty": "l1", "standardize": False}),
        ({"kinds": "nncitii", "unpenalised": (1, 2)}, {"penalty": "l1", "degree": 2}),
        ({"kinds": "nnctiii", "separate": True}, {"paired": True, "pair": (2, 0)}),
    ],
    ids=str,
)
def test_the_script_repeats_the_fit(name, roles, fields, tmp_path, monkeypatch):
    frame = customers().assign(n=np.arange(120) % 4, w=0.5 + np.arange(120) % 3)
    frame["plan"] = frame["plan"].str.lstrip("@+")
    file = File(name, frame.to_csv(index=False).encode())
    check_script(with_roles(uploaded(file, **fields), **roles), file, tmp_path, monkeypatch)


@pytest.mark.parametrize("name", ["grouped-counts.csv", "frequency-table.csv"])
def test_counts_open_at_c_1_and_keep_their_fit_in_a_script_and_a_link(name, tmp_path, monkeypatch):
    file = File(name, (CASES / name).read_bytes())
    samples, model = fitted(scene := uploaded(file), file)
    assert scene.strength.C(samples.train.cases) == approx(1)
    check_script(scene, file, tmp_path, monkeypatch)
    shared = public.in_link(*public.rows_in_use(scene, samples.source.table, samples.roles))
    assert fitted(links.decode(links.encode(shared)))[1].path.coef == approx(model.path.coef)


def test_an_unpenalised_feature_is_still_the_same_one_once_shared():
    file = File("a.csv", customers().to_csv(index=False).encode())
    scene = with_roles(uploaded(file), kinds="inint", unpenalised=(3,))
    samples = load_samples(scene, file)
    shared = public.in_link(*public.rows_in_use(scene, samples.source.table, samples.roles))
    assert load_samples(shared).train.unpenalised == {"floor"}


def test_balance_is_scikit_learns_class_weight():
    samples, model = fitted(scene := Scene(data="imbalanced", balanced=True, standardize=False))
    peer = LogisticRegression(C=scene.strength.C(100), class_weight="balanced", tol=1e-10)
    assert model.path.coef == approx(
        peer.fit(samples.train.features, samples.train.y).coef_, abs=1e-5
    )


def test_drawn_classes_keep_their_slots_when_others_have_no_points():
    def drawn(*labels):
        places = [500 * i for i in range(len(labels))]
        drawing = Drawing(frame=(-5, 5, -5, 5), x=places, y=places, labels=labels)
        samples = load_samples(Scene(data="blank", drawing=drawing))
        return samples.slots, samples.train.classes, samples.train.y.tolist()

    assert drawn(5, 0, 2) == ((0, 2, 5), ("0", "2", "5"), [2, 0, 1])
    assert drawn(3, 1) == ((1, 3), ("1", "3"), [1, 0])
    assert drawn(4) == ((0, 4), ("0", "4"), [1])


def test_predictions_have_a_probability_for_each_class():
    samples, _ = fitted(scene := Scene(data="iris3", lam=0.001))
    table = csv_files.predictions(scene, samples, csv_files.rows_to_predict(samples))
    chances = table[["P(setosa)", "P(versicolor)", "P(virginica)"]]
    assert chances.sum(axis=1).tolist() == approx([1] * 150)
    assert chances.idxmax(axis=1).str[2:-1].tolist() == table["predicted"].tolist()
    assert (table["predicted"] == table["species"]).mean() > 0.95


RARE = "x,kind\n" + "".join(f"{i % 7}.5,{'abc'[i % 3] if i else 'odd'}\n" for i in range(40))


def classes_of(test):
    return test.session_state.session.load()[1].train.classes


def test_a_rare_label_is_pointed_out_and_can_be_merged_or_left_out():
    test = app("data", upload=RARE)
    assert "“odd” has only 1 row" in text_of(test)
    choose(test, "Or merge “odd” into", "b")
    assert classes_of(test) == ("a", "b or odd", "c")
    test = app("data", upload=RARE)
    assert_sound(next(b for b in test.button if b.label == "Leave out “odd”").click().run())
    assert classes_of(test) == ("a", "b", "c")


def test_the_other_ways_to_make_classes_remain():
    test = app("data", upload="x,y\n" + "".join(f"{i % 7}.5,{i % 3}\n" for i in range(30)))
    choose(test, "Classes", "Cut at a number")
    assert classes_of(test) == ("< 1", "≥ 1")
    choose(test, "Classes", "Some against the rest")
    assert classes_of(test) == ("the rest", "0")
    choose(test, "Classes", "Each label is a class")
    assert classes_of(test) == ("0", "1", "2")


def test_a_bad_count_opens_with_its_row_named_and_its_role_can_be_changed():
    test = app("data", upload=(CASES / "frequency-table.csv").read_text().replace("20", "-20"))
    assert "In row 2 of the table" in text_of(test)
    choose(test, "Role of Freq", "number")
    assert scene_of(test).roles.kinds == "ctn"


def test_the_data_page_names_the_reference_level_that_the_fit_uses():
    test = app("data", upload="sex,y,Freq\nf,no,5\nf,yes,2\nm,no,30\nm,yes,40\n")
    box = next(each for each in test.selectbox if each.label == "Reference level of sex")
    assert box.options[box.index] == "against m"
    session = test.session_state.session
    assert fitted(session.scene, session.upload())[1].path.names == ("sex[f]",)


def test_classes_that_are_fractions_have_a_script_too(tmp_path, monkeypatch):
    frame = customers()[["spend"]].assign(dose=[0.5, 1.5, 2.5] * 40)
    file = File("a.csv", frame.to_csv(index=False).encode())
    assert "LogisticRegression" in check_script(uploaded(file), file, tmp_path, monkeypatch)
