"""Added terms, test sets, sentences and the report, from a scene."""

import html
import io
import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import log_loss, roc_auc_score

from logreg_core import Reading
from logreg_core.data.terms import Logarithm, Product
from logreg_core.fitting.objective import sigmoid
from logreg_ui.export import csv_files
from logreg_ui.export.report import report
from logreg_ui.export.web_page import plan_page
from logreg_ui.results import estimates, fits, scores
from logreg_ui.results.files import File
from logreg_ui.results.samples import load_samples
from logreg_ui.scene import links
from logreg_ui.scene.state import Drawing, Scene
from logreg_ui.sharing import public
from logreg_ui.views import account, sentences, tables
from logreg_ui.views.pages import PAGES
from logreg_ui.views.playground import playground_view
from tests.ui.scenes import uploaded
from tests.ui.test_exports import NASTY, customers, with_categories
from tests.ui.test_scripts_agree import SIZE, clinic


def frame_of(file):
    return pd.read_csv(io.BytesIO(file.content))


def as_file(frame, name="rows.csv", **options):
    return File(name, frame.to_csv(index=False, **options).encode())


def with_test_file(train, test, **fields):
    scene = uploaded(train, test_file=test.key, test_reading=Reading(encoding="utf-8"), **fields)
    return scene, load_samples(scene, train, test)


def halves(classes=2):
    frame = frame_of(clinic(classes=classes))
    return as_file(frame[:200]), frame[200:]


def test_a_test_file_is_scored_by_the_fit_to_the_first_file_alone():
    train, rest = halves()
    messy = rest.iloc[:, ::-1].assign(outcome=rest.outcome.str.upper() + ".", note="x")
    scene, samples = with_test_file(train, as_file(messy, sep=";", decimal=","))
    model = estimates.model_of(scene, load_samples(scene.but(test_file=""), train))
    p, y = sigmoid(model.z(rest)[0]), rest.outcome == samples.train.classes[1]
    outcome = scores.of_the_fit(samples, scene.recipe, scene.lam)[1]
    assert (outcome.log_loss, outcome.tally.auc[0]) == approx((log_loss(y, p), roc_auc_score(y, p)))
    assert sentences.rows_in_use(samples) == "200 rows in use, 100 to test"


def test_a_test_file_that_lacks_a_class_keeps_the_others_in_place():
    train, rest = halves(3)
    rest = rest[rest.outcome != "bad"]
    _, samples = with_test_file(train, as_file(rest))
    assert np.take(samples.test.classes, samples.test.y.astype(int)).tolist() == [*rest.outcome]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda rows: rows.drop(columns="outcome"), "lacks: “outcome”"),
        (lambda rows: rows.replace("fair", "so-so"), "never saw: so-so"),
        (lambda rows: rows.assign(visits=-1), "log(visits + 1) does not exist"),
        (lambda _: frame_of(halves()[0]), "the file that is fitted"),
    ],
)
def test_a_bad_test_file_names_its_fault_and_leaves_the_fit(spoil, cause):
    train, rest = halves()
    test = train if "fitted" in cause else as_file(spoil(rest))
    scene, samples = with_test_file(train, test, terms=(Logarithm("visits", 1),))
    assert cause in str(samples.testing.trouble)
    assert playground_view(scene, samples)["fit"]["test"] is None


def test_nothing_is_fitted_or_chosen_on_rows_that_are_held_out():
    frame = frame_of(clinic())
    scene = uploaded(file := as_file(frame), holdout=0.3, terms=(Product("sex", SIZE),))
    held = load_samples(scene, file).test.features.index
    frame.loc[held, SIZE] = frame.loc[held, SIZE] * -40
    frame.loc[held, "ward"] = "north"
    views = [
        playground_view(own, load_samples(own, each))
        for each in (file, as_file(frame))
        for own in [scene.but(ref=each.key)]
    ]
    for view in views:
        view["loss"] = view["fit"].pop("test")["loss"]
    assert all(views[0][part] == views[1][part] for part in ("fit", "stops", "judged"))
    assert views[0]["loss"] != views[1]["loss"]


