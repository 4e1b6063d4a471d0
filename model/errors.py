"""The one error that is shown to people as it is."""


class NextwordError(Exception):
    """A fault that the user can mend. Its message is one sentence, with the cause and the remedy."""
