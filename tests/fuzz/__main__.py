"""python -m tests.fuzz TARGET FOLDER [libFuzzer flags], with atheris installed. Not run in CI."""

import sys
from pathlib import Path

import atheris

name, corpus, flags = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
with atheris.instrument_imports(include=["aiohttp", "client", "net"] if name == "page" else ["core", "net"]):
    import client.phones.reception  # noqa: F401  The game loads it later, when it would not be instrumented.
    from tests.fuzz.targets import TARGETS, examples
    from tests.net.simulator.party import cached_curve

corpus.mkdir(parents=True, exist_ok=True)
with cached_curve():
    for number, example in enumerate(examples(name)):
        (corpus / f"example-{number}").write_bytes(example)
    defaults = ["-max_total_time=600", "-timeout=20", "-max_len=8192", f"-artifact_prefix={corpus}/"]
    atheris.Setup([sys.argv[0], str(corpus), *defaults, *flags], TARGETS[name])
    atheris.Fuzz()
