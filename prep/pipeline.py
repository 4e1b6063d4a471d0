"""The stages of a build, joined: text to counts, and counts to a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from . import smooth
from .adapt import fit_adaptation
from .count import count
from .evaluate import quick_scores
from .lexicon import Lexicon, make_lexicon
from .memory import BYTES_PER_NGRAM_SHRUNK, Budget, release_freed_memory
from .mixture import fit_weights
from .ngrams import Ngrams
from .options import HOST_MEGABYTES, Options
from .output import workspace, write_model
from .pack import pack, to_parquet
from .partition import Partition
from .phrases import LONGEST_PHRASE
from .progress import stage
from .prune import shrink
from .runtime import Array, Model, Predictor, Tables, adaptation, tables, tokenizer
from .sources import find_sources
from .spill import spill
from .summarise import summaries
from .survey import Survey

# Room in a size budget for the scores, and for a comparison, which join the manifest later.
MANIFEST_ROOM = 7_000


@dataclass(frozen=True)
class Counted:
    """All that is kept of a corpus once it is counted. Any number of models can be made from it."""

    ngrams: Ngrams
    lexicon: Lexicon
    partition: Partition
    cutoffs: list[int]
    summary_files: dict[str, bytes]
    description: dict[str, Any]


def build(paths: Sequence[Path], out: Path, options: Options) -> Tables:
    with workspace(out) as space:
        corpus = count_corpus(paths, options, space.scratch)
        with stage("Smoothing and packing"):
            model = make_model(corpus, options)
        partition = corpus.partition
        del corpus  # The predictor needs the room.
        release_freed_memory()
        with stage("Fitting and scoring"):
            predictor = fitted_predictor(model, partition)
            model.manifest["scores"] = quick_scores(predictor, partition.test)
        write_model(model, space.staged)
        space.publish()
    return model


def count_corpus(paths: Sequence[Path], options: Options, scratch: Path, least_holdout: float = 0) -> Counted:
    pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps a hundred MB or more that it has freed.
    survey = Survey(find_sources(paths, options.reading.locale), options, scratch).run()
    with stage("Making the vocabulary"):
        lexicon = make_lexicon(survey, options)
        del survey.forms  # Its Python strings are the largest thing in memory.
        release_freed_memory()
    partition = survey.lowest_lines.split(survey.tokens, options, least_holdout)
    cutoffs, budget = options.cutoffs(survey.tokens), Budget(options.memory_bytes, len(lexicon))
    id_of_form, counts = lexicon.ids_for_counting(options.most_uses_of_unknown(survey.tokens))
    depth = max(options.order, LONGEST_PHRASE)
    spilled = spill(survey.batches, id_of_form, counts, partition.threshold, depth, budget)
    ngrams, phrases = count(spilled, lexicon, cutoffs, budget)
    figures = summaries(survey, lexicon, phrases)
    description = {
        "language": lexicon.language,
        "sources": survey.group_names,
        "words": figures["sources"]["words"][-1].as_py(),
        "tokens": survey.tokens,
        "lines": spilled.lines,
    }
    files = {f"{name}.parquet": to_parquet(table) for name, table in figures.items()}
    return Counted(ngrams, lexicon, partition, cutoffs, files, description)


def make_model(corpus: Counted, options: Options) -> Tables:
    """The model of the order and smoother asked for, within its size."""
    ngrams = corpus.ngrams.up_to(options.order)
    model = _assemble(corpus, options, ngrams)
    # Whoever asks for exact values or sets the cut-offs wants just those n-grams.
    default_size = np.inf if options.exact or options.prune else HOST_MEGABYTES
    budget = options.max_size or default_size
    if _size(model) <= 1e6 * budget:
        return model
    is_word = corpus.lexicon.kinds[ngrams.lexicon_ids] > 0
    full_size, total = _size(model), sum(map(len, ngrams.orders))
    del model
    memory = _budget(corpus, options)
    memory.require(total * BYTES_PER_NGRAM_SHRUNK, f"Choosing among {total:,} n-grams", "prune more with --prune")
    kept = shrink(ngrams, is_word, lambda trial: _size(_assemble(corpus, options, trial)), full_size, int(1e6 * budget))
    model = _assemble(corpus, options, kept)
    model.manifest["pruned_by_gain"] = True
    return model


def fitted_predictor(model: Tables, partition: Partition) -> Predictor:
    """A predictor for the model, whose weights for the document are fitted and put in the manifest."""
    predictor = Predictor(Model(model))
    predictor.model.weights = fit_adaptation(predictor, partition.held_out)
    model.manifest["adaptation"] = predictor.model.weights._asdict()
    return predictor


def _budget(corpus: Counted, options: Options) -> Budget:
    return Budget(options.memory_bytes, len(corpus.lexicon))


def _size(model: Tables) -> int:
    return round(1e6 * model.megabytes) + MANIFEST_ROOM


def _assemble(corpus: Counted, options: Options, ngrams: Ngrams) -> Tables:
    smoother: smooth.Smoother = smooth.FROM_COUNTS_ALONE.get(options.smoothing) or partial(
        smooth.interpolated, weights=fit_weights(ngrams, _held_out_ids(corpus, options, ngrams))
    )
    release_freed_memory()
    estimate = smoother(ngrams)
    release_freed_memory()
    is_roomy = sum(map(len, ngrams.orders)) * BYTES_PER_NGRAM_SHRUNK < _budget(corpus, options).free
    files = {**pack(ngrams, estimate, corpus.lexicon, options.exact, 2 if is_roomy else 1), **corpus.summary_files}
    manifest = {
        "format": tables.FORMAT,
        "format_version": tables.FORMAT_VERSION,
        "name": options.name or ", ".join(corpus.description["sources"]),
        "credits": list(options.credits),
        "options": {**options.recorded(), "prune": corpus.cutoffs[: options.order]},
        "corpus": corpus.description,
        "ngrams": {
            "counted": [int(order.count_counts.sum()) for order in ngrams.orders],
            "kept": [int(np.count_nonzero(order.count)) for order in ngrams.orders],
        },
        "pruned_by_gain": False,
        "smoothing": {"is_distribution": options.smoothing in smooth.DISTRIBUTIONS, **estimate.details},
        "adaptation": adaptation.Weights()._asdict(),
        "offensive": list(options.offensive),
        "scores": None,
        "comparison": None,
        "files": {name: tables.checksum(data) for name, data in files.items()},
    }
    return Tables(manifest, files)


def _held_out_ids(corpus: Counted, options: Options, ngrams: Ngrams) -> Array:
    rules = tokenizer.tokenizer_for(options.pretokenized)
    lines = ([tokenizer.START, *rules.tokens(line), tokenizer.END] for line in corpus.partition.held_out)
    tokens = pa.array([token for line in lines for token in line], pa.string())
    ids = pc.index_in(tokens, corpus.lexicon.table["token"].take(ngrams.lexicon_ids))
    return np.asarray(ids.fill_null(tokenizer.UNKNOWN_ID))
