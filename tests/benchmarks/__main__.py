"""Time each feature through each interface, beside its peer where one is installed (docs/figures.md)."""

import argparse
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
sys.path[1:1] = [str(TESTS), str(TESTS.parent)]

import building  # noqa: E402
import crowd  # noqa: E402
import hosting  # noqa: E402
import paging  # noqa: E402
import suggesting  # noqa: E402
from subject import Subject  # noqa: E402

PARTS = {
    "build": building.build,
    "lmplz": building.agreement_with_lmplz,
    "commands": building.commands,
    "compare": building.compare,
    "suggest": suggesting.suggest,
    "keys": paging.keys,
    "views": paging.views,
    "crowd": crowd.crowd,
    "hosting": hosting.hosting,
}

parser = argparse.ArgumentParser("python tests/benchmarks", description=__doc__)
parser.add_argument("corpora", nargs="+", metavar="CORPUS[@LOCALE]", help="each is built and timed in turn")
parser.add_argument("--text", nargs="+", type=Path, required=True, help="files to type, which no corpus holds")
parser.add_argument("--cache", type=Path, default=Path(".benchmark_cache"), help="for models and peers' files")
parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
parser.add_argument("--skip-presage", action="store_true", help="its database takes 20 minutes for 17 million words")
arguments = parser.parse_args()

for corpus in arguments.corpora:
    subject = Subject(corpus, arguments.text, arguments.cache, not arguments.skip_presage)
    for part in arguments.only:
        print(f"\n== {corpus}: {part}", flush=True)
        PARTS[part](subject)
