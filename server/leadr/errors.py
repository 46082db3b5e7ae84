"""Errors whose message is one line that a writer can act on."""


class LeadrError(Exception):
    """Bad input or a bad setup, as opposed to a fault in leadr."""


class BundleError(LeadrError):
    """A model bundle is missing, damaged or too new."""


class LimitError(LeadrError):
    """A document is past one of the stated limits."""


class NoSummaryError(LeadrError):
    """The text has nothing to summarize, and the message says why."""
