"""A fit's story in sentences: its rows, its model, and where its λ came from."""

import numpy as np
import pandas as pd

from logreg_core.assessing.held_out import best_mix
from logreg_core.data.design import reference_of
from logreg_core.data.examples import GENERATED
from logreg_core.data.roles import (
    GROUP,
    IGNORED,
    ORDER,
    ROLE_NAMES,
    TALLIES,
    WEIGHT,
    fitted_rows,
    has_target,
)
from logreg_core.data.terms import name_among
from logreg_core.errors import counted, listed
from logreg_ui.results import cache, fits, scores
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.text import number, percent
from logreg_ui.views.sentences import event

MOST_NAMED = 60


def about_the_rows(samples: Samples) -> list[str]:
    """What was left out of the table, and what was filled in."""
    whole, frame, roles = samples.unedited.train, samples.source.table.frame, samples.roles
    labelled, used, notes = has_target(frame, roles), fitted_rows(frame, roles), []
    if without := int((~labelled).sum()):
        labels = listed([f"“{label}”" for label in roles.left_out])
        why = f"without a target, or labelled {labels}" if labels else "without a target"
        notes.append(f"Left out: {counted(without, 'row')} {why}.")
    if blank := int((labelled & ~used).sum()):
        where = "some" if roles.complete else "every"
        notes.append(f"Left out: {counted(blank, 'row')} with a gap in {where} feature.")
    if gaps := int(whole.features.isna().any(axis=1).sum()):
        notes.append(f"Gaps in {counted(gaps, 'row')} take the median or the commonest level.")
    if whole.copies is not None and (repeats := len(whole.y) - len(np.unique(whole.copies))):
        notes.append(f"Repeats of an earlier row: {repeats:,}. The folds take account of them.")
    if pooled := [item.column for item in fits.design(samples).inputs if len(item.levels) > 1]:
        notes.append(f"Rare levels are pooled in {listed(pooled)}.")
    return notes


def about_the_test_set(scene: Scene, samples: Samples) -> str:
    if not (test := samples.test):
        return ""
    size, file, train = counted(test.cases, test.unit), samples.source.test_file, samples.train
    if samples.testing.kind == "example":
        return f"The test set is a fresh sample of {size} from the same source."
    if samples.testing.kind == "file":
        origin = f"{size} from {f'“{file.name}”' if file else 'a second file'}"
    elif train.order is not None:
        origin = f"the latest {size}"
    else:
        way = "as whole groups" if train.groups is not None else "from each class alike"
        origin = f"{size}, drawn {way} with seed {scene.split}"
    if repeated := _repeated(samples):
        return (
            f"The test set is {origin}. {repeated:,} of its rows are also among the training rows, "
            "which is too many for chance, so its scores flatter the model."
        )
    table, told = (
        samples.testing.table,
        f"The test set is {origin}. Nothing is fitted or chosen on it.",
    )
    if table and (left := int((~fitted_rows(table.frame, samples.roles)).sum())):
        told += f" Left out of it, for a gap or a label: {counted(left, 'row')}."
    return told


@cache.computed
def _repeated(samples: Samples) -> int:
    """Test rows that are training rows too, if those repeat far less among themselves."""
    if not samples.test or samples.testing.kind != "file" or samples.train.counts is not None:
        return 0
    train, test = (
        pd.util.hash_pandas_object(rows.features, index=False) ^ rows.y.astype(np.uint64)
        for rows in (samples.train, samples.test)
    )
    repeats = test.isin(train)
    return int(repeats.sum()) if repeats.mean() > train.duplicated(keep=False).mean() + 0.25 else 0


