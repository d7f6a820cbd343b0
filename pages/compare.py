"""L1, L2 and Elastic Net side by side."""

from logreg_ui import live
from logreg_ui.views.fit import compare_view

live.show_scene(compare_view)
