"""The Playground: boundary, sigmoid and weight paths under one λ slider."""

from logreg_ui import live, session
from logreg_ui.views.fit import playground_view

live.show(playground_view(*session.load()))
