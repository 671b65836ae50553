"""resvg, in a process of its own: a filter can take hours or all the memory, and nothing could stop it in ours."""

import io
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from pipeline.draw.errors import DrawError

SANS = "Source Sans Pro"
SECONDS = 20  # for each megapixel begun. Ordinary art takes a fraction of one.
_PROGRAM = (
    "import json, sys, resvg_py;"
    "sys.stdout.buffer.write(bytes(resvg_py.svg_to_bytes(**json.loads(sys.stdin.buffer.read()))))"
)


def render(source: str, size: tuple[int, int], fonts: Sequence[Path]) -> Image.Image:
    """Draw an SVG that has this size in pixels. resvg follows any link, so `source` must have none to a file."""
    families = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
    request = {
        "svg_string": source,
        "dpi": 96,
        "languages": ["en"],
        "skip_system_fonts": True,
        "font_files": [str(path) for path in fonts],
        **{f"{family}_family": SANS for family in families},
    }
    seconds = SECONDS * (1 + size[0] * size[1] // 10**6)
    command = [sys.executable, "-P", "-c", _PROGRAM]  # -P: import nothing from the working folder
    try:
        done = subprocess.run(command, input=json.dumps(request).encode(), capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise DrawError("too-large", f"It is past the limit of {seconds} seconds to draw.", "save it as PNG") from None
    if done.returncode:
        raise DrawError("bad-picture", "The SVG cannot be drawn.", "save it as PNG")
    return Image.open(io.BytesIO(done.stdout), formats=["PNG"]).convert("RGBA")
