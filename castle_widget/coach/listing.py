"""`python -m castle_widget.coach.listing` runs the clone's `benchmarks/graded_deals.py`."""

import runpy
from pathlib import Path

if __name__ == "__main__":
    tool = Path(__file__).parents[2] / "benchmarks" / "graded_deals.py"
    if not tool.exists():
        raise SystemExit("This rewrites the package's source. Run it in a clone of the project.")
    runpy.run_path(str(tool), run_name="__main__")
