"""Two whole projects, held to what their own files say: the case Scrapyard, and the bundled Low Tide."""

import zipfile

from tests.helpers import CASES, build, cards, run, texts, validate

SCRAPYARD = CASES / "scrapyard"


def words(pdf):
    return " ".join(" ".join(texts(pdf)).split())


def test_scrapyard_has_no_fault_and_prints_its_pieces_and_its_rulebook():
    assert validate(SCRAPYARD).found() == []
    copies = {}
    for card in cards(SCRAPYARD):
        copies[card["component"]] = copies.get(card["component"], 0) + card["count"]
    assert copies == {"parts": 18, "events": 2, "coins": 16}
    built = build(SCRAPYARD, "--strict")
    assert (built.json["cards"], built.json["sheets"]["sheets"]) == (36, 3)
    sheets, rules = words("out/sheets.pdf"), words("out/rules.pdf")
    assert [sheets.count(name) for name in ("Spanner", "Frayed Wire", "Auction")] == [3, 5, 1]
    for expected in ("A Spanner costs 1.", "Magnet", "Draw a part.", "A tool", "20 win"):
        assert expected in rules


def test_scrapyards_odds():
    wants = ["--want", 2, "card.kind == 'tool'", "--want", 3, "card.cost <= 1"]
    assert run("odds", SCRAPYARD, "--component", "parts", "--draw", 5, *wants, "--json").json["fraction"] == "967/1428"


def test_low_tide_prints_with_no_warning_and_its_rules_follow_its_tables():
    assert build("lowtide", "--strict", "--as", "share,rules,box").json["cards"] == 69
    assert "rules.pdf" in zipfile.ZipFile("out/share.zip").namelist()
    for expected in ("Shuffle the 36 finds", "allows 7 steps", "which make 5", "Wind Chime"):
        assert expected in words("out/rules.pdf")
