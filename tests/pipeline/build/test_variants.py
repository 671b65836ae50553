"""Numbers for cards and for their copies, and `--set`, read back from the real files."""

import json
from pathlib import Path

import pytest

import deckwright
from pipeline.studio.live_deck import LiveDeck
from tests.helpers import BLUE, RED, box_of, build, deck, face, run, texts, validate

TABLE = "name,count\nAda,3\nDraft,0\nBo,1\nCy,2\n"


def text(source, face="front"):
    return f"[[{face}]]\ntype = \"text\"\nbox = [5, 5, 50, 70]\ntext = '''{source}'''\n"


COPIES = text("{{ card.name }}{{ card.copy }}")
LETS = '[let]\nedition = "\'First\'"\nedge = 5\nink = "#ff0000"\ndraft = false\ntags = ["1"]\nwide = "edge * 2"\n'


def printed(folder, *flags, out=None):
    build(folder, "--as", "sheets", *flags, out=out)
    return texts(f"{out or 'out'}/sheets.pdf")[0].split()


def test_a_cards_number_and_total_hold_in_a_partial_build():
    folder = deck(TABLE, layout='[let]\nn = "card.number | pad(3)"\n' + text("{{ n }}/{{ card.total }}"))
    assert printed(folder) == ["001/3"] * 3 + ["002/3"] + ["003/3"] * 2
    assert printed(folder, "--only", "bo", out="one") == ["002/3"]
    assert list(json.loads(Path("out/manifest.json").read_text())["cards"]) == ["ada", "bo", "cy"]
    assert not validate(folder).found()


def test_a_users_own_columns_and_lets_win():
    layout = "[let]\npad = 9\n" + text("{{ card.number }}{{ card.total }}{{ card.copy }}{{ pad }}")
    folder = deck("name,count,number,total,copy\nAda,2,a,b,c\n", layout=layout)
    assert printed(folder) == ["abc9"] * 2
    assert list(json.loads(Path("out/manifest.json").read_text())["cards"]) == ["ada"]


def test_copies_differ_in_every_kind_of_output():
    result = build(deck(TABLE, layout=COPIES), "--as", "sheets,duplex,gutterfold,cards,png,tts,mpc,box")
    wanted = ["Ada1", "Ada2", "Ada3", "Bo1", "Cy1", "Cy2"]
    for kind in ("sheets", "duplex", "gutterfold", "cards"):
        assert sorted(word for word in " ".join(texts(f"out/{kind}.pdf")).split() if word in wanted) == wanted
    assert result.json["cards"] == 6
    assert len({Path(f"out/png/{name}.png").read_bytes() for name in ("ada", "ada-copy-2", "ada-copy-3")}) == 3
    assert len(Path("out/mpc/order.csv").read_text().splitlines()) == 7
    (pile,) = json.loads(next(Path("out/tts").glob("*.json")).read_text())["ObjectStates"]
    assert len(set(pile["DeckIDs"])) == 6


def test_only_the_faces_that_read_it_are_split_and_a_back_may():
    table = "name,count,type\nAda,2,key\nBo,2,\n"
    build(deck(table, layout=text("x") + text("{{ card.copy }}", "faces.key")))
    assert list(json.loads(Path("out/manifest.json").read_text())["cards"]) == ["ada", "ada copy 2", "bo"]
    build(deck(table, layout=text("x") + text("{{ card.name }}{{ card.copy }}", "back")), "--as", "duplex")
    assert sorted(texts("out/duplex.pdf")[1].split()) == ["Ada1", "Ada2", "Bo1", "Bo2"]


def test_since_prints_just_the_new_copies():
    build(deck(TABLE, layout=COPIES))
    folder = deck("name,count\nAda,2\nBo,3\nCy,2\n", layout=COPIES)
    result = build(folder, "--as", "sheets", "--since", "out", out="more")
    assert texts("more/sheets.pdf")[0].split() == ["Bo2", "Bo3"]
    assert [each["message"] for each in result.found()] == [
        "New: Bo copy 2 and Bo copy 3.",
        "Take out of the printed deck: Ada copy 3 (1 copy).",
    ]
    assert printed(folder, "--only", "Cy", out="one") == ["Cy1", "Cy2"]


def test_a_fault_on_one_copy_is_found_by_validate():
    assert validate(deck(TABLE, layout=text("{{ 1 / (card.copy - 3) }}"))).found()[0]["cards"] == ["ada"]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ([], "First 10 1"),
        (["edition=Second=2", "edge=2"], "Second=2 4 1"),
        (["edition=007", "draft=true", "edge=0.5in"], "007 25.4 1 DRAFT"),
        (["edition={{ card.name }}", "draft=0"], "{{ card.name }} 10 1"),
        (["edition=5cm", "tags=['a', 2]"], "5cm 10 a+2"),
    ],
)
def test_set_overrides_a_let(given, shown):
    folder = deck(
        "name\nAda\n", layout=LETS + text("{{ edition }} {{ wide }} {{ tags | join('+') }} {{ 'DRAFT' if draft }}")
    )
    assert printed(folder, *(word for each in given for word in ("--set", each))) == shown.split()


def test_set_in_the_api_and_the_preview():
    folder = deck("name\nAda\n", layout=LETS + '[[front]]\ntype = "rect"\nfill = "{{ ink }}"')
    assert box_of(face(folder, "ada"), RED) and box_of(face(folder, "ada", "--set", "ink=#0000ff"), BLUE)
    deckwright.load(folder).build("api", "png", set={"ink": "blue"})
    assert Path("api/png/ada.png").read_bytes() == Path("out/png/ada.png").read_bytes()
    live = LiveDeck(folder.resolve(), False, {"set": {"ink": "blue"}})
    assert live.refresh()
    assert live.view.cards[0].front.digest == json.loads(Path("out/manifest.json").read_text())["cards"]["ada"]["front"]


def test_set_refuses_an_unknown_name():
    folder = deck("name\nAda\n", layout=LETS + text("x"))
    (error,) = build(folder, "--set", "editon=2", status=1).found()
    assert (error["code"], error["hint"]) == ("unknown-setting", 'did you mean "edition"?')
    assert run("build", folder, "--set", "edition").status == 2
    with pytest.raises(deckwright.DeckError):
        deckwright.load(folder).build("api", set={"editon": 2})
    assert not LiveDeck(folder.resolve(), False, {"set": {"editon": "2"}}).refresh()


def test_the_preview_renumbers_cards_that_did_not_change():
    live = LiveDeck(deck("name\nAda\n", layout=text("{{ card.number }}")).resolve(), False)
    live.refresh()
    before = live.view.cards[0].front.digest
    deck("name\nNew\nAda\n", layout=text("{{ card.number }}"))
    live.refresh([Path("deck/cards.csv").resolve()])
    assert [card.front.digest == before for card in live.view.cards] == [True, False]
