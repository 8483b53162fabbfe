"""Calls the functions of one module as standard input asks, and reports each answer with its time."""

import json
import runpy
import sys
import time

functions = runpy.run_path(sys.argv[1])

for line in sys.stdin:
    name, args = json.loads(line)
    start = time.perf_counter()
    answer = functions[name](*args)
    ms = 1000 * (time.perf_counter() - start)
    print(json.dumps({"ms": ms, "answer": [float(value) for value in answer or []]}), flush=True)
