"""A zip file whose bytes depend on its contents alone."""

import io
import zipfile
from collections.abc import Mapping


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as writer:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # with a fixed date
            entry.external_attr, entry.create_system = 0o644 << 16, 3
            writer.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
