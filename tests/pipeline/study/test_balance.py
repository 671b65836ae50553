import random
import re
import shutil
from pathlib import Path

import pytest

from pipeline.study.estimate import Estimate, average, proportion, share
from tests.helpers import CASES, cards, run, write

LOCKUP = CASES / "lockup/sample"
pytestmark = pytest.mark.usefixtures("hasty_search")


def lopsided(name="Ada Anvil"):
    shutil.copytree(LOCKUP, "deck")
    table = (LOCKUP / "cards.csv").read_text("utf-8")
    write("deck/cards.csv", table.replace("Ada Anvil,wrestler,,22", f"{name},wrestler,,44"))
    return Path("deck")


def test_wilsons_interval():
    assert (proportion(81, 263).low, proportion(81, 263).high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert proportion(0, 20).high == pytest.approx(0.1611, abs=1e-4)


def test_intervals_hold_the_truth_when_games_on_a_deal_go_together():
    rng, held = random.Random(1), [0, 0]
    for _ in range(400):
        deals = [[rng.random() < luck for _ in range(2)] for luck in (rng.choice((0.05, 0.75)) for _ in range(60))]
        for index, figure in enumerate((share(deals), average(deals))):
            held[index] += figure.low <= 0.4 <= figure.high
    assert all(370 <= count <= 394 for count in held)


def test_noise_is_not_called_a_difference():
    assert not proportion(52, 100).differs(proportion(45, 100))
    assert proportion(5200, 10_000).differs(proportion(4500, 10_000))
    assert proportion(61, 100).stands_apart(0.5) and not proportion(61, 100).stands_apart(0.5, among=20)
    assert not Estimate.exact(0.5).differs(Estimate.exact(0.5))


def test_the_report_finds_what_an_edit_did_and_keeps_names_as_text():
    folder = lopsided("<script>Ada</script>")
    result = run("balance", folder, "--against", LOCKUP, "--games", 240, "--out", "out", "--json").json
    problems = [each for each in result["findings"] if each["level"] == "problem"]
    assert any(
        each["cards"] == ["anvil"] and "too strong" in each["text"] and "greedy" in each["text"] for each in problems
    )
    assert all(re.search(r"\(\S+ to \S+\)", each["text"]) for each in problems)
    sections = {each["key"]: each for each in result["sections"]}
    assert list(sections) == ["against", "seats", "match-ups", "cards", "skill", "course", "endings", "players"]
    assert sections["against"]["blocks"][1]["rows"] == [["<script>Ada</script>", "health", "22", "44"]]
    assert any(
        "Wins against the field" in row[0] and row[3] == "beyond noise"
        for row in sections["against"]["blocks"][0]["rows"]
    )
    page = Path("out/balance.html").read_text("utf-8")
    assert "<svg" in page and "&lt;script&gt;Ada" in page
    assert not re.search(r"<script|<link|src=|https?:", page)


def test_a_deck_against_itself_shows_no_change_whatever_the_workers():
    flags = ("--games", 40, "--out", "out", "--json")
    result = run("balance", "rumble", "--against", "rumble", *flags).json
    assert "no figure moved" in result["findings"][0]["text"]
    assert run("balance", "rumble", "--workers", 1, *flags).json["sections"] == result["sections"][1:]


def test_tune_levels_a_lopsided_match_and_leaves_the_original_alone():
    before = (folder := lopsided()).joinpath("cards.csv").read_bytes()
    result = run(
        "tune", folder, "--free", "health=12..44", "--keep", "Mako", "--games", 450, "--out", "fair", "--json"
    ).json
    assert result["verdict"] == "better"
    assert all(0.4 < score["after"]["value"] < 0.6 for score in result["scores"][1:])
    assert {change["card"] for change in result["changes"]} <= {"anvil", "comet"}
    health = {card["id"]: card["fields"]["health"] for card in cards("fair")}
    assert all(health[change["card"]] == change["after"] for change in result["changes"])
    assert (folder / "cards.csv").read_bytes() == before
    assert "anvil" in Path("fair/changes.csv").read_text("utf-8-sig")


def test_tune_leaves_a_fair_deck_as_it_is():
    result = run("tune", "lockup", "--free", "health,damage", "--games", 300, "--out", "same", "--json").json
    assert (result["verdict"], cards("same")) == ("unchanged", cards("lockup"))


@pytest.mark.parametrize(
    "flags", [[], ["--free", "helth"], ["--free", "health=9..1"], ["--pick", 3], ["--pick", 3, "--free", "health"]]
)
def test_a_wrong_call_to_tune_writes_nothing(flags):
    assert run("tune", LOCKUP, "--out", "new", *flags).status == 2
    assert not Path("new").exists()


def test_an_even_share_is_a_half_when_two_teams_play():
    result = run("balance", "rumble", "--games", 24, "--players", 4, "--option", "teams=a,b,a,b", "--json").json
    assert {block["fair"] for each in result["sections"] for block in each["blocks"] if block.get("fair")} == {0.5}
