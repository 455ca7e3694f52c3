"""Speed and memory, as ratios measured in one run. `make benchmark ARGS=--help` lists the parts."""

import os
import sys
from pathlib import Path

# One core each, for us and for the baselines. This must precede NumPy's import.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
sys.path.append(str(Path(__file__).parents[1] / "tests"))  # for its helpers that run servers