def about_the_data(scene: Scene, samples: Samples) -> list[str]:
    source, train = samples.source, samples.train
    frame, origin = source.table.frame, source.title
    if scene.data in GENERATED:
        origin = f"“{origin}”, generated with noise {scene.noise:g} and seed {scene.seed}"
    digest = f" Its SHA-256 starts with {source.file.key[:12]}." if source.file else ""
    # A note on an unused column would name it, and may quote its cells.
    unused = [f"“{name}”" for name in frame.columns[samples.roles.places(IGNORED)]]
    test = samples.testing.table if scene.test_file else None
    sizes = [
        f"“{name}” in {count:,} ({percent(count / train.cases)})"
        for name, count in zip(train.classes, train.class_cases.tolist(), strict=True)
    ]
    notes = [
        f"{origin}: {counted(len(frame), 'row')} and {counted(frame.shape[1], 'column')}.{digest}",
        *(note for note in source.table.notes if not any(name in note for name in unused)),
        *about_the_rows(samples),
        "Points were added, moved or erased by hand." * bool(scene.drawing),
        "Only two of the classes are used." * bool(samples.among),
        about_the_test_set(scene, samples),
        *(f"In the test file: {note}" for note in (test.notes if test else ())),
        f"The fit uses {counted(train.cases, train.unit)}, where {train.target} is "
        f"{listed(sizes, 20)}.",
    ]
    return list(filter(None, notes))


def about_the_model(scene: Scene, samples: Samples) -> list[str]:
    train, roles, penalty = samples.train, samples.roles, scene.strength
    names, inputs = samples.source.table.frame.columns, fits.design(samples).inputs
    what = f"logistic regression for {event(train)}"
    if len(train.classes) > 2:
        what = f"multinomial logistic regression for {train.target}"
    categories = dict.fromkeys(item.column for item in inputs if item.levels)
    references = [f"{reference_of(train, name)} for {name}" for name in categories]
    added = [name_among(term, train.terms) for term in train.terms]
    name = {1.0: "the lasso (L1)", 0.0: "ridge (L2)"}.get(penalty.mix, "Elastic Net")
    notes = [
        f"A {what}, from {listed(train.features.columns.tolist(), MOST_NAMED)}.",
        f"Reference levels: {listed(references, MOST_NAMED)}." * bool(references),
        f"Added terms: {listed(added, MOST_NAMED)}." * bool(train.terms),
        f"The numbers enter as a polynomial of degree {scene.degree}." * (scene.degree > 1),
        *(
            f"“{names[j]}” is the column of {ROLE_NAMES[roles.kinds[j]]}."
            for j in roles.places(GROUP, ORDER, WEIGHT, *TALLIES)
        ),
        "The classes are balanced: each counts equally in the loss." * scene.balanced,
        f"The penalty is {name}. The fit minimises the mean log-loss + "
        "λ·(mix·Σ|w| + (1 − mix)·Σw²), "
        f"with λ = {number(penalty.lam, 6)} and mix = {penalty.mix:g}, on weights "
        f"{'per standard deviation' if scene.standardize else 'in their own units'}. "
        f"In scikit-learn that is C = {number(penalty.C(train.size), 6)}, and in glmnet lambda = "
        f"{number(penalty.glmnet_lambda, 6)} with alpha = {number(penalty.l1_ratio)}."
        if penalty.lam
        else "There is no penalty: the fit maximises the likelihood.",
    ]
    return list(filter(None, notes))


def about_lambda(scene: Scene, samples: Samples) -> str:
    """A scene holds λ but not its history, so this says which rule gives that λ, if any does."""
    lam, lambdas = scene.strength.lam, fits.lambdas(scene, samples)
    if not lam:
        return "λ is 0, so nothing was chosen."
    cv, _ = scores.in_folds(samples, scene.recipe, lambdas, scene.folds, scene.shuffle)
    rule = "was not chosen by cross-validation"
    if np.isclose(scene.strength.C(samples.train.size), 1, 1e-5):
        rule = "is scikit-learn's default of C = 1, and was not chosen by cross-validation"
    if lam == cv.lambda_1se:
        rule = "is the strongest within one standard error of the least held-out log-loss"
    if lam == cv.lambda_min:
        rule = "has the least held-out log-loss"
    if scene.search:
        mix, best = best_mix(fits.mix_search(samples, scene.recipe, scene.folds, scene.shuffle))
        if (mix, best.lambda_min) == (scene.recipe.mix, lam):
            rule = f"has the least held-out log-loss in a search over {len(fits.MIXES)} mixes"
    return " ".join(
        [
            f"λ = {number(lam)} {rule}. Over {len(cv.losses)} folds of the training rows, "
            f"with seed {scene.shuffle}, the best λ is {number(cv.lambda_min)} and the "
            f"one-standard-error λ is {number(cv.lambda_1se)}.",
            *cv.notes,
        ]
    )
