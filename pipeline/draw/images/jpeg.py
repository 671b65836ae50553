"""Removing a JPEG's metadata without decoding it. Metadata can say where a photo was taken, and decks get shared.

Only JPEG needs this: every other format reaches a PDF as bare pixels.
"""

import re

START, _END = b"\xff\xd8", b"\xff\xd9"
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd7\xff]")  # but not a restart or an escaped byte within a scan
_SCAN, _JFIF, _ADOBE = 0xDA, 0xE0, 0xEE
_CODING = {*range(0xC0, 0xD0), _SCAN, 0xDB, 0xDC, 0xDD} - {0xC8}  # frames, tables and scans


def without_metadata(jpeg: bytes) -> bytes:
    """Keep only the segments that a decoder needs, wherever they lie, and nothing after the first image."""
    kept, at = [START], 2
    while (marker := _MARKER.search(jpeg, at)) and marker[0] not in (START, _END):
        kind, start = marker[0][1], marker.start()
        at = start + 2 + max(2, int.from_bytes(jpeg[start + 2 : start + 4]))
        body = jpeg[start + 4 : at]
        if kind == _SCAN:  # its data follows it, up to the next marker
            at = after.start() if (after := _MARKER.search(jpeg, at)) else len(jpeg)
        if kind in _CODING:
            kept.append(jpeg[start:at])
        # These two say how the colours are coded. JFIF's last two bytes are the size of a thumbnail, which goes.
        elif kind == _JFIF and body.startswith(b"JFIF\0") and len(body) >= 12:
            kept.append(b"\xff\xe0\0\x10" + body[:12] + b"\0\0")
        elif kind == _ADOBE and body.startswith(b"Adobe") and len(body) >= 12:
            kept.append(b"\xff\xee\0\x0e" + body[:12])
    return b"".join([*kept, _END])
