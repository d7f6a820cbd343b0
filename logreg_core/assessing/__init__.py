"""How good a fit is: folds, validation, scores and diagnostics."""