@pytest.mark.parametrize("fields", [{}, {"holdout": 0.2, "split": 5}])
def test_a_shared_table_keeps_its_test_set_its_terms_and_its_rows(fields):
    train, rest = halves()
    terms = Product("sex", SIZE), Product("visits", "ward")
    scene, _ = with_test_file(train, test := as_file(rest), terms=terms, **fields)
    scene = scene.but(roles=replace(scene.roles, kinds="nicct", complete=True, left_out=("?",)))
    samples = load_samples(scene, train, test)
    assert public.needs_consent(scene)
    used = public.rows_in_use(scene, samples.source.table, samples.roles, samples.testing.table)
    shared = links.decode(links.encode(public.in_link(*used)))
    assert (shared.terms, public.needs_consent(shared)) == (terms[:1], False)
    assert tables.scores_table(shared, load_samples(shared)) == tables.scores_table(scene, samples)


def test_an_example_with_a_test_file_is_private():
    rows = csv_files.points(load_samples(Scene(seed=9)).train)
    scene = Scene(test_file=(test := as_file(rows)).key, test_reading=Reading(encoding="utf-8"))
    assert public.needs_consent(scene) and plan_page(PAGES[0], scene, test).holds_rows
    assert "not shared" in str(load_samples(scene).testing.trouble)


def test_rows_with_gaps_get_no_prediction_once_they_are_left_out():
    scene = uploaded(file := clinic())
    samples = load_samples(scene := scene.but(roles=replace(scene.roles, complete=True)), file)
    found = csv_files.predictions(scene, samples, csv_files.rows_to_predict(samples))
    gaps = frame_of(file).isna().any(axis=1)
    assert found.predicted.isna().tolist() == gaps.tolist()
    assert sentences.rows_in_use(samples) == f"{(~gaps).sum()} of 300 rows in use"


@pytest.mark.parametrize(
    ("terms", "name", "step", "words"),
    [
        ((), SIZE, 1, "a rise of 1 cm in Größe multiplies the odds of outcome = fair by"),
        ((), "sex[m]", 1, "sex being m rather than f multiplies the odds"),
        ((Product("sex", SIZE),), SIZE, 1, "where sex is f, with the other"),
        ((Product("sex", SIZE),), f"{SIZE}·sex[m]", 1, "the odds ratio of sex being m rather"),
        ((Logarithm("visits", 1, True),), "log(visits + 1)", np.log(2), "doubling of visits + 1"),
        ((Product("visits", "visits"),), "visits", 1, "read it together with"),
    ],
)
def test_a_weight_is_read_aloud_with_its_own_odds_ratio(terms, name, step, words):
    scene = uploaded(file := clinic(), penalty="none", terms=terms, spoken=name)
    scene = scene.but(roles=replace(scene.roles, positive=("fair",), references=((3, "f"),)))
    said = sentences.read_aloud(scene, samples := load_samples(scene, file))
    row = estimates.weights(scene, samples).set_index("term").loc[name]
    numbers = re.search(r"by (\S+) \(95% interval (\S+) to (\S+)\)", said).groups()
    expected = row[["odds ratio", "odds ratio, 95% from", "odds ratio, 95% to"]] ** step
    assert [*map(float, numbers)] == approx(expected.tolist(), rel=6e-3)
    assert words in said


def test_the_report_says_how_lambda_came_about():
    scene = uploaded(file := clinic())
    samples = load_samples(scene, file)
    cv = fits.cross_validation(samples, scene.recipe, fits.lambdas(scene, samples), 5, 0)
    rules = {scene.lam: "C = 1", cv.lambda_min: "has the least", cv.lambda_1se: "is the strongest"}
    for lam, rule in (rules | {1.234: "was not chosen"}).items():
        assert rule in account.about_lambda(scene.but(lam=lam), samples)


@pytest.mark.parametrize("source", ["upload", "pasted", "link"])
def test_a_report_holds_rows_only_if_asked_and_never_an_unused_column(source):
    frame = customers().assign(diary=["secret"] + ["1"] * 119)
    file = as_file(frame, "pasted cells" if source == "pasted" else "a.csv")
    scene = uploaded(file, penalty="l1", row=(("spend", 4321.5),))
    scene = scene.but(roles=replace(scene.roles, kinds="nnccti", positive=("yes",)))
    if source == "link":
        samples = load_samples(scene, file)
        scene = public.in_link(*public.rows_in_use(scene, samples.source.table, samples.roles))
    plain, whole = (report(scene, load_samples(scene, file), "/", rows) for rows in (False, True))
    cells = [f"{value}" for value in frame.spend.dropna()[:20] if len(f"{value}") > 5]
    text = re.sub(r'data-figure="[^"]*"', "", plain)
    assert [cell for cell in cells if cell in text] == []
    assert all(cell in whole for cell in cells)
    assert ("table=" in plain, "table=" in whole) == (False, source == "link")
    assert not any(word in plain + whole for word in ("diary", "secret", "row="))


