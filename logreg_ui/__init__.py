"""The app behind the pages. docs/architecture.md describes its folders."""
