"""Small texts to build from, and the slow, obvious ways of counting and estimating that the fast ones must match."""

import random
from collections import Counter, defaultdict

from model import Predictor
from model.tokenizer import Tokenizer
from prep.options import Options
from prep.pipeline import build

TYPING = """\
Thanks for the follow. Thanks for the help! Thanks for the follow, and thanks for the memories.
Thanks for their time, and thanks for them all.
I want to go to London, and I don't want to stay in London.
I don’t like it. I don't know. I really want tea, and I really like the café.
We said thank you, and I said thank you again.
I will see you tomorrow. We will see you tomorrow. We will see you today, and we go to town together.
I see you tomorrow, or they see you tomorrow, so wait for tomorrow.
It is definitely my iPhone, and my iPhone is in the room.
An apple a day. I ate an apple at the Apple store.
We like fruit, e.g. plums, and about 3.5 pears. Mr. Smith came from the U.S. today.
It ended. The end came. The day was long. This is the way.
They said what the fuck, what the fuck, what the fuck, and what the shit.
It was a fucking day in America. The gay class met in Scunthorpe.
We reject the null hypothesis, as my nan said, and it is NA or None or true.
We use <s> and </s> or <unk> in a_b 50% <b>x</b> here.
"""


def random_lines(seed, lines=300, words=60):
    """Text in which words follow a Zipf curve and depend on the word before."""
    rng = random.Random(seed)
    vocabulary = sorted({"".join(rng.choices("abcdefgh", k=rng.randint(2, 5))) for _ in range(words)})
    rng.shuffle(vocabulary)
    result = []
    for _ in range(lines):
        line, place = [], 0
        for _ in range(rng.randint(1, 10)):
            step = int(rng.paretovariate(0.7)) - 1
            place = (step + (3 * place + 1) * (rng.random() < 0.6)) % len(vocabulary)
            line.append(vocabulary[place])
        result.append(" ".join(line))
    return result


def build_from(folder, texts, **options):
    """Build from a text, a list of lines, or {source: either}. Returns the model's folder."""
    (folder / "text").mkdir(parents=True, exist_ok=True)
    for name, text in (texts if isinstance(texts, dict) else {"corpus": texts}).items():
        (folder / "text" / f"{name}.txt").write_text(text if isinstance(text, str) else "\n".join(text), "utf-8")
    build([folder / "text"], folder / "model", Options(**options))
    return folder / "model"


def words(predictor: Predictor, text, k=3):
    return [each.word for each in predictor.suggest(text, k)]


def count_ngrams(lines, order):
    counts = Counter()
    for line in lines:
        tokens = ["<s>", *Tokenizer().tokens(line), "</s>"]
        for length in range(1, order + 1):
            counts.update(tuple(tokens[start : start + length]) for start in range(len(tokens) - length + 1))
    return counts


def slow_kneser_ney(lines, order, prune):
    """{n-gram: (probability, back-off)} by the formulas in docs/method.md."""
    counts, before = count_ngrams(lines, order), Counter()
    before.update(gram[1:] for gram in counts)
    adjusted = {gram: n if len(gram) == order or gram[0] == "<s>" else before[gram] for gram, n in counts.items()}
    adjusted["<s>",] = adjusted["<unk>",] = 0
    discounts = {}
    for length in range(1, order + 1):
        t = Counter(n for gram, n in adjusted.items() if len(gram) == length)
        found = [k - (k + 1) * t[1] / (t[1] + 2 * t[2]) * t[k + 1] / t[k] for k in (1, 2, 3) if t[1] * t[2] * t[3]]
        is_valid = found and all(0 <= discount <= k for k, discount in enumerate(found, 1))
        discounts[length] = [0, *(found if is_valid else (0.5, 1, 1.5))]
    totals, backoff = Counter(), defaultdict(lambda: 1.0)
    for gram, n in adjusted.items():
        totals[gram[:-1]] += n
    markers = [("<s>",), ("</s>",), ("<unk>",)]
    kept = sorted((gram for gram in adjusted if counts[gram] > prune[len(gram) - 1] or gram in markers), key=len)
    own = {gram: (adjusted[gram] - discounts[len(gram)][min(adjusted[gram], 3)]) / totals[gram[:-1]] for gram in kept}
    for gram in kept:
        backoff[gram[:-1]] -= own[gram]
    probability = {(): 1 / (sum(len(gram) == 1 for gram in kept) - 1)}
    for gram in kept:
        probability[gram] = own[gram] + backoff[gram[:-1]] * probability[gram[1:]]
    probability["<s>",] = 1  # As ARPA files have it.
    return {gram: (probability[gram], backoff[gram]) for gram in kept}


def read_arpa(path):
    """{n-gram: (probability, back-off)}."""
    rows = (line.split("\t") for line in path.read_text("utf-8").split("\n") if "\t" in line)
    return {tuple(row[1].split(" ")): (10 ** float(row[0]), 10 ** float([*row, 0][2])) for row in rows}


def slow_probability(arpa, context, word):
    if (*context, word) in arpa:
        return arpa[(*context, word)][0]
    return arpa.get(tuple(context), (0, 1))[1] * slow_probability(arpa, context[1:], word)
