"""SERGIO's package and its Rust port, on a network in SERGIO's format, with their usual settings.

Usage: python sergio_cells.py python|rust INTERACTIONS CELL_TYPES CELLS_OF_EACH
"""

import json
import os
import sys
import time
from pathlib import Path

os.environ["POLARS_MAX_THREADS"] = os.environ["RAYON_NUM_THREADS"] = "1"

program, path, types, cells = *sys.argv[1:3], *map(int, sys.argv[3:])
edges = []
for line in Path(path).read_text().split():
    target, count, *rest = line.split(",")
    inputs = int(float(count))
    edges += [(rest[at], target, float(rest[inputs + at])) for at in range(inputs)]

if program == "python":
    from SERGIO import GRN, MR, sergio

    network = GRN.GRN()  # its own reader of this format repeats a gene with several regulators
    for regulator, target, k in edges:
        network.add_interaction(
            GRN.SingleInteraction([GRN.Gene(regulator)], GRN.Gene(target), k, n=2)
        )
    network.setMRs()
    profile = MR.mrProfile(network.get_mrs(), types)
    profile.build_rnd()
    start = time.process_time()
    network.init(profile)
    simulation = sergio(network)
    simulation.simulate(cells, noise_s=1)
    simulation.getSimExpr()
else:
    import sergio_rs

    ported = sergio_rs.GRN()
    for *ends, k in edges:
        ported.add_interaction(*(sergio_rs.Gene(name, 0.8) for name in ends), k=k, h=None, n=2)
    ported.set_mrs()
    profile = sergio_rs.MrProfile.from_random(ported, types, (1, 2.5), (3.5, 5), seed=1)
    start = time.process_time()
    settings = {"safety_iter": 50, "scale_iter": 10, "dt": 0.01, "noise_s": 1, "seed": 1}
    sergio_rs.Sim(ported, cells, **settings).simulate(profile)
print(json.dumps({"seconds": time.process_time() - start}))
