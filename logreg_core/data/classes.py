"""Whether a target's values are classes, which of two is class 1, and which say nothing."""

import re
from collections.abc import Mapping

from logreg_core.errors import MAX_CLASSES

YES = {
    *("1", "yes", "y", "true", "t", "up", "present", "positive", "pos", "+", "pass", "success"),
    *("ja", "oui", "sí", "si", "sì", "sim", "tak", "да", "wahr", "vrai", "はい", "是"),
}
NO = {
    *("0", "no", "n", "false", "down", "absent", "negative", "neg", "-"),
    *("nein", "nee", "nej", "non", "não", "nie", "нет", "falsch", "faux", "いいえ", "否"),
}
EVENTS = {
    *("dead", "died", "death", "deceased", "disease", "diseased", "ill", "sick", "infected"),
    *("case", "cancer", "tumor", "tumour", "malignant", "abnormal", "relapse", "recurrence"),
    *("fraud", "spam", "default", "defaulted", "churn", "churned", "defective", "poisonous"),
}
UNEVENTFUL = {
    *("alive", "living", "survived", "censored", "healthy", "well", "control", "benign"),
    *("normal", "legitimate", "genuine", "ham", "stayed", "retained", "edible"),
}
NEGATED = re.compile(r"(no|non|not|without|never|did ?n[o']t)[\W_]")
UNKNOWN = re.compile(
    r"unk(nown)?|missing|not (known|recorded|available|stated)|no (data|answer)|do ?n[o']t know"
    r"|refused|n/a|nan|null|\?+"
)
SENTINELS = {"9", "99", "999", "9999", "-9", "-99", "-999", "-9999"}


def _word(label: str) -> str:
    """Without its code, as in "1 - Yes"."""
    return re.sub(r"^\d+\W+(?=[^\W\d])", "", label.lower())


def answers(counts: Mapping[str, int]) -> tuple[list[str], list[str]]:
    """The labels that say yes, and those that say no. Both are empty unless there are both."""
    yes, no = ([label for label in counts if _word(label) in words] for words in (YES, NO))
    only_codes = all(label.isdecimal() for label in counts)
    return (yes, no) if yes and no and not (only_codes and len(counts) > 2) else ([], [])


def unknown_labels(counts: Mapping[str, int]) -> tuple[str, ...]:
    """Labels that stand for no answer. Counting them as class 0 would be wrong."""
    if set(counts) - SENTINELS in ({"0", "1"}, {"1", "2"}):
        return tuple(label for label in counts if label in SENTINELS)
    unknown = [label for label in counts if UNKNOWN.fullmatch(_word(label))]
    rest = {label: count for label, count in counts.items() if label not in unknown}
    yes, no = answers(rest)
    main = [*yes, *no] or sorted(rest, key=rest.__getitem__)[-2:]
    others = [label for label in rest if label not in main]
    # Beside yes and no, a few others are "not sure". Beside two other labels, they are slips.
    few = sum(rest.values()) / 4 if yes else min(2, sum(rest.values()) / 20)
    if sum(rest[label] for label in others) <= few:
        unknown += others
    return tuple(unknown) if len(counts) - len(unknown) >= 2 else ()


def count_classes(counts: Mapping[str, int]) -> int:
    """A question that is answered by yes or no has two, whatever else was allowed."""
    return 2 if answers(counts)[0] else len(counts) - len(unknown_labels(counts))


def are_classes(counts: Mapping[str, int], numeric: bool) -> bool:
    """Whether each label is a class. Not so for spellings of yes and no, or for a measurement."""
    if not 3 <= len(counts) <= MAX_CLASSES:
        return False
    if not numeric:
        return sum(map(len, answers(counts))) < len(counts)
    return 2 * len(counts) <= sum(counts.values())  # a measurement seldom repeats


def positive_labels(counts: Mapping[str, int]) -> tuple[str, ...]:
    """Those that name the event. If their words do not tell: the rarer of two, or the commonest."""
    if yes := answers(counts)[0]:
        return tuple(yes)
    if len(counts) > 2:
        return (max(counts, key=counts.__getitem__),)

    def eventful(label: str, other: str) -> tuple[int, float]:
        word, opposite = _word(label), _word(other)
        denies = NEGATED.match(word) or word in (no + opposite for no in ("un", "non", "not", "no"))
        says = (word in YES | EVENTS) - bool(denies or word in NO | UNEVENTFUL | {"none"})
        return says, int(label) if (label + other).isdecimal() else -counts[label]

    first, second = counts
    return (first if eventful(first, second) > eventful(second, first) else second,)
