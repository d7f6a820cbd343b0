"""Side-by-side timings. docs/performance.md gives the method and the current figures."""
