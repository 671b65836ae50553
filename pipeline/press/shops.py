"""The card sizes that print shops sell, and images at each shop's own size in pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from pipeline.diagnostics import Report
from pipeline.pdf import MM
from pipeline.press.images import order_list
from pipeline.press.piece import Advance, Piece, sides
from pipeline.press.raster import in_threads, pixel_size, png, rasterise
from pipeline.press.sizes import CARDS, read_size

DPI = 300
_NEAR = 1  # mm: a card this close to a product is that product, as 70 × 120 is tarot


class Product(NamedTuple):
    """A size that a shop sells. All are upright."""

    size: str  # as `--size` takes it
    pixels: tuple[int, int]


@dataclass(frozen=True)
class Shop:
    """A print shop that takes one image for each face. Where the sizes come from is in docs/printing.md."""

    name: str
    bleed: float  # points, for a size that it does not sell
    products: tuple[Product, ...]

    def product_for(self, width: float, height: float) -> Product | None:
        """The product nearest to a card of this size in points, whichever way up, if one is near enough."""

        def distance(product: Product) -> float:
            cut = read_size(product.size, CARDS, 500)
            return max(abs(side / MM - other) for side, other in zip(sorted((width, height)), cut, strict=True))

        return nearest if distance(nearest := min(self.products, key=distance)) <= _NEAR else None


def _products(pixels: dict[str, tuple[int, int]]) -> tuple[Product, ...]:
    return tuple(Product(*each) for each in pixels.items())


SHOPS = {
    "gamecrafter": Shop("The Game Crafter", 72 / 8, _products({
        "poker": (825, 1125), "trading": (825, 1125), "bridge": (750, 1125), "tarot": (900, 1500), "mini": (600, 825),
        "1.25x1.75in": (450, 600), "1.75x3.5in": (600, 1125), "2x3.5in": (675, 1125), "2.05x3.43in": (750, 1125),
        "2.2x3.43in": (750, 1125), "3x3.5in": (975, 1125), "3.5x5.5in": (1125, 1725), "2.5x2.5in": (825, 825),
        "2.75x2.75in": (900, 900), "3.5x3.5in": (1125, 1125),
    })),
    "mpc": Shop("MakePlayingCards", 36 * 72 / DPI, _products({
        "poker": (822, 1122), "trading": (816, 1110), "bridge": (747, 1122), "tarot": (897, 1497), "mini": (597, 822),
        "trumps": (807, 1257), "1.25x1.75in": (447, 597), "1.75x3.5in": (597, 1122), "2x3.5in": (672, 1122),
        "3.5x5.75in": (1122, 1797), "2x2in": (672, 672), "3.5x3.5in": (1122, 1122),
    })),
}  # fmt: skip


def shop_files(shop: Shop, pieces: Sequence[Piece], report: Report, advance: Advance) -> Iterator[tuple[str, bytes]]:
    """An upright image of each distinct face, and the order list. The pieces are all of one size."""
    face = pieces[0].front
    is_wide = face.width > face.height
    if product := shop.product_for(face.width, face.height):
        width, height = product.pixels[::-1] if is_wide else product.pixels
    else:
        width, height = pixel_size(face, shop.bleed, DPI)
        message = f"We know of no card of {face.width / MM:.4g} × {face.height / MM:.4g} mm that {shop.name} sells."
        report.warning("shop-size", message, f"give --size one of {', '.join(each.size for each in shop.products)}")
    distinct, fronts = list(sides(pieces).values()), {id(piece.front) for piece in pieces}

    def upright(image: Image.Image, is_front: bool) -> Image.Image:
        # A back turns the other way, so that its top lies behind the front's.
        return image.transpose(Image.Transpose.ROTATE_90 if is_front else Image.Transpose.ROTATE_270)

    images = rasterise([side.face for side in distinct], 0, DPI, pixels=(width, height))
    if is_wide:
        images = (upright(image, id(side.face) in fronts) for image, side in zip(images, distinct, strict=True))
    for side, data in zip(distinct, in_threads(lambda image: png(image, DPI), images), strict=True):
        yield f"{side.stem}.png", data
        advance(1)
    yield "order.csv", order_list(pieces)
