from collections import Counter
from copy import copy

from rules_engine.core import Rng


def test_it_is_splitmix64():
    rng = Rng(0)
    assert [rng.next64() for _ in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_below_draws_the_same_numbers_as_next64():
    one, other = Rng(9), Rng(9)
    assert [one.below(n) for n in range(1, 99)] == [(other.next64() >> 32) * n >> 32 for n in range(1, 99)]


def test_kinds_of_draw_can_be_mixed_and_a_copy_goes_its_own_way():
    one, other = Rng(-1), Rng(-1)
    for size in range(70):
        one.shuffle(items := list(range(size)))
        expected = list(range(size))
        for i in range(size - 1, 0, -1):
            j = (other.next64() >> 32) * (i + 1) >> 32
            expected[i], expected[j] = expected[j], expected[i]
        assert items == expected
        assert copy(one).below(2**32) == other.next64() >> 32 == one.next64() >> 32


def test_streams_differ_by_seed_game_and_lane():
    firsts = {Rng.stream(seed, game, lane).next64() for seed in range(-3, 9) for game in range(9) for lane in range(9)}
    assert len(firsts) == 12 * 9 * 9


def test_a_shuffle_is_even():
    rng, seen = Rng(1), Counter()
    for _ in range(6000):
        rng.shuffle(items := [1, 2, 3])
        seen[tuple(items)] += 1
    assert len(seen) == 6
    assert all(900 < count < 1100 for count in seen.values())
