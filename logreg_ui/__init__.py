"""What the pages share: the scene and its links, cached results, controls and live views."""
