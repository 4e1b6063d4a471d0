"""The command line: building beside KenLM, and every other command."""

import shutil
from statistics import median

import pandas as pd
import peers
from subject import prep, report

PRUNED = [0, 1, 1, 1, 1]


def build(subject):
    tokenized = peers.HAS_KENLM and peers.tokenized(subject)
    seconds, memory, stages = prep("build", *subject.arguments, "--out", subject.folder / "model")
    print(stages, end="")
    report("build, from raw text", f"{seconds:.1f} s, {memory:.2f} GB")
    if tokenized:
        arpa = subject.folder / "kenlm.arpa"
        (estimating, memory, _), (packing, _, _) = peers.lmplz(tokenized, arpa, PRUNED), peers.build_binary(arpa)
        report("lmplz + build_binary, from tokenized text", f"{estimating:.1f} + {packing:.1f} s, {memory:.2f} GB")
        report("times as fast as KenLM", f"{(estimating + packing) / seconds:.2f}")


def _arpa_frame(path):
    names = ["probability", "ngram", "backoff"]
    frame = pd.read_csv(path, sep="\t", names=names, quoting=3, keep_default_na=False, dtype=str).query("ngram != ''")
    return frame.set_index("ngram").replace("", "0").astype(float)


def agreement_with_lmplz(subject):
    """On the first 150,000 lines, so that both unpruned files fit in memory."""
    if not peers.HAS_KENLM:
        return
    text, ours, theirs, model = (subject.folder / name for name in ("head.txt", "ours.arpa", "theirs.arpa", "exact"))
    with peers.tokenized(subject).open(encoding="utf-8") as file:
        text.write_text("".join(line for _, line in zip(range(150_000), file, strict=False)) + "zzendzz\n", "utf-8")
    for prune in ([0], PRUNED, [1, 1, 2]):
        prep("build", text, "--pretokenized", "--exact", "--out", model, "--prune", *prune)
        prep("export-arpa", ours, "--model", model)
        peers.lmplz(text, theirs, prune)
        peers.build_binary(ours)
        mine, other = _arpa_frame(ours), _arpa_frame(theirs)
        unshared, gap = len(mine.index.symmetric_difference(other.index)), (mine - other).abs().max().max()
        report(f"--prune {prune}", f"{len(mine):,} n-grams, {unshared} not shared, largest log10 gap {gap:.1e}")
    shutil.rmtree(model)


def commands(subject):
    model = ["--model", subject.model]
    for name, arguments, runs in (
        ("--help", ["--help"], 5),
        ("suggest", ["suggest", "thanks for the ", *model], 5),
        ("export-arpa", ["export-arpa", subject.folder / "model.arpa", *model], 1),
        ("evaluate", ["evaluate", *subject.text, *model], 1),
        ("bundle", ["bundle", "--out", subject.folder / "site", *model], 1),
    ):
        report(name, f"{median(prep(*arguments)[0] for _ in range(runs)):.2f} s")


def compare(subject):
    seconds, memory, _ = prep("compare", *subject.arguments, "--model", subject.model)
    report("compare", f"{seconds:.0f} s, {memory:.2f} GB")
