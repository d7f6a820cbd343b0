"""From a table to a design matrix: roles, the dataset and its terms. Also the examples."""
