"""Static SVG and HTML: what a cell shows with no kernel, no scripts and no style sheet."""
