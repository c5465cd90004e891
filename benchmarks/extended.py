"""The first release's seven `extended` models, fitted by its code and by today's in turn. Then today's default list."""

import tempfile

import datasets
import numpy as np
import release

from beadwork.config.schema import schema

SEVEN = [
    "WB",
    "WB+sticky",
    "WBB-sym+sticky",
    "LIN+sticky",
    "LIN+report+sticky",
    "LIN+report+sticky+round",
    "ASYM+report+sticky+round",
]
DEFAULT = schema()["properties"]["analyses"]["default"]["extended"]


def data(rng):
    sticky = datasets.REFERENCE | {name: datasets.WIDE[name] for name in ("sigma", "stay", "release")}
    yield "Task 2, 30 people", datasets.simulated("WB+sticky", "slider", sticky, 30, rng)[0]
    yield "Task 2, 300 people", datasets.simulated("WB+sticky", "slider", sticky, 300, rng)[0]
    yield "Task 1, 300 people", datasets.simulated(SEVEN[-1], "slider", datasets.WIDE, 300, rng, stated_prior=False)[0]
    if datasets.URNS.exists():
        yield "267 real people, 10 ratings each", datasets.urns()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sources = release.unpack(scratch), release.ROOT / "src"
        for name, responses in data(np.random.default_rng(2027)):
            runs = [
                [release.fits_by(source, [(responses, SEVEN, "slider")])[0] for source in sources] for _ in range(3)
            ]
            before, now = np.median([[seconds for _, seconds in run] for run in runs], axis=0)
            excess = runs[0][1][0].nll - runs[0][0][0].nll
            ((_, default),) = release.fits_by(sources[1], [(responses, DEFAULT["models"], DEFAULT["noise"])])
            print(
                f"{name}: {before:.2f} s, now {now:.2f} s, {before / now:.2f} times as fast. Of {len(excess)} fits, "
                f"{(excess > 0.01).sum()} worse and {(excess < -0.01).sum()} better. The default list: {default:.2f} s",
                flush=True,
            )
