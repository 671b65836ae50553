"""How much we read. Each limit is far above real use, and low enough that a refusal is quick."""

from pipeline.diagnostics import InputError, Place, Report

FILE_BYTES = 64 * 2**20
UNPACKED_BYTES = 200 * 2**20
SETTINGS_BYTES = 2**20
ROWS = 200_000
COLUMNS = 500
CELLS = 5_000_000
CELL_LENGTH = 10_000
NESTING = 20
COPIES = 1_000_000
GROUP_SIZE = 200
STATS = 100
FIELD_DIGITS = 15  # of a declared number: a spreadsheet keeps no more
CHECKED_CARDS = 2_000_000  # [[checks]] times different cards
PIXELS = 100_000_000
SVG_BYTES = 4 * 2**20
UPLOADS = 2000  # files of a new deck, in the studio
UPLOADED_BYTES = 2**31  # of those in all
ADDRESS_LENGTH = 4000
REDIRECTS = 10
RULEBOOK_BYTES = 2**19
RULEBOOK_BLOCKS = 20_000  # paragraphs, list items, cells and lines of code
RULEBOOK_PICTURES = 2000  # cards among them
RULEBOOK_VALUES = 10_000  # of {{ }}
DIGITS = 40  # of a cell's number, and of a formula's result


def too_large(report: Report, at: Place, what: str, most: int, unit: str) -> InputError:
    limit = f"{most / 2**20:g} MiB" if unit == "bytes" else f"{most:,} {unit}"
    return report.fatal("too-large", f"{what} is past the limit of {limit}.", "keep just what the deck needs", at)
