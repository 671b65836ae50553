import json
import tomllib
from http.client import HTTPConnection
from pathlib import Path

import pytest

from pipeline.diagnostics import InputError
from pipeline.read.schema import CARD_DATA
from pipeline.studio.files import DeckFiles, FileVersion
from pipeline.studio.settings_file import edit_settings
from tests.helpers import cards, contents, deck, write


def ask(served, method, path, body=None, **headers):
    connection = HTTPConnection(served.address.split("/")[2], timeout=30)
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    return response.status, response.read()


def test_other_sites_and_writes_without_the_token_are_refused(start_studio):
    served = start_studio(deck("name\nAce\n"))
    token = json.loads(ask(served, "GET", "/api/status", Origin=served.address[:-1])[1])["token"]
    assert ask(served, "GET", "/api/status", Host="localhost.example")[0] == 400
    for headers in ({"Origin": "http://other.example"}, {"Origin": "null"}, {"Sec_Fetch_Site": "same-site"}):
        assert ask(served, "GET", "/api/status", **headers)[0] == 403
        assert ask(served, "POST", "/api/status", X_Studio_Token=token, **headers)[0] == 403
    for method in ("POST", "PUT", "DELETE"):
        given = ({}, {"X_Studio_Token": "é"}, {"X_Studio_Token": token})
        assert [ask(served, method, "/api/status", **headers)[0] for headers in given] == [403, 403, 405]
    assert start_studio().studio.token != token
    assert ask(served, "GET", "/static/../layouts/plain.toml")[0] == 404


def refusal(files, name, stamp=""):
    before = contents(".")
    with pytest.raises(InputError) as caught:
        files.write({"first.txt": FileVersion(b"new"), name: FileVersion(b"new", stamp)})
    assert contents(".") == before
    return caught.value.report.diagnostics[0].code


def test_no_file_is_written_outside_the_folder_or_over_a_change():
    files = DeckFiles(deck("name\nAce\n"))
    Path("deck/link").symlink_to(write("other/mine.txt", "mine").parent.resolve())
    for name in ("../new.txt", "..\\new.txt", "link/mine.txt", "link/new.txt", str(Path("new").resolve()), "", "\0"):
        assert refusal(files, name) == "outside-folder"
    assert refusal(files, "Cards.CSV") == "file-exists"
    seen = files.read("cards.csv")
    write("deck/cards.csv", "name\nTwo\n")
    assert refusal(files, "cards.csv", seen.stamp) == "changed-elsewhere"
    files.write({"cards.csv": files.read("cards.csv")._replace(data=b"name\nSix\n")})
    assert Path("deck/cards.csv").read_text() == "name\nSix\n"
    assert DeckFiles(CARD_DATA / "trumps").is_bundled and not files.is_bundled


def test_a_bare_table_gains_settings_and_reads_as_before(start_studio):
    before = cards(table := write("pets/My pets.csv", "Pet,Weight (kg),Legs\nCat,4.5,4\nHen,2,2\nAnt,0.1,6\n"))
    studio = start_studio(table).studio
    edit_settings(studio, lambda settings: settings.update(title="Zoo"))
    assert (studio.live.view.title, cards("pets")) == ("Zoo", before)


@pytest.mark.parametrize(
    "typed",
    [
        'stats.a.unit = "m"\nstats.b.best = "low" # mine\nprint.dpi = 99\n',
        'stats = {a = {unit = "m"}, b = {best = "low"}} # mine\nprint = {dpi = 99}\n',
        '[stats.a]\nunit = "m"\n[print] # mine\ndpi = 99\n[stats.b]\nbest = "low"',
    ],
)
def test_settings_are_edited_however_they_were_typed(typed, start_studio):
    source = deck("name,a,b,c\nFox,1,2,3\n", ("\ufeffformat = 1\n" + typed).replace("\n", "\r\n"))
    assert start_studio(source).call("/api/start/role", header="c", role="stat") is None
    text = Path("deck/deck.toml").read_bytes().decode()
    stats = {"a": {"unit": "m"}, "b": {"best": "low"}, "c": {"label": "C", "best": "high"}}
    assert tomllib.loads(text) == {"format": 1, "stats": stats, "print": {"dpi": 99}}
    assert "# mine" in text and text.count("\n") == text.count("\r\n")
