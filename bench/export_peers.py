"""Python's own writers, on the arrays of the .npz file that is given. They write beside it."""

import json
import sys
from pathlib import Path

import numpy as np
import scipy.io
from peers import serve

path = Path(sys.argv[1])
arrays = dict(np.load(path))
stages = {name: arrays[name] for name in ["envelopes", "enhanced", "selected", "currentLevels"]}
numpy = f"NumPy {np.__version__}"


def write_json():
    text = json.dumps({name: stage.tolist() for name, stage in stages.items()})
    path.with_name("b.json").write_text(text)


def write_csv():
    np.savetxt(path.with_name("b.csv"), np.vstack(list(stages.values())).T, "%.9g", ",")


def write_mat():
    scipy.io.savemat(path.with_name("b.mat"), arrays)


serve(
    {
        "json": ("Python's json", write_json),
        "npz": (numpy, lambda: np.savez(path.with_name("b.npz"), **arrays)),
        "mat": (f"SciPy {scipy.__version__}", write_mat),
        "csv": (numpy, write_csv),
    }
)
