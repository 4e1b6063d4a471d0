"""A word as it should be inserted, given how it is usually written and what was typed."""


def cased(form: str, typed: str, starts_sentence: bool) -> str:
    if not typed:
        return capitalised(form) if starts_sentence else form
    if typed.islower():
        return form
    if typed.isupper() and sum(map(str.isalpha, typed)) > 1:
        return form.upper() if len(form.upper()) == len(form) else form.replace("ß", "ẞ").upper()
    if not typed[1:].islower() and form.islower() and form.startswith(typed.lower()):
        return typed + form[len(typed) :]  # Capitals inside a word are meant.
    return capitalised(form) if typed[0].isupper() else form


def capitalised(form: str) -> str:
    """A word with capitals of its own, such as iPhone, keeps them."""
    return form[0].title() + form[1:] if form.islower() else form
