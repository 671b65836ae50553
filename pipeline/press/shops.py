"""The card sizes that print shops sell, and images at each shop's own size in pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from pipeline.diagnostics import Report
from pipeline.pdf import MM
from pipeline.press.images import order_list
from pipeline.press.piece import Advance, Piece, by_component, sides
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
    """An upright image of each distinct face, and the order list."""
    stems, fronts = sides(pieces), {id(piece.front) for piece in pieces}
    for some in by_component(pieces).values():
        faces = [side.face for side in sides(some).values()]
        images = rasterise(faces, 0, DPI, pixels=_pixels(shop, some[0], report))
        if faces[0].width > faces[0].height:  # a back turns the other way, so that its top lies behind the front's
            turns = [Image.Transpose.ROTATE_90 if id(face) in fronts else Image.Transpose.ROTATE_270 for face in faces]
            images = map(Image.Image.transpose, images, turns)
        for face, data in zip(faces, in_threads(lambda image: png(image, DPI), images), strict=True):
            yield f"{stems[id(face)].stem}.png", data
            advance(1)
    yield "order.csv", order_list(pieces)


def _pixels(shop: Shop, piece: Piece, report: Report) -> tuple[int, int]:
    """The size of the piece's image, before it is turned upright."""
    face = piece.front
    if face.shape == "rectangle" and (product := shop.product_for(face.width, face.height)):
        return product.pixels[::-1] if face.width > face.height else product.pixels
    what, size = face.shape.replace("rectangle", "card"), f"{face.width / MM:.4g} × {face.height / MM:.4g} mm"
    hint = f"give {f'{piece.component} a size that is' if piece.component else '--size'} one of "
    hint += ", ".join(each.size for each in shop.products)
    if face.shape != "rectangle":
        hint = "hold its images against the shop's template for such a token, or leave it out with --component"
    report.warning("shop-size", f"We know of no {what} of {size} that {shop.name} sells.", hint)
    return pixel_size(face, shop.bleed, DPI)
