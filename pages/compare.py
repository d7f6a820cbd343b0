"""L1, L2 and Elastic Net side by side."""

from logreg_ui.shell import live

live.show_alone()
