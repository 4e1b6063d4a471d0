"""KenLM and Presage, where they are installed."""

import ctypes
import ctypes.util
import functools
import shutil

from subject import timed

from model import Suggestion
from model.tokenizer import Tokenizer

HAS_KENLM = shutil.which("lmplz") and shutil.which("build_binary")
HAS_PRESAGE = shutil.which("text2ngram") and ctypes.util.find_library("presage")


def tokenized(subject):
    def write(path):
        rules = Tokenizer()
        tokens = functools.cache(lambda chunk: " ".join(rules.tokens(chunk)))
        with path.open("w", encoding="utf-8") as file:
            lines = (" ".join(filter(None, map(tokens, line.split()))) for line in subject.corpus_lines())
            file.writelines(f"{line}\n" for line in lines if line)
            file.write("zzlastzz\n")  # lmplz miscounts when the last new word of a corpus repeats.

    return subject.cached("tokenized.txt", write)


def lmplz(text, arpa, prune):
    options = ["-o", 5, "-S", "2G", "-T", arpa.parent, "--discount_fallback", "--prune", *prune]
    return timed("lmplz", *options, "--text", text, "--arpa", arpa)


def build_binary(arpa):
    return timed("build_binary", "-q", 8, "-b", 8, "-a", 22, "trie", arpa, arpa.with_suffix(".bin"))


class Presage:
    """Its trigram predictor alone, with learning off, through its C interface."""

    def __init__(self, subject):
        def count(database):
            text = subject.folder / "plain.txt"
            with text.open("w", encoding="utf-8") as file:
                file.writelines(subject.corpus_lines())
            for order in (1, 2, 3):
                timed("text2ngram", "-n", order, "-l", "-a", "-f", "sqlite", "-o", database, text)

        name, settings = "DefaultSmoothedNgramPredictor", subject.folder / "presage.xml"
        settings.write_text(
            f"<Presage><PredictorRegistry><PREDICTORS>{name}</PREDICTORS></PredictorRegistry>"
            "<ContextTracker><ONLINE_LEARNING>no</ONLINE_LEARNING></ContextTracker>"
            "<Selector><SUGGESTIONS>3</SUGGESTIONS><REPEAT_SUGGESTIONS>yes</REPEAT_SUGGESTIONS></Selector>"
            f"<Predictors><{name}><DBFILENAME>{subject.cached('presage.db', count)}</DBFILENAME></{name}></Predictors>"
            "</Presage>"
        )
        self._library, self._handle = ctypes.CDLL(ctypes.util.find_library("presage")), ctypes.c_void_p()
        self._past, self._future = ctypes.create_string_buffer(1 << 20), ctypes.create_string_buffer(1)
        callback = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
        self._callbacks = [callback(lambda _, text=text: ctypes.addressof(text)) for text in (self._past, self._future)]
        past, future = self._callbacks
        self._library.presage_new_with_config(past, None, future, None, bytes(settings), ctypes.byref(self._handle))

    def suggest(self, text, k=3):
        self._past.value, found, words = text.encode(), ctypes.POINTER(ctypes.c_char_p)(), []
        self._library.presage_predict(self._handle, ctypes.byref(found))
        while found and found[len(words)]:
            words.append(Suggestion(found[len(words)].decode(errors="replace"), 0))
        self._library.presage_free_string_array(found)
        return words
