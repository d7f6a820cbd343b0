"""The Scene, how it changes, and its link. Also the built-in lessons."""
