"""deck.toml, derived stats, ids and groups."""

from pathlib import Path

import pytest

from tests.helpers import PRINT_ONLY, SAMPLE, cards, column, deck, run, validate, write


def derived(formula, table="name,a,b\nA,3,0\n", more=""):
    return deck(table, f'{PRINT_ONLY}[stats.a]\nunit = "kg"\n[stats.b]\n[stats.c]\nderive = "{formula}"\n{more}')


def test_the_sample_exports_as_the_contract_says():
    assert cards(SAMPLE)[7] == {
        "id": "vesper",
        "name": "Vesper & Co.",
        "count": 1,
        "stats": {"weight": 133, "height": 62, "bmi": 24.3, "matches": 57, "reign_days": 31},
        "printed": {"weight": "133 lb", "height": "5′2″", "bmi": "24.3", "matches": "57", "reign_days": "31"},
        "partners": ["comet", "duchess", "mako"],
        "fields": {"text": "Manages half the locker room."},
    }


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("a * 0.35", "1.1"),
        ("a / 20", "0.2"),
        ("-a / 20", "-0.2"),
        ("lb(a)", "6.6"),
        ("(a + 1) ** 0.5", "2.0"),
        ("a ** -1", "0.3"),
    ],
)
def test_derived_stats_are_exact_so_halves_go_up(formula, shown):
    assert column(derived(formula, more="decimals = 1"), "c", "printed") == [shown]


def test_a_formula_uses_printed_values_and_may_come_before_them():
    settings = f'{PRINT_ONLY}[stats.c]\nderive = "b * 10"\n[stats.b]\nderive = "a / 3"\ndecimals = 0\n[stats.a]'
    assert cards(deck("name,a\nA,5\n", settings))[0]["stats"] == {"c": 20, "b": 2, "a": 5}


@pytest.mark.parametrize(
    ("formula", "code"),
    [
        *(
            (text, "bad-formula")
            for text in (
                "__import__('os')",
                "a.real",
                "9**9**9",
                "a ** b",
                "a ** 99",
                "a ^ 2",
                "z",
                "m(a)",
                "a +",
                "'x' * 9",
                "True",
                "1e999",
            )
        ),
        ("c + 1", "circular-formula"),
        ("a / b", "formula-fails"),
        ("((((a ** 10) ** 10) ** 10) ** 10) ** 10", "formula-fails"),
    ],
)
def test_a_formula_that_cannot_be(formula, code):
    assert [each[0] for each in validate(derived(formula)).errors] == [code]


def test_bounds():
    folder = deck("name,x\nA,0\nB,5\nC,11\n", f"{PRINT_ONLY}[stats.x]\nmin = 1\nmax = 10")
    assert validate(folder).errors == [("out-of-range", 2, "x"), ("out-of-range", 4, "x")]


def test_faults_of_settings_cards_and_groups_come_in_one_run():
    settings = PRINT_ONLY + 'titel = "X"\npartnerships = "groups.csv"\n\n[stats.speed]\nbest = "lowest"\n[stats.power]'
    folder = deck("id,name,speed,pwoer\na,Ada Anvil,x,1\na,Bo,2,2\nc d,Cy,3,3\n", settings)
    write("deck/groups.csv", 'group,kind,members\nOne,team,Ada Anvl; Bo\nSolo,team,Bo\nComma,team,"Bo, Cy"\n')
    result = validate(folder)
    assert set(result.errors) == {
        ("unknown-setting", 3, "titel"),
        ("bad-setting", 7, "stats.speed.best"),
        ("duplicate-id", 3, "id"),
        ("bad-id", 4, "id"),
        ("not-a-number", 2, "speed"),
        ("missing-column", 1, "power"),
        ("unknown-member", 2, "members"),
        ("group-of-one", 3, "members"),
    }
    hints = " ".join(each["hint"] for each in result.found())
    assert all(word in hints for word in ('"title"', '"low"', '"pwoer"', '"Ada Anvil"'))


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ("format = 2\nfuture = true", "newer-format"),
        ("format = 1\ntitle = “X”", "bad-toml"),
        ('format = 1\ngame = "trump"', "bad-setting"),
        ('format = 1\ngame = ["none"]', "bad-setting"),
        ("format = 1\nstats = 3", "bad-setting"),
        (PRINT_ONLY + "[stats]\nx = 3", "bad-setting"),
        (PRINT_ONLY + "[stats.x]\nmin = nan", "bad-setting"),
        (PRINT_ONLY + '[print]\npaper = "a44"', "bad-setting"),
        (PRINT_ONLY + "[print]\nas = [1]", "bad-setting"),
        (PRINT_ONLY + 'encoding = "klingon"', "bad-encoding"),
        (PRINT_ONLY + 'cards = "card.csv"', "missing-file"),
        (PRINT_ONLY + 'layout = "trump"', "missing-file"),
        (PRINT_ONLY + 'cards = "../secret.csv"', "outside-folder"),
    ],
)
def test_a_bad_setting(settings, code):
    write("secret.csv", "name\nSecret\n")
    result = validate(deck("name,x\nA,1\n", settings))
    assert (result.status, [each[0] for each in result.errors]) == (1, [code])


