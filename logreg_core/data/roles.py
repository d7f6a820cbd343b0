"""What each column of a table is for, and a first proposal."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from logreg_core.errors import InputError

TARGET, NUMBER, CATEGORY, GROUP, ORDER, IGNORED = "tncgoi"
ROLE_NAMES = {
    TARGET: "target",
    NUMBER: "number",
    CATEGORY: "category",
    GROUP: "group",
    ORDER: "order",
    IGNORED: "ignored",
}
MAX_CLASSES = 20

TARGET_NAME = re.compile(r"(?i)target|label|class|y|outcome|response|survived|churn|diagnosis")
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|row\.?names?|no|nr|key)$)|[a-z]I[dD]$")
DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?[- ]\w{3,9}[- ]\d{2,4}"
YES = ("1", "yes", "y", "true", "t", "up", "present", "positive", "pass", "success")
YES_ABROAD = ("ja", "oui", "sí", "si", "sì", "sim", "tak", "да")


@dataclass(frozen=True)
class Roles:
    kinds: str  # one letter for each column
    positive: tuple[str, ...] = ()  # the target's labels that make class 1
    cut: float | None = None  # or else class 1 is a number at least this large
    references: tuple[tuple[int, str], ...] = ()  # column, level; others use their commonest

    def places(self, *kinds: str) -> list[int]:
        return [j for j, kind in enumerate(self.kinds) if kind in kinds]


def is_numeric(column: "pd.Series[Any]") -> bool:
    return column.dtype.kind in "biuf"


def as_categories(column: "pd.Series[Any]") -> "pd.Categorical":
    """The column as labels in sorted order. The number 1.0 is the label "1"."""
    codes, values = pd.factorize(column, sort=True)
    if is_numeric(column):
        values = pd.Index([repr(float(value) + 0.0).removesuffix(".0") for value in values])
    return pd.Categorical.from_codes(codes, values.astype("str"))


def reason_to_ignore(column: "pd.Series[Any]") -> str:
    """Why a column would make a poor feature, or "" if it would do."""
    values = column.dropna() if column.hasnans else column
    if values.empty:
        return "empty"
    if is_numeric(values):
        numbers = values.to_numpy()
        if numbers.min() == numbers.max():
            return "constant"
        if numbers[0] % 1 == 0 and len(numbers) > 2:
            named = ID_NAME.search(str(column.name)) and values.nunique() > min(20, len(values) - 1)
            steps = np.diff(numbers)
            counting = len(numbers) >= 20 and steps.min() > 0 and np.mean(steps == 1) > 0.9
            if named or (counting and numbers[0] <= 1):
                return "an identifier"
        return ""
    distinct = values.nunique()
    if distinct == 1:
        return "constant"
    if values.iloc[:200].str.match(DATE).mean() > 0.9:
        return "dates"
    if distinct > min(max(10, len(values) / 2), 1000) or distinct == len(values) > 4:
        wordy = values.iloc[:200].str.count(" ").mean() >= 2
        return "free text" if wordy else "an identifier"
    return ""


def feature_role(column: "pd.Series[Any]") -> str:
    if reason_to_ignore(column):
        return IGNORED
    return NUMBER if is_numeric(column) else CATEGORY


def propose_roles(frame: pd.DataFrame) -> Roles:
    kinds = "".join(feature_role(column) for _, column in frame.items())
    roles = with_target(frame, Roles(kinds), _likely_target(frame, kinds))
    if not roles.places(NUMBER, CATEGORY):  # better a doubtful feature than none
        kinds = "".join(
            NUMBER if kind == IGNORED and is_numeric(column) and column.nunique() > 1 else kind
            for kind, (_, column) in zip(roles.kinds, frame.items(), strict=True)
        )
        roles = replace(roles, kinds=kinds)
    return roles


def with_target(frame: pd.DataFrame, roles: Roles, place: int) -> Roles:
    """Make a column the target, and propose which of its values are class 1."""
    kinds = list(roles.kinds)
    for old in roles.places(TARGET):
        kinds[old] = feature_role(frame.iloc[:, old])
    kinds[place] = TARGET
    roles = replace(roles, kinds="".join(kinds), positive=(), cut=None)

    column = frame.iloc[:, place]
    if (distinct := column.nunique()) < 2:
        held = "only one class" if distinct else "no values"
        raise InputError(f"The target “{column.name}” has {held}. A fit needs two classes.")
    if is_numeric(column) and distinct > 2:
        above = column[column > column.min()]
        return replace(roles, cut=float(above[above >= column.median()].min()))
    counts = pd.Series(as_categories(column)).value_counts(sort=False)
    if distinct > 2:
        label = counts.idxmax()
    elif is_numeric(column):
        label = counts.index[-1]
    else:  # a yes, or else the rarer label, which is usually the event of interest
        label = next(
            (x for x in counts.index if x.lower() in YES + YES_ABROAD), counts[::-1].idxmin()
        )
    return replace(roles, positive=(str(label),))


def carried_over(roles: Roles, old: pd.DataFrame, new: pd.DataFrame) -> Roles:
    """Roles for a file that was read again. A column with the same name keeps what it can."""
    before = dict(zip(old.columns, roles.kinds, strict=False))
    target = next((name for name in new.columns if before.get(name) == TARGET), None)
    if target is None:
        return propose_roles(new)
    kinds = "".join(
        feature_role(column)
        if name not in before or (before[name] == NUMBER and not is_numeric(column))
        else before[name]
        for name, column in zip(new.columns, (column for _, column in new.items()), strict=True)
    )
    places = {name: j for j, name in enumerate(new.columns)}
    references = tuple(
        (places[name], level)
        for j, level in roles.references
        for name in old.columns[j : j + 1]
        if name in places
    )
    carried = replace(roles, kinds=kinds, references=references)
    same = is_numeric(new[target]) == is_numeric(old[target])
    return carried if same else with_target(new, carried, places[target])


def _likely_target(frame: pd.DataFrame, kinds: str) -> int:
    sample = frame.iloc[:: max(1, len(frame) // 2000)]
    levels = [column.nunique() for _, column in sample.items()]
    for j, count in enumerate(levels):
        if count <= 2:  # a rare class may be missing from the sample
            levels[j] = frame.iloc[:, j].nunique()
    last = max((j for j, count in enumerate(levels) if count), default=len(levels) - 1)
    first = next((j for j, kind in enumerate(kinds) if kind != IGNORED), 0)
    backwards = range(last, -1, -1)
    few = [j for j in backwards if 2 <= levels[j] <= MAX_CLASSES and kinds[j] != IGNORED]
    guesses = (
        [j for j in backwards if TARGET_NAME.fullmatch(frame.columns[j]) and levels[j] <= 2],
        [last] * (levels[last] == 2),
        [j for j in few if TARGET_NAME.fullmatch(frame.columns[j]) and kinds[j] == CATEGORY],
        [first] * (kinds[first] == CATEGORY and levels[first] <= (2 if first else 3)),
        [j for j in backwards if levels[j] == 2],
        few,
        [last],
    )
    return next(guess[0] for guess in guesses if guess)
