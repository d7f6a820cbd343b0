"""The Playground: boundary, sigmoid and weight paths under one λ slider."""

from logreg_ui.shell import live

live.show_alone()
