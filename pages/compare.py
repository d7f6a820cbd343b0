"""L1, L2 and Elastic Net side by side."""

from logreg_ui.shell import live
from logreg_ui.views.compare import compare_view

live.show_scene(compare_view)
