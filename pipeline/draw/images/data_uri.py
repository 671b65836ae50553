"""A picture as an address, to stand inside a page or an SVG."""

import base64


def data_uri(data: bytes, kind: str = "png") -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
