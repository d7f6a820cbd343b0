"""What each column of a table is for, and a first proposal."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from logreg_core.arrays import Flags, Ints
from logreg_core.data import tallies
from logreg_core.data.classes import (
    SENTINELS,
    are_classes,
    count_classes,
    positive_labels,
    unknown_labels,
)
from logreg_core.errors import MAX_CASES, MAX_CLASSES, InputError

TARGET, NUMBER, CATEGORY, GROUP, ORDER, IGNORED = "tncgoi"
COUNT, TRIALS, FAILURES, WEIGHT = "frxw"
ROLE_NAMES = {
    TARGET: "target",
    NUMBER: "number",
    CATEGORY: "category",
    GROUP: "group",
    ORDER: "order",
    COUNT: "count",
    TRIALS: "trials",
    FAILURES: "failures",
    WEIGHT: "weight",
    IGNORED: "ignored",
}
TALLIES = COUNT, TRIALS, FAILURES  # a table has at most one of these
SINGLE = TARGET, GROUP, ORDER, WEIGHT, *TALLIES  # roles that only one column can have

TARGET_NAME = re.compile(r"(?i)target|label|class|y|outcome|response|survived|churn|diagnosis")
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|row\.?names?|no|nr|key)$)|[a-z]I[dD]$")
DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?[- ]\w{3,9}[- ]\d{2,4}"
UNNAMED = re.compile(r"column \d+|Unnamed: [\d.]+|\.\.\.\d+")  # by us, by pandas and by R
ROW_NAME = re.compile(r"(?i)x|#|n|row|obs|case|subject|level_0|column 1")
NEARLY_EMPTY = 0.15  # of the rows


@dataclass(frozen=True)
class Roles:
    kinds: str  # one letter for each column
    positive: tuple[str, ...] = ()  # the target's labels that make class 1
    cut: float | None = None  # or else class 1 is a number at least this large
    references: tuple[tuple[int, str], ...] = ()  # column, level; others use their commonest
    left_out: tuple[str, ...] = ()  # the target's labels that count as no target
    confirmed: bool = False  # the user has agreed with a target that was a guess
    separate: bool = False  # or else each label is a class of its own
    merged: tuple[tuple[str, str], ...] = ()  # a label, and the one whose class it joins
    unpenalised: tuple[int, ...] = ()  # columns
    needs_features: bool = False  # leave out rows with gaps only, which links of 1.0.0 fill
    complete: bool = False  # leave out rows with a gap in any feature

    def places(self, *kinds: str) -> list[int]:
        return [j for j, kind in enumerate(self.kinds) if kind in kinds]

    @property
    def counts_successes(self) -> bool:
        """Whether the target does that, and so has no labels."""
        return bool(self.places(TRIALS, FAILURES))


def is_numeric(column: "pd.Series[Any]") -> bool:
    return column.dtype.kind in "biuf"


def as_categories(column: "pd.Series[Any]") -> "pd.Categorical":
    """The column as labels in sorted order. The number 1.0 is the label "1"."""
    codes, values = pd.factorize(column, sort=True)
    if is_numeric(column):
        values = pd.Index([repr(float(value) + 0.0).removesuffix(".0") for value in values])
    return pd.Categorical.from_codes(codes, values.astype("str"))


def level_counts(column: "pd.Series[Any]", counts: Ints | None = None) -> dict[str, int]:
    """Of the labels that some row has, in sorted order. `counts` are each row's cases."""
    labels = pd.Categorical(column) if column.dtype == "category" else as_categories(column)
    sums = np.bincount(labels.codes.astype(int) + 1, counts, len(labels.categories) + 1)[
        1:
    ]  # -1 is a gap
    return {str(level): int(n) for level, n in zip(labels.categories, sums, strict=True) if n}


def fitted_rows(frame: pd.DataFrame, roles: Roles) -> Flags:
    known, features = has_target(frame, roles), roles.places(NUMBER, CATEGORY)
    if roles.complete:
        return known & frame.iloc[:, features].notna().all(axis=1).to_numpy()
    if roles.needs_features and features:
        doubtful = np.flatnonzero(frame.iloc[:, features[0]].isna())
        known = known.copy()
        known[doubtful] &= frame.iloc[doubtful, features].notna().any(axis=1).to_numpy()
    return known


def has_target(frame: pd.DataFrame, roles: Roles) -> Flags:
    target = frame.iloc[:, roles.kinds.index(TARGET)]
    known: Flags = target.notna().to_numpy()
    return known & ~as_categories(target).isin(list(roles.left_out)) if roles.left_out else known


