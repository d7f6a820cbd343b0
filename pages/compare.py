"""L1, L2 and Elastic Net side by side."""

from logreg_ui import live, session
from logreg_ui.views.fit import compare_view

live.show(compare_view(*session.load()))
