"""Each peer runs in a process of its own, and reads its problem from a folder."""
