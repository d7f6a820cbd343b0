"""Which live views a page has, for saving it as a file."""

from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.arrays import View
from logreg_ui.views.by_hand import by_hand_view
from logreg_ui.views.compare import compare_view
from logreg_ui.views.evaluate import evaluate_view
from logreg_ui.views.planes import losses_view, planes_view, runaway_view
from logreg_ui.views.playground import playground_view
from logreg_ui.views.two_weights import descent_view, geometry_view
from logreg_ui.views.weights import importance_view

OWN_POINTS = "by-hand", "why-sigmoid"  # pages that do not use the scene's data
BUILDERS = {
    "compare": compare_view,
    "evaluate": evaluate_view,
    "weights": importance_view,
    "geometry": geometry_view,
    "descent": descent_view,
}


def views_of(page: str, scene: Scene, samples: Samples) -> list[View]:
    if page == "by-hand":
        return [by_hand_view(scene.hand)]
    if page == "why-sigmoid":
        return [planes_view(), losses_view(), runaway_view(scene.planes)]
    return [BUILDERS.get(page, playground_view)(scene, samples)]
