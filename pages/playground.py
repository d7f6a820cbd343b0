"""The Playground: boundary, sigmoid and weight paths under one λ slider."""

from logreg_ui.shell import live
from logreg_ui.views.playground import playground_view

live.show_scene(playground_view)
