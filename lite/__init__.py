"""Builds the JupyterLite site. `make lite` runs it."""
