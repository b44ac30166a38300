"""Tests in a real JupyterLab. Being a package lets them share one, and close it after."""
