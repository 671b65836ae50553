"""A zip file whose bytes depend on its contents alone. A large one is put together on disk, and not in memory."""

import shutil
import zipfile
from collections.abc import Iterator, Mapping
from tempfile import SpooledTemporaryFile

from pipeline.write.batch import FileData, as_chunks

_IN_MEMORY = 2**22  # bytes


def zipped(files: Mapping[str, FileData]) -> Iterator[bytes]:
    with SpooledTemporaryFile(_IN_MEMORY) as archive:
        with zipfile.ZipFile(archive, "w") as writer:
            for name, data in files.items():
                _add(writer, name, data)
        archive.seek(0)
        yield from iter(lambda: archive.read(_IN_MEMORY), b"")


def _add(writer: zipfile.ZipFile, name: str, data: FileData) -> None:
    entry = zipfile.ZipInfo(name)  # with a fixed date
    entry.external_attr, entry.create_system, entry.compress_type = 0o644 << 16, 3, zipfile.ZIP_DEFLATED
    with SpooledTemporaryFile(_IN_MEMORY) as whole:
        entry.file_size = sum(map(whole.write, as_chunks(data)))  # known first, since past 2 GiB the header differs
        whole.seek(0)
        with writer.open(entry, "w") as member:
            shutil.copyfileobj(whole, member)
