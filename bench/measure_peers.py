"""The measures' reference programs, as far as they are installed, on a clean and a noisy WAV file."""

import sys
import warnings
from contextlib import suppress

from peers import serve
from scipy.io import wavfile

warnings.simplefilter("ignore")
(rate, clean), (_, noisy) = (wavfile.read(path) for path in sys.argv[1:])
clean, noisy = clean.astype(float), noisy.astype(float)
jobs = {}

with suppress(ImportError):
    from pystoi import stoi

    jobs["stoi"] = ("pystoi", lambda: stoi(clean, noisy, rate))
    jobs["estoi"] = ("pystoi", lambda: stoi(clean, noisy, rate, extended=True))

with suppress(ImportError):
    import mir_eval

    sdr = mir_eval.separation.bss_eval_sources
    jobs["sdr"] = (f"mir_eval {mir_eval.__version__}", lambda: sdr(clean[None], noisy[None], False))

with suppress(ImportError):
    import pysepm

    jobs["ncm"] = ("pysepm", lambda: pysepm.ncm(clean, noisy, rate))
    jobs["wss"] = ("pysepm", lambda: pysepm.wss(clean, noisy, rate))

serve(jobs)
