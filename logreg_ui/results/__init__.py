"""From a scene to its samples and their fits, computed once for all visitors."""
