"""The Python interface: loading and `suggest`, beside Presage."""

import time

import numpy as np
import peers
from slips import slip_cases, slip_tolerance
from subject import report

from model import Predictor
from model.lookahead import reply
from prep.evaluate import TARGET, Trial


def _seconds(call, texts):
    result = []
    for text in texts:
        start = time.perf_counter()
        call(text)
        result.append(time.perf_counter() - start)
    return result


def _while_typing(predictor, lines):
    trial = Trial()
    for line in lines:
        trial.type_line(predictor, line)
    return trial.seconds


def _report(name, seconds):
    report(name, f"mean {1e6 * np.mean(seconds):,.0f} µs, p99 {1e6 * np.quantile(seconds, 0.99):,.0f} µs")


def suggest(subject):
    report("load", f"{np.median(_seconds(Predictor.load, [subject.model] * 3)):.2f} s")
    predictor, lines = Predictor.load(subject.model), subject.mixed_lines(200)
    everything = [line for lines in subject.lines for line in lines]
    _report("typing the text", typing := _while_typing(predictor, everything))
    if peers.HAS_PRESAGE and subject.with_presage:
        _report(
            "Presage, typing its first lines", peer := _while_typing(peers.Presage(subject), subject.mixed_lines(8))
        )
        report("times as fast as Presage", f"{np.mean(peer) / np.mean(typing):.0f}")
    starts = [(line, found.start()) for line in lines for found in TARGET.finditer(line)]
    _report("next word", _seconds(predictor.suggest, (line[:start] for line, start in starts)))
    _report("one-letter prefix", _seconds(predictor.suggest, (line[: start + 1] for line, start in starts)))
    _report("slip", _seconds(predictor.suggest, (text for text, _ in slip_cases(lines))))
    document = "\n".join(everything)
    for length in (20_000, len(document) - 3000):
        texts = (document[:caret] for caret in range(length, length + 3000))
        _report(f"at the end of {length:,} characters", _seconds(predictor.suggest, texts))
    texts = (line[:caret] for line in lines[:60] for caret in range(len(line)))
    _report("a reply with its look-ahead", _seconds(lambda text: reply(predictor, text), texts))
    report("slipped words found", f"{slip_tolerance(predictor, everything):.1f}%")
