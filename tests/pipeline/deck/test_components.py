"""Reading a project of several components, joined sheets, and `where`."""

import pickle
from pathlib import Path

import pytest

from pipeline.deck.export import to_xlsx
from pipeline.jobs.open import open_deck
from tests.helpers import PRINT_ONLY, deck, picture, validate, write

TWO = '[components.parts]\ncards = "cards.csv"\n[components.coins]\ncards = "coins.csv"\n'


def project(parts, coins, settings=PRINT_ONLY + TWO):
    write("deck/coins.csv", coins)
    return deck(parts, settings)


def workbook(settings, **sheets):
    rows = {name: [line.split(",") for line in text.splitlines()] for name, text in sheets.items()}
    write("deck/game.xlsx", to_xlsx(rows))
    return write("deck/deck.toml", f'{PRINT_ONLY}cards = "game.xlsx"\n{settings}').parent


def listed(folder):
    return [(card.component, card.id, card.count) for card in open_deck(folder).all_cards]


def test_an_id_from_a_name_gives_way_to_any_other():
    folder = project("name\nGold\nIron\nIron", "name,id\nGold,\nOre,iron\nGold,")
    assert [card_id for _, card_id, _ in listed(folder)] == ["gold", "iron-3", "iron-2", "gold-3", "iron", "gold-2"]


def test_a_typed_id_is_the_only_one_in_the_project():
    (fault,) = validate(project("name,id\nA,x", "name,id\nB,y\nC,x")).found(severity="error")
    assert (fault["code"], fault["file"], fault["row"], fault["column"]) == ("duplicate-id", "coins.csv", 3, "id")
    assert "cards.csv, row 2" in fault["message"]


def test_the_faults_of_every_component_come_in_one_run():
    more = '[components.lost]\ncards = "lost.csv"\n[components.odd]\ncards = "cards.csv"\nshape = "star"\nwhere = "1 +"'
    found = validate(project("name,count\nA,1", "name,count\nB,many", PRINT_ONLY + TWO + more)).errors
    assert sorted(found) == [
        ("bad-expression", 12, "components.odd.where"),
        ("bad-setting", 11, "components.odd.shape"),
        ("missing-file", 8, "components.lost.cards"),
        ("not-a-number", 2, "count"),
    ]


def test_like_sheets_join_whatever_their_order_of_columns():
    folder = workbook(
        'sheet = ["Tools", 2, "tools"]', Tools="name,count,cost\nSaw,2,1", Scrap="Qty,Name,rust\n3,Nail,x"
    )
    cards = open_deck(folder).cards
    assert [(card.name, card.count, card.fields) for card in cards] == [
        ("Saw", 2, {"cost": "1", "rust": ""}),
        ("Nail", 3, {"cost": "", "rust": "x"}),
    ]
    assert pickle.loads(pickle.dumps(cards[1].row)).file == "game.xlsx#Scrap"


def test_a_fault_in_a_joined_sheet_names_that_sheet_and_its_own_letter():
    folder = workbook('sheet = ["A", "B"]', A="id,name,count\nx,Saw,2", B="qty,name,id\n1,Nail,y\nlots,Wire,x")
    text = validate(folder).err
    assert 'game.xlsx#B, row 3 (Wire), column A "qty"' in text
    assert "already used in row 2 of A" in text


def test_a_component_reads_the_sheet_of_its_own_name():
    folder = workbook("[components.coins]\n[components.parts]", Parts="name,count\nSaw,2", Coins="name,count\nGold,9")
    assert listed(folder) == [("coins", "gold", 9), ("parts", "saw", 2)]


def test_where_parts_one_table_and_leaves_the_other_rows_unchecked():
    settings = (
        "format = 1\n[stats.power]\n[components.heroes]\nwhere = \"card.kind == 'hero' and card.power > 1000\"\n"
        "[components.events]\nwhere = \"card.id == 'rain'\"\n"
    )
    write("deck/cards.csv", 'id,name,kind,power\na,Ada,hero,"1,500"\nb,Bo,hero,900\nc,Cy,hero,2000\nrain,Rain,event,')
    folder = write("deck/deck.toml", settings).parent
    assert listed(folder) == [("heroes", "a", 1), ("heroes", "c", 1), ("events", "rain", 1)]
    assert [each.game.name for each in open_deck(folder).components] == ["trumps", "none"]


def test_a_later_component_has_the_stats_only_if_its_table_has_them():
    more = '[components.more]\ncards = "more.csv"\n[stats.power]\n[stats.twice]\nderive = "2 * power"'
    write("deck/more.csv", "name,power\nCy,3")
    opened = open_deck(project("name,power\nAda,1\nBo,2", "name\nAda", f"format = 1\n{TWO}{more}"))
    assert [(card.id, card.stats.get("twice")) for card in opened.all_cards[1:]] == [
        ("bo", 4),
        ("ada-2", None),
        ("cy", 6),
    ]


def test_the_top_levels_where_and_columns_pass_over_a_table_without_those_columns():
    top = f'{PRINT_ONLY}where = "card.players <= 4"\n[columns]\nname = "Teil"\n'
    folder = project("Teil,players\nSaw,4\nAxe,5", "name\nGold", top + TWO)
    assert listed(folder) == [("parts", "saw", 1), ("coins", "gold", 1)]
    assert validate(project("title,players\nSaw,4", "title\nGold", top + TWO)).errors == [
        ("missing-column", 4, "columns")
    ]


@pytest.mark.parametrize(
    ("where", "code", "hint"),
    [
        ("card.cots < 2", "bad-expression", '"cost"'),
        ("cost < 2", "bad-expression", "card.cost"),
        ("card.name < 2", "bad-expression", "number"),
        ("card.cost > 9", "empty-table", "widen"),
    ],
)
def test_a_faulty_where_names_its_line(where, code, hint):
    (fault,) = validate(deck("name,cost\nSaw,1", f'{PRINT_ONLY}where = "{where}"')).found(severity="error")
    assert (fault["code"], fault["row"], fault["column"]) == (code, 3, "where")
    assert hint in fault["hint"]


@pytest.mark.parametrize("has_components", [False, True])
def test_a_picture_that_a_layout_names_still_goes_to_its_own_card(has_components):
    folder = project("name\nSaw\nAxe", "name\nGold") if has_components else deck("name\nSaw\nAxe")
    write("deck/other.toml", 'src = ["art/saw.png", "art/frame.png"]')
    for name in ("saw", "frame"):
        picture(f"deck/art/{name}.png", size=(9, 9))
    assert (list(open_deck(folder).pictures), validate(folder).found(severity="warning")) == (["saw"], [])


def test_art_is_shared_out_and_coins_with_none_lack_none():
    folder = project("name\nSaw\nAxe", "name\nGold")
    for name in ("saw", "spare"):
        picture(f"deck/art/{name}.png", size=(9, 9))
    found = validate(folder).found(severity="warning")
    assert [(each["code"], each["cards"]) for each in found] == [("unused-picture", []), ("missing-picture", ["axe"])]
    Path("deck/art/spare.png").rename("deck/art/gold.png")
    assert [list(each.pictures) for each in open_deck(folder).components] == [["saw"], ["gold"]]
