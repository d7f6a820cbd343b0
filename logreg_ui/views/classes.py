"""What a view that needs two classes offers, where there are more."""

from logreg_ui.results.samples import Samples
from logreg_ui.views.payload import Payload


class Offer(Payload):
    """`names` are by slot. `among` are the slots to choose from, and `pair` those in use."""

    names: tuple[str, ...]
    among: tuple[int, ...]
    pair: tuple[int, ...]


def offer_of(samples: Samples, pair: tuple[int, int]) -> Offer | None:
    among = samples.among or samples.slots
    if len(among) == 2:
        return None
    chosen = samples.slots if samples.among else samples.suited(pair)
    return Offer(names=samples.palette, among=among, pair=chosen)
