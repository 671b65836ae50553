"""The only code that writes or deletes files. A test fails if any other source does.

guard = Guard(report, overwrite, reads=DeckInputs(deck, printing))
write_file(path, data, guard, is_ours=lambda old: old.startswith(b"..."))   # one file
with Batch(folder, guard) as batch:                                          # several: all of them, or none
    batch.add("a.pdf", data)
    batch.commit()
"""

from pipeline.write.batch import Batch, scratch_folder, write_file
from pipeline.write.guard import Guard, existing_bytes

__all__ = ["Batch", "Guard", "existing_bytes", "scratch_folder", "write_file"]
