"""A masked wrestler who might be a man or a woman: the mask, with hair that suits either."""

from functools import partial

from pipeline.draw import mask
from pipeline.draw.mask_stock import LOOSE_HAIR

draw = partial(mask.draw, hairs=LOOSE_HAIR)
