"""A fit's weights in words, with the user's own names and units."""

import re
from typing import NamedTuple

import numpy as np

from logreg_core.assessing.statistics import against
from logreg_core.data.dataset import Dataset
from logreg_core.data.design import reference_of
from logreg_core.errors import counted, listed
from logreg_core.fitting.model import Model
from logreg_ui.results import estimates
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.text import number
from logreg_ui.views.tables import MOST_ROWS, ratio

UNIT = re.compile(
    r"(.+?)\s*[(\[]([^()\[\]]{1,16})[)\]]|(.+)_(mm|cm|km|mg|kg|g|ml|years|days|hours)"
)


class Change(NamedTuple):
    words: str
    step: float  # by how much it raises the input


def event(train: Dataset) -> str:
    """Class 1 of two."""
    return f"{train.target} {'= ' * (train.classes[1][:1] != '≥')}{train.classes[1]}"


def rows_in_use(samples: Samples) -> str:
    """Of the table's. Counted cases are not rows, so they stand alone.

    A stroke does not rebuild this line, so it does not count the drawing.
    """
    drawn, samples = bool(samples.before_drawing), samples.unedited
    train, rows = samples.train, len(samples.source.table.frame)
    of_all = train.counts is None and train.cases < rows
    used = f"{train.cases:,} of {rows:,} rows" if of_all else counted(train.cases, train.unit)
    tested = samples.test and samples.testing.kind != "example"
    used = f"{used} in use" + ", before your drawing" * drawn
    return used + (f", {samples.test.cases:,} to test" if samples.test and tested else "")


def how_to_read(scene: Scene, samples: Samples) -> str:
    """What the table of weights does and does not say."""
    train, design = samples.train, estimates.model_of(scene, samples).design
    tested = estimates.summary_of(scene, samples)
    sentences = [f"Fitted on {counted(train.cases, train.unit)}."]
    if len(train.classes) == 2 or tested:
        sentences.append(
            "An odds ratio multiplies the odds for each extra unit of its term, while the other "
            "terms stay as they are. The intercept's is the odds where all terms are 0."
        )
    else:
        sentences.append(
            "Each class has a score of its own, and the softmax turns the scores into "
            "probabilities. One class's weight minus another's is how much their log-odds change "
            "for each extra unit of the term."
        )
    if train.unpenalised and scene.strength.lam:
        sentences.append(f"Never penalised: {listed(sorted(train.unpenalised))}.")
    if len(design.terms) > len(design.inputs):
        sentences.append("A feature is in several terms here, so no one weight gives its effect.")
    if design.rescales:
        sentences.append(
            "The terms are built from standardised features, so their units are not the data's."
        )
    if tested and (train.groups is not None or train.order is not None):
        sentences.append(
            "The statistics treat the rows as independent. Rows of one group, or close in time, "
            "seldom are, so the intervals may be too narrow."
        )
    return " ".join(sentences)


def speakable(scene: Scene, samples: Samples) -> dict[str, tuple[int, int]]:
    """The largest weights by name: each one's row among the classes compared, and its term."""
    path, reference = (
        estimates.model_of(scene, samples).path,
        estimates.reference_of(scene, samples),
    )
    others = [name for c, name in enumerate(samples.train.classes) if c != reference]
    sizes = np.abs(against(path, reference)[:, 1:] * path.scale)
    largest = np.sort(np.argsort(-sizes.ravel(), kind="stable")[:MOST_ROWS])
    return {
        (f"{others[row]}: " * (len(others) > 1) + path.names[k])[:1000]: (row, k)
        for row, k in (divmod(int(place), len(path.names)) for place in largest)
    }


def spoken(scene: Scene, samples: Samples) -> str:
    """The scene's own choice, if this fit has such a weight."""
    names = speakable(scene, samples)
    return scene.spoken if scene.spoken in names else next(iter(names))


def read_aloud(scene: Scene, samples: Samples) -> str:
    train, model = samples.train, estimates.model_of(scene, samples)
    design, reference = model.design, estimates.reference_of(scene, samples)
    row, k = speakable(scene, samples)[spoken(scene, samples)]
    weight, term = against(model.path, reference)[row, 1 + k], design.terms[k]
    odds = f"the odds of {event(train)}"
    if len(train.classes) > 2:
        own = train.classes[row + (row >= reference)]
        odds = f"the odds of {train.target} = {own} against {train.classes[reference]}"
    if not weight:
        return f"In this model, the term {design.names[k]} has a weight of 0 in {odds}."

    def times(step: float) -> str:
        summary = estimates.summary_of(scene, samples)
        ends = [end[row, 1 + k] for end in summary.interval] if summary else []
        with np.errstate(over="ignore"):
            factor, *interval = np.exp(step * np.array([weight, *ends]))
        low_to_high = " to ".join(ratio(end, 3) for end in interval)
        return f"by {ratio(factor, 3)}" + f" (95% interval {low_to_high})" * bool(summary)

    relatives = [
        other for j, other in enumerate(design.terms) if j != k and set(term) <= set(other)
    ]
    bends = any(len(set(other)) < 2 for other in relatives)  # the same number, in another term
    if (
        design.rescales
        or bends
        or len(set(term)) < len(term)
        or len(term) > 2
        or (len(term) == 2 and relatives)
    ):
        return (
            f"In this model, a rise of 1 in the term {design.names[k]} multiplies {odds} "
            f"{times(1)}, but read it together with the terms that move when that one does."
        )
    first, *second = (_change(j, model, train) for j in term)
    if second:
        return (
            f"In this model, {first.words} multiplies the odds ratio of {second[0].words} "
            f"{times(first.step * second[0].step)}, for {odds}."
        )
    partners = [j for other in relatives for j in other if j != term[0]]
    where = listed([*dict.fromkeys(_at_zero(j, model, train) for j in partners)])
    others = ", with the other features the same" * (train.features.shape[1] > 1 + bool(partners))
    return (
        f"In this model, {first.words} multiplies {odds} {times(first.step)}"
        f"{f' where {where}' * bool(where)}{others}."
    )


def _change(j: int, model: Model, train: Dataset) -> Change:
    """A change in one input that is large enough to matter, and small enough to occur."""
    item, spread = model.design.inputs[j], model.path.scale[j]
    if item.levels:
        level = item.levels[0] if len(item.levels) == 1 else "a rare level"
        return Change(
            f"{item.column} being {level} rather than {reference_of(train, item.column)}", 1
        )
    if log := model.design.logs.get(j):
        return Change(f"a doubling of {item.column}{' + 1' * log.shift}", np.log(2))
    values = train.features[item.column]
    usual = spread < 100 and values.max() - values.min() >= 1
    step = 1.0 if usual else float(10 ** np.floor(np.log10(spread)))
    name, unit = item.column, ""
    if found := UNIT.fullmatch(name):
        name, unit = found[1] or found[3], f" {found[2] or found[4]}"
    if step == 1 and unit in (" years", " months", " weeks", " days", " hours", " minutes"):
        unit = unit[:-1]
    return Change(
        f"a rise of {f'{step:,.0f}' if step >= 1 else number(step)}{unit} in {name}", step
    )


def _at_zero(j: int, model: Model, train: Dataset) -> str:
    item = model.design.inputs[j]
    if item.levels:
        return f"{item.column} is {reference_of(train, item.column)}"
    return f"{model.design.names[j]} is 0"