def test_a_report_keeps_a_drawing_out_of_its_link():
    scene = Scene(drawing=Drawing(frame=(-3, 3, -2, 2), x=(9,), y=(99,), labels=(1,)))
    assert "points=" not in report(scene, load_samples(scene), "/")


def test_users_text_stays_text_in_a_report_and_on_the_clipboard():
    hostile = "<img src=x onerror=alert(1)>"
    file = as_file(customers().rename(columns={"left": hostile}).replace("work", hostile), hostile)
    scene = with_categories(file, penalty="none", costs=(1, 4))
    page = report(scene, samples := load_samples(scene, file), "/", with_rows=True)
    assert "<img" not in page and "<script" not in page
    for figure in re.findall(r'data-figure="([^"]*)"', page):
        json.loads(html.unescape(figure), parse_constant=pytest.fail)
    table = tables.weights_table(scene, samples)
    assert table["rows"][2][0] == NASTY
    assert table["copied"].splitlines()[2].split("\t") == [f"'{NASTY}", *table["rows"][2][1:]]


def test_a_report_does_not_list_rare_levels():
    file = as_file(customers().assign(who=[f"Person {i}" for i in range(120)]))
    scene = uploaded(file)
    scene = scene.but(roles=replace(scene.roles, kinds="nncctc"))
    named = set(re.findall(r"Person \d+", report(scene, load_samples(scene, file), "/")))
    assert named == {"Person 0"}  # the reference


def test_a_report_says_what_is_amiss_with_its_test_file():
    train, rest = halves()
    scene, samples = with_test_file(train, as_file(rest.replace({"sex": {"f": "woman"}})))
    assert "never saw woman" in report(scene, samples, "/")
    assert "Nothing is fitted" in account.about_the_test_set(scene, samples)
    scene, samples = with_test_file(train, as_file(frame_of(train)[:80]))
    assert "80 of its rows are also among the training rows" in report(scene, samples, "/")


def test_separated_classes_have_a_report_that_says_so():
    scene = Scene(data="blobs", penalty="none")
    assert "The classes are separated" in report(scene, load_samples(scene), "/")


def test_a_reports_link_has_no_other_steps_table_no_unused_column_and_no_erased_row():
    def link_in(scene, *rows):
        found = re.search(r'href="/\?([^"]*)"', report(scene, load_samples(scene), "/", *rows))
        return links.decode(html.unescape(found[1]))

    file = as_file(customers()[[NASTY, "floor", "spend", "left"]])
    samples = load_samples(scene := uploaded(file), file)
    shared = public.in_link(*public.rows_in_use(scene, samples.source.table, samples.roles))
    steps = [{"scene": "v=1"}, {"scene": links.encode(shared)}]
    assert link_in(Scene(lesson={"title": "T", "steps": steps})).lesson is None

    less = shared.but(
        roles=replace(shared.roles, kinds="nnit"),
        drawing=Drawing(frame=(-3, 3, 0, 4), removed=range(20)),
        terms=(Product("floor", "spend"),),
    )
    linked = link_in(less, True)
    assert (load_samples(linked).source.table.frame.shape, linked.terms) == ((100, 3), ())


def test_a_pair_that_the_test_file_lacks_has_no_test_set():
    train, rest = halves(3)
    scene, samples = with_test_file(train, as_file(rest[rest.outcome == "good"]), paired=True)
    assert playground_view(scene, samples)["fit"]["test"] is None
    assert "test set" not in tables.scores_table(scene, samples)["rows"][0]


def test_a_test_names_the_logarithm_that_took_a_columns_place():
    scene = uploaded(file := clinic(), terms=(Logarithm(SIZE, alone=True), Product("sex", SIZE)))
    tests = estimates.drop_tests(load_samples(scene, file), scene.recipe)
    assert tests[-1].name == f"sex × log({SIZE})"
