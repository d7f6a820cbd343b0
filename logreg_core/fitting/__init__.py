"""The objective, the values of λ, and the path of fits over them."""
