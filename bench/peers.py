"""The Python end of peers.ts."""

import json
import sys
import time


def serve(jobs):
    """Prints who does each job. Then runs each job that stdin names, and prints its CPU seconds.

    `jobs` maps a job's name to the peer's name and a function.
    """
    print(json.dumps({job: peer for job, (peer, _) in jobs.items()}), flush=True)
    for line in sys.stdin:
        _, run = jobs[line.strip()]
        start = time.process_time()
        run()
        print(time.process_time() - start, flush=True)