def test_a_flag_lets_a_trusted_deck_read_outside():
    write("shared.csv", "name\nA\n")
    assert validate(deck("", PRINT_ONLY + 'cards = "../shared.csv"'), "--allow-outside").status == 0


def test_default_ids():
    table = "id,name\n,R&D <b\n,Zoë  Comet!\n,Twin\n,Twin\ntwin-2,Other\n,???\n"
    assert [card["id"] for card in cards(deck(table))] == ["r-d-b", "zoë-comet", "twin", "twin-3", "twin-2", "card"]


def test_counts():
    folder = deck("name,Copies,x\nA,,1\nDraft,0,\nC,3.0,2\nD,2x,2\n", PRINT_ONLY + "[stats.x]")
    assert [(card["name"], card["count"]) for card in cards(folder)] == [("A", 1), ("C", 3), ("D", 2)]
    assert [row for _, row, _ in validate(deck("name,count\nA,-1\nB,1.5\nC,2000000\nD,1.000\n")).errors] == [2, 3, 4, 5]


@pytest.mark.parametrize("columns", ['name = "Held"\nx = "Tempo"', 'Held = "name"\nTempo = "x"'])
def test_the_columns_table_either_way_round(columns):
    (card,) = cards(deck("Klasse,Held,Tempo\nKlein,Falke,3\n", f"{PRINT_ONLY}[columns]\n{columns}\n[stats.x]"))
    assert (card["name"], card["stats"], card["fields"]) == ("Falke", {"x": 3}, {"klasse": "Klein"})


def test_two_columns_for_one_stat_must_agree():
    settings = f'{PRINT_ONLY}[stats.weight]\nunit = "lb"'
    assert column(deck("name,Weight (kg),Weight (lb)\nA,96,211\n", settings), "weight") == [211]
    assert validate(deck("name,Weight (kg),Weight (lb)\nA,60,211\n", settings)).found("duplicate-column")
    assert validate(deck("name,weight,Weight\nA,1,2\n", settings)).found("duplicate-column")


def test_a_misspelt_optional_header_but_not_a_word_of_its_own():
    found = validate(deck("name,cuont,imgae,county,next\nA,2,a.png,Kent,x\n")).found("misspelt-header")
    assert [each["hint"] for each in found] == ['did you mean "count"?', 'did you mean "image"?']


def test_names_that_differ_only_in_case():
    assert validate(deck("name\nMako\nMAKO\n")).warnings == ["similar-names"]


def test_groups_by_id_by_loose_name_and_with_a_row_for_each_member():
    folder = deck("id,name,count\na,O'Hara,1\nb,Bo,1\nc,Cy,0\n", PRINT_ONLY + 'partnerships = "groups.csv"')
    write("deck/groups.csv", "Team,Member\nX,o’hara\nX,b\nX,Cy\n")
    assert [card["partners"] for card in cards(folder)] == [["b"], ["a"]]


def test_a_path_that_holds_a_deck_wins_over_a_bundled_name():
    Path("trumps").mkdir()
    assert len(cards("trumps")) == 23
    deck("name\nMine\n", folder="trumps")
    assert (len(cards("trumps")), len(cards("bundled:trumps"))) == (1, 23)
    assert 'did you mean "lockup"' in run("validate", "lokup").err