def has_names(frame: pd.DataFrame) -> bool:
    return not all(map(UNNAMED.fullmatch, frame.columns))


def reason_to_ignore(column: "pd.Series[Any]", among_names: bool) -> str:
    """Why a column would make a poor feature, or "" if it would do.

    A missing name tells something only `among_names`, in a table that has some.
    """
    unnamed = among_names and UNNAMED.fullmatch(str(column.name))
    values = column.dropna() if column.hasnans else column
    if values.empty:
        return "empty"
    if len(values) < len(column) * (0.5 if unnamed else NEARLY_EMPTY):
        return "nearly empty"
    if is_numeric(values):
        numbers = values.to_numpy()
        if numbers.min() == numbers.max():
            return "constant"
        if numbers[0] % 1 == 0 and len(numbers) > 2:
            named = ID_NAME.search(str(column.name)) and values.nunique() > min(20, len(values) - 1)
            shuffled = ROW_NAME.fullmatch(str(column.name))
            steps = np.diff(np.sort(numbers) if shuffled else numbers)
            counting = len(numbers) >= 20 and steps.min() > 0 and np.mean(steps == 1) > 0.9
            if named or (counting and numbers.min() <= 1):
                return "an identifier"
            # R calls them X when it reads them back. Joining or resampling tables repeats some.
            from_r = (
                str(column.name) in ("X", "X.1")
                and values.is_unique
                and 20 <= len(numbers) > numbers.max() / 5
            )
            if (from_r or (unnamed and 3 * values.nunique() > len(values))) and not (
                numbers % 1
            ).any():
                return "row numbers"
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


def feature_role(column: "pd.Series[Any]", among_names: bool) -> str:
    if reason_to_ignore(column, among_names):
        return IGNORED
    return NUMBER if is_numeric(column) else CATEGORY


def as_features(frame: pd.DataFrame, roles: Roles) -> str:
    """The kinds, with the target made a feature again."""
    return "".join(
        feature_role(frame.iloc[:, j], has_names(frame)) if kind == TARGET else kind
        for j, kind in enumerate(roles.kinds)
    )


def propose_roles(frame: pd.DataFrame) -> Roles:
    named = has_names(frame)
    kinds = [feature_role(column, named) for _, column in frame.items()]
    if grouped := tallies.successes_and_trials(frame):
        target, kinds[grouped[1]] = grouped[0], TRIALS
    elif grouped := tallies.successes_and_failures(frame):
        target, kinds[grouped[1]] = grouped[0], FAILURES
    else:
        if (count := _count_column(frame, kinds)) is not None:
            kinds[count] = COUNT
        target = likely_targets(frame, "".join(kinds))[0]
    roles = with_target(frame, Roles("".join(kinds), needs_features=True), target)
    if roles.places(NUMBER, CATEGORY):
        return roles

    def doubtful(column: "pd.Series[Any]") -> str:  # which is better than no feature
        if column.nunique() < 2:
            return IGNORED
        return NUMBER if is_numeric(column) else CATEGORY if grouped else IGNORED

    each = zip(roles.kinds, frame.items(), strict=True)
    return replace(roles, kinds="".join(doubtful(c) if k == IGNORED else k for k, (_, c) in each))


def _count_column(frame: pd.DataFrame, kinds: list[str]) -> int | None:
    return tallies.count_column(frame, [j for j, kind in enumerate(kinds) if kind != IGNORED])


def _cases(frame: pd.DataFrame, roles: Roles) -> Ints | None:
    """Of each row, for a proposal. `make_dataset` is what refuses an impossible count."""
    columns = [frame.iloc[:, j] for j in roles.places(COUNT)]
    if not (columns and is_numeric(columns[0])):
        return None
    return columns[0].fillna(1).clip(1, MAX_CASES).to_numpy(np.int64)


def with_target(frame: pd.DataFrame, roles: Roles, place: int) -> Roles:
    """Make a column the target, and propose how its values make classes."""
    kinds = list(as_features(frame, roles))
    for old in roles.places(TARGET):  # a count that was tried as the target is a count again
        if not roles.places(*TALLIES) and old != place and old == _count_column(frame, kinds):
            kinds[old] = COUNT
    kinds[place] = TARGET
    roles = replace(
        roles, kinds="".join(kinds), positive=(), cut=None, left_out=(), separate=False, merged=()
    )
    if roles.counts_successes:
        return roles

    column = frame.iloc[:, place]
    if (distinct := column.nunique()) < 2:
        held = "only one class" if distinct else "no values"
        raise InputError(f"The target “{column.name}” has {held}. A fit needs two classes.")
    labelled = distinct <= MAX_CLASSES or not is_numeric(column)
    counts = level_counts(column, _cases(frame, roles)) if labelled else {}
    left_out = unknown_labels(counts) if counts else ()
    if is_numeric(column):  # a rare number is a class, unless it is a code for no answer
        left_out = tuple(label for label in left_out if label in SENTINELS)
    counts = {label: count for label, count in counts.items() if label not in left_out}
    if are_classes(counts, is_numeric(column)):
        return replace(roles, separate=True, left_out=left_out)
    if not is_numeric(column):
        return replace(roles, positive=positive_labels(counts), left_out=left_out)
    if len(counts) == 2:
        return replace(roles, positive=(list(counts)[-1],), left_out=left_out)
    return replace(roles, cut=middle_cut(column))


