"""Which of a target's values are class 1, which class 0, and which say nothing."""

import re
from collections.abc import Mapping

YES = {
    *("1", "yes", "y", "true", "t", "up", "present", "positive", "pos", "+", "pass", "success"),
    *("ja", "oui", "sí", "si", "sì", "sim", "tak", "да", "wahr", "vrai", "はい", "是"),
}
NO = {
    *("0", "no", "n", "false", "down", "absent", "negative", "neg", "-", "none"),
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


def unknown_labels(labels: list[str]) -> tuple[str, ...]:
    """Labels that stand for no answer. Counting them as class 0 would be wrong."""
    if set(labels) - SENTINELS in ({"0", "1"}, {"1", "2"}):
        return tuple(label for label in labels if label in SENTINELS)
    unknown = [label for label in labels if UNKNOWN.fullmatch(label.lower())]
    rest = {label.lower() for label in labels if label not in unknown} - {"none"}
    if len(rest) == 2 and rest & YES and rest & NO:  # beside Mild and Severe, None is a class
        unknown += [label for label in labels if label.lower() == "none"]
    return tuple(unknown) if len(labels) - len(unknown) >= 2 else ()


def event_label(counts: Mapping[str, int]) -> str:
    """Of two labels, the one that names the event. If their words do not tell, the rarer."""

    def eventful(label: str, other: str) -> tuple[int, float]:
        word, opposite = label.lower(), other.lower()
        denies = NEGATED.match(word) or word in (
            f"{no}{opposite}" for no in ("un", "non", "not", "no")
        )
        says = (word in YES | EVENTS) - bool(denies or word in NO | UNEVENTFUL)
        return says, int(label) if (label + other).isdecimal() else -counts[label]

    first, second = counts
    return first if eventful(first, second) > eventful(second, first) else second
