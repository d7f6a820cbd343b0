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
from logreg_ui.views.tables import TableView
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
    | TableView
    | WeightsView
)


@dataclass(frozen=True)
class Page:
    name: str  # of its script in pages/
    title: str  # in the navigation
    group: str
    heading: str
    lede: str  # one sentence: what it shows, or what to try
    next: tuple[str, str]  # a page's name, and why to go there
    view: Callable[[Scene, Samples], AnyView] = playground_view  # what saving it as a file keeps
    own_views: Callable[[Scene], list[AnyView]] | None = None  # instead, if it has its own points
    uses_degree: bool = True
    scope: str = ""  # the scene's part that holds its penalty, if it has one of its own

    @property
    def slug(self) -> str:
        """Its name in a lesson."""
        return self.name.replace("_", "-")

    @property
    def path(self) -> str:
        return "" if self is PAGES[0] else self.slug


PAGES = (
    Page(
        *("playground", "Playground", "Explore"),
        "Regularised logistic regression",
        "It learns to tell classes of points apart. A penalty of strength λ keeps it simple.",
        ("compare", "compare the three penalties"),
    ),
    Page(
        *("compare", "Compare", "Explore"),
        "Compare the penalties",
        "Drag λ to the right: the lasso drops weights one by one, while ridge shrinks them all.",
        ("lessons", "test yourself in a lesson"),
        compare_view,
    ),
    Page(
        *("lessons", "Lessons", "Learn"),
        "Lessons",
        "A short course. Each lesson asks for a prediction, lets you try it, and then explains.",
        ("by_hand", "work through a fit by hand"),
    ),
    Page(
        *("by_hand", "By hand", "Learn"),
        "By hand",
        "Move the weights to make the total as small as you can, then reveal the optimum.",
        ("why_sigmoid", "why the sigmoid?"),
        own_views=lambda scene: [by_hand_view(scene.hand)],
        scope="hand",
    ),
    Page(
        *("why_sigmoid", "Why the sigmoid", "Learn"),
        "Why the sigmoid",
        "Five steps from a line between two classes to the log-loss.",
        ("geometry", "why the lasso gives zeros"),
        own_views=lambda scene: [planes_view(), losses_view(), runaway_view(scene.planes)],
        scope="planes",
    ),
    Page(
        *("geometry", "Geometry", "Learn"),
        "Geometry: why L1 gives zeros",
        "Drag λ to the right, until the fit catches on a corner of the lasso's diamond.",
        ("descent", "how the weights are found"),
        geometry_view,
        uses_degree=False,
        scope="geometry",
    ),
    Page(
        *("descent", "Descent", "Learn"),
        "Descent: finding the weights",
        "No formula gives the best weights, so we walk downhill. Press Play, or drag the start.",
        ("data", "bring a table of your own"),
        descent_view,
    ),
    Page(
        *("data", "Data", "Your table"),
        "Data",
        "Upload a table in the sidebar, or paste one. Check each column's role, and add terms.",
        ("evaluate", "choose λ on Evaluate"),
    ),
    Page(
        *("evaluate", "Evaluate", "Your table"),
        "Evaluate",
        "Each row is scored by a fit that has not seen it. Look for the λ with the least loss.",
        ("weights", "read the weights"),
        evaluate_view,
    ),
    Page(
        *("weights", "Weights", "Your table"),
        "Weights",
        "Which features matter, and in which direction. Drag λ to see which of them last.",
        ("playground", "see this fit on the Playground"),
        weights_view,
    ),
)


def page_named(slug: str | None, otherwise: Page = PAGES[0]) -> Page:
    return next((page for page in PAGES if page.slug == slug), otherwise)