def middle_cut(column: "pd.Series[Any]") -> float:
    above = column[column > column.min()]
    return float(above[above >= column.median()].min()) if len(above) else float(column.min())


def carried_over(roles: Roles, old: pd.DataFrame, new: pd.DataFrame) -> Roles:
    """Roles for a file that was read again. A column with the same name keeps what it can."""
    before = {name: j for j, name in enumerate(old.columns[: len(roles.kinds)])}
    places = {name: j for j, name in enumerate(new.columns)}
    target = next((n for n in places if n in before and roles.kinds[before[n]] == TARGET), None)
    if target is None or new[target].nunique() < 2:
        return propose_roles(new)

    named_before, named = has_names(old), has_names(new)

    def role(name: str) -> str:
        kind = roles.kinds[before[name]] if name in before else None
        # What the user chose stays. What was proposed is proposed again.
        unfit = kind == NUMBER and not is_numeric(new[name])
        if kind is None or unfit or kind == feature_role(old[name], named_before):
            return feature_role(new[name], named)
        return kind

    references = tuple(
        (places[name], level)
        for j, level in roles.references
        for name in old.columns[j : j + 1]
        if name in places
    )
    unpenalised = tuple(j for name, j in places.items() if before.get(name) in roles.unpenalised)
    carried = replace(
        roles, kinds="".join(map(role, places)), references=references, unpenalised=unpenalised
    )
    if roles.cut is not None:
        holds = is_numeric(new[target]) and new[target].min() < roles.cut <= new[target].max()
    else:
        labels = set(as_categories(new[target]).categories)
        rest = labels - {*roles.positive, *roles.left_out}
        holds = bool(
            rest
            and (roles.separate or roles.positive)
            and labels >= {*roles.positive}
            and labels <= {*as_categories(old[target]).categories}
        )
    return carried if holds else with_target(new, carried, places[target])


def likely_targets(frame: pd.DataFrame, kinds: str) -> list[int]:
    """The one column that its name or its place marks as the target, or else all that would do."""
    sample = frame.iloc[:: max(1, len(frame) // 2000)]
    levels = [column.nunique() for _, column in sample.items()]
    for j, count in enumerate(levels):
        if count <= 6:  # a rare class may be missing from the sample
            counts = level_counts(column := frame.iloc[:, j])
            levels[j] = (
                len(counts.keys() - SENTINELS)
                if is_numeric(column) and count > 2
                else count_classes(counts)
            )
    filled = sample.notna().mean().tolist()
    names, backwards = frame.columns.tolist(), range(len(levels) - 1, -1, -1)
    able = [j for j in backwards if kinds[j] not in (*TALLIES, WEIGHT)] or [*backwards]
    able = [j for j in able if not UNNAMED.fullmatch(names[j])] or able
    able = (
        [j for j in able if filled[j] >= 0.5]
        or [j for j in able if filled[j] >= NEARLY_EMPTY]
        or [len(levels) - 1]
    )
    # A table that holds the rows to predict as well has a target with many gaps.
    named = [j for j in backwards if TARGET_NAME.fullmatch(names[j]) and filled[j] >= NEARLY_EMPTY]
    last, first = able[0], next((j for j in able[::-1] if kinds[j] != IGNORED), 0)
    few = [j for j in able if 2 <= levels[j] <= MAX_CLASSES and kinds[j] != IGNORED]
    two = [j for j in able if levels[j] == 2]
    leading = (
        kinds[first] == CATEGORY and first == able[-1] and levels[first] <= (2 if first else 3)
    )
    guesses = (
        [j for j in named if levels[j] <= 2][:1],
        [last] * (levels[last] == 2),
        [j for j in named if j in few and kinds[j] == CATEGORY][:1],
        [first] * leading,
        two + [last] * bool(two and last in few and kinds[last] == CATEGORY),
        few,
        [last],
    )
    return next(guess for guess in guesses if guess)
