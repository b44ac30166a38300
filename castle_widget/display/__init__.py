"""Static SVG and HTML: what a cell or a page shows with no kernel."""
