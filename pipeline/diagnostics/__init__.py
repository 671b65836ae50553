"""Faults as data: each says where, what, and what to do. `codes.toml` here and in each game's folder explains them."""

from pipeline.diagnostics.progress import Progress, no_progress
from pipeline.diagnostics.report import Diagnostic, InputError, Place, Report, Severity, UsageError
from pipeline.diagnostics.words import did_you_mean, encodable, listed_names, nearest, printable, quote
from rules_engine.words import and_list, capital, plural

__all__ = [
    "Diagnostic",
    "InputError",
    "Place",
    "Progress",
    "Report",
    "Severity",
    "UsageError",
    "and_list",
    "capital",
    "did_you_mean",
    "encodable",
    "listed_names",
    "nearest",
    "no_progress",
    "plural",
    "printable",
    "quote",
]
