"""What the explanation pages compute: descent, and separating planes."""
