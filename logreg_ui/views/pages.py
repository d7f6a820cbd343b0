"""The pages. Navigation, the sidebar and the saved page all read this one list."""

from collections.abc import Callable
from dataclasses import dataclass

from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.by_hand import ByHandView, by_hand_view
from logreg_ui.views.compare import CompareView, compare_view
from logreg_ui.views.descent import DescentView, descent_view
from logreg_ui.views.evaluate import EvaluateView, evaluate_view
from logreg_ui.views.figures import FigureView
from logreg_ui.views.geometry import GeometryView, geometry_view
from logreg_ui.views.lesson import LessonView
from logreg_ui.views.planes import (
    LossesView,
    PlanesView,
    RunawayView,
    losses_view,
    planes_view,
    runaway_view,
)
from logreg_ui.views.playground import PlaygroundView, playground_view
from logreg_ui.views.sharing import CopyView, DownloadsView
from logreg_ui.views.weights import WeightsView, weights_view

AnyView = (
    ByHandView
    | CompareView
    | CopyView
    | DescentView
    | DownloadsView
    | EvaluateView
    | FigureView
    | GeometryView
    | LessonView
    | LossesView
    | PlanesView
    | PlaygroundView
    | RunawayView
    | WeightsView
)


@dataclass(frozen=True)
class Page:
    name: str  # of its script in pages/
    title: str
    group: str
    view: Callable[[Scene, Samples], AnyView] = playground_view  # what saving it as a file keeps
    own_views: Callable[[Scene], list[AnyView]] | None = None  # instead, if it has its own points
    uses_degree: bool = True

    @property
    def path(self) -> str:
        return "" if self is PAGES[0] else self.name.replace("_", "-")


PAGES = (
    Page("playground", "Playground", "Explore"),
    Page("compare", "Compare", "Explore", compare_view),
    Page("lessons", "Lessons", "Learn"),
    Page("by_hand", "By hand", "Learn", own_views=lambda scene: [by_hand_view(scene.hand)]),
    Page(
        "why_sigmoid",
        "Why the sigmoid",
        "Learn",
        own_views=lambda scene: [planes_view(), losses_view(), runaway_view(scene.planes)],
    ),
    Page("geometry", "Geometry", "Learn", geometry_view, uses_degree=False),
    Page("descent", "Descent", "Learn", descent_view),
    Page("data", "Data", "Your table"),
    Page("evaluate", "Evaluate", "Your table", evaluate_view),
    Page("weights", "Weights", "Your table", weights_view),
)
