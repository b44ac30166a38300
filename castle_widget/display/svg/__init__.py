"""Positions and charts as SVG."""
