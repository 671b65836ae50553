"""`pull` and `new --from ADDRESS`, against a server of the tests' own on loopback. Nothing else is ever asked."""

import ast
import io
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import openpyxl
import pytest

from pipeline.fetch import table
from pipeline.fetch.download import FetchError, redirected
from pipeline.fetch.google import export_address, suffix_for
from pipeline.read import limits
from tests.helpers import PRINT_ONLY, ROOT, build, cards, contents, deck, run, validate, write

OLD = "name,cost,text\nSpanner,1,Take a coin.\nMagnet,2,Draw.\nNail,0,\n"
NEW = "name,cost,text\nTorch,5,Burn.\nMagnet,2,Draw.\nSpanner,3,Take two.\n"
SHEET = "https://docs.google.com/spreadsheets"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        with suppress(OSError):  # the client may have had enough
            self.server.replies[self.path](self)

    def log_message(self, *_):
        pass


def reply(body=b"", status=200, **headers):
    body = body.encode() if isinstance(body, str) else body

    def send(handler):
        handler.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return send


def raw(start, again=b"", pause=0.0):
    """`start`, and then `again` for as long as anyone listens."""

    def send(handler):
        handler.wfile.write(start)
        while (again or pause) and not handler.server.over.wait(pause):
            handler.wfile.write(again)

    return send


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.asked, server.over = {"/t": reply(NEW)}, [], threading.Event()
        server.address = f"http://127.0.0.1:{server.server_port}/t"
        server.settings = f'{PRINT_ONLY}source = "{server.address}"\n'
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.over.set()
        server.shutdown()


def pull(*flags):
    return run("pull", "deck", "--json", *flags)


def changes(result):
    assert result.status == 0, result.err
    return [{card["id"]: card["columns"] for card in result.json[key]} for key in ("added", "removed", "changed")]


def test_it_saves_the_table_and_says_which_cards_changed(server):
    deck(OLD, server.settings)
    assert changes(pull()) == [{"torch": []}, {"nail": []}, {"spanner": ["text", "cost"]}]
    assert contents("deck").keys() == {"deck.toml", "cards.csv"}
    assert Path("deck/cards.csv").read_text() == NEW
    assert "no card changed" in run("pull", "deck").out
    write("deck/cards.csv", OLD)
    assert "changed Spanner: text, cost\n" in run("pull", "deck").out


@pytest.mark.parametrize(("setting", "file"), [("", "cards.csv"), ('cards = "data/all.csv"', "data/all.csv")])
def test_the_first_pull_makes_the_file(server, setting, file):
    write("deck/deck.toml", server.settings + setting)
    assert [*changes(result := pull())[0]] == ["torch", "magnet", "spanner"]
    assert result.json["files"] == [str(Path("deck", file))]
    assert len(cards("deck")) == 3


def test_no_other_command_fetches(server):
    deck(OLD, server.settings)
    assert validate("deck").status == build("deck").status == 0
    assert server.asked == []


def test_a_faulty_table_is_pulled_and_pulled_over(server):
    deck("name,count\nA,1\nB,0\n", server.settings)
    server.replies["/t"] = reply("name,count\nA,many\nB,0\n")
    assert changes(result := pull()) == [{}, {}, {"a": ["count"]}]
    assert result.warnings == ["pulled-faults"]
    server.replies["/t"] = reply("name,count\nA,2\nB,1\n")
    assert changes(result := pull()) == [{}, {}, {"a": ["count"], "b": ["count"]}]
    assert result.warnings == []


def test_a_redirect_is_followed_and_an_address_may_hold_any_letter(server):
    deck(OLD, server.settings.replace("/t", "/é t#x"))
    server.replies["/%C3%A9%20t"] = reply(status=307, Location="t")
    assert changes(pull())[0] == {"torch": []}


OK = b"HTTP/1.1 200 OK\r\n"


@pytest.mark.parametrize(
    ("answer", "code", "words"),
    [
        (reply("<!DOCTYPE html><title>Sign in</title>", Content_Type="text/csv"), "private-source", "private"),
        (reply("Sign in,\nplease,", Content_Type="text/html; charset=utf-8"), "private-source", "private"),
        (reply(NEW, 403), "private-source", "403"),
        (reply(NEW, 404), "fetch-failed", "404"),
        (reply(NEW, 429, Retry_After=90), "fetch-failed", "in 90 seconds"),
        (reply(NEW, 206), "fetch-failed", "206"),
        (reply(NEW, 503), "fetch-failed", "503"),
        (raw(b"", pause=9), "fetch-failed", "timed out"),
        (raw(OK + b"\r\n" + NEW.encode(), b"a", 0.05), "fetch-failed", "timed out"),
        (raw(OK + b"X: ", b"a", 0.05), "fetch-failed", "timed out"),
        (raw(OK + b"\r\n", NEW.encode() * 999), "too-large", "1 MiB"),
        (reply(NEW, Content_Length=2**40), "too-large", "1 MiB"),
        (reply(NEW, Content_Length=999), "fetch-failed", "cut off"),
        (raw(OK + b"Transfer-Encoding: chunked\r\n\r\n7\r\nname\nA\n\r\n"), "fetch-failed", "cut off"),
        (raw(b""), "fetch-failed", "cut off"),
        (raw(b"hello\r\n"), "fetch-failed", "HTTP"),
        (reply(status=302, Location="/t"), "fetch-failed", "loop"),
        (reply(status=302, Location="file:cards.csv"), "bad-source", "redirects"),
        (reply(""), "bad-reply", "empty"),
        (reply("name,cost\n"), "bad-reply", "no cards"),
        (reply("Sorry\nTry again later\n"), "bad-reply", "none of the columns"),
        (reply('{"error": "quota"}'), "bad-reply", "JSON"),
        (reply(workbook(Cards=NEW)), "bad-reply", 'cards = "cards.xlsx"'),
        (reply(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1"), "bad-reply", "cannot be read"),
    ],
)
def test_a_bad_reply_leaves_the_old_file_whole(server, monkeypatch, answer, code, words):
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    before = contents(deck(OLD, server.settings))
    server.replies["/t"] = answer
    result = pull("--timeout", 1 if words == "timed out" else 30)
    assert (result.status, result.errors, result.json["files"]) == (1, [(code, 3, "source")], [])
    assert words in result.err
    assert contents("deck") == before


def test_a_table_of_other_columns_is_saved_on_request(server):
    deck("title,power\nA,1\n", server.settings)
    assert changes(pull("--overwrite"))[1] == {"a": []}


@pytest.mark.parametrize("bad", [NEW, workbook(Parts=NEW)[:-200], workbook(Other=NEW)], ids=["text", "cut", "sheet"])
def test_a_workbook_is_replaced_only_by_one_with_its_sheet(server, bad):
    write("deck/deck.toml", server.settings + 'cards = "game.xlsx"\nsheet = "Parts"')
    old = write("deck/game.xlsx", workbook(Parts=OLD)).read_bytes()
    server.replies["/t"] = reply(bad)
    assert pull().errors == [("bad-reply", 3, "source")]
    assert Path("deck/game.xlsx").read_bytes() == old
    server.replies["/t"] = reply(workbook(Notes="a,b\nc,d", Parts=NEW))
    assert changes(pull())[0] == {"torch": []}


@pytest.mark.parametrize(
    ("name", "code"),
    [("../cards.csv", "outside-folder"), ("out.csv", "outside-folder"), ("RULES.md", "bad-setting"),
     ("deck.toml", "bad-setting"), ("in.csv", "bad-setting")],
)  # fmt: skip
def test_only_a_table_in_the_folder_is_written(server, name, code):
    write("deck/deck.toml", server.settings + f'cards = "{name}"')
    Path("deck/out.csv").symlink_to("../elsewhere.csv")
    Path("deck/in.csv").symlink_to("deck.toml")
    assert pull().errors == [(code, 4, "cards")]
    assert server.asked == []


def test_components_name_the_file_and_all_their_cards_are_compared(server):
    parts = '[components.parts]\ncards = "game.xlsx"\nsheet = ["Tools", "Scrap"]\nwhere = "card.cost < 3"\n'
    others = '[components.coins]\ncards = "coins.csv"\n[components.events]\ncards = "game.xlsx"\n'
    write("deck/deck.toml", server.settings + parts + others)
    write("deck/coins.csv", "name\nGold\n")
    write("deck/game.xlsx", workbook(Tools=OLD, Scrap="name,cost\nWire,0", Events="name,text\nGold,Rush"))
    server.replies["/t"] = reply(workbook(Tools=NEW, Scrap="name,cost\nWire,1", Events="name,text\nGold,Bust"))
    changed = {"spanner": ["text", "cost"], "wire": ["cost"], "gold-2": ["text"]}
    assert changes(pull()) == [{"torch": []}, {"nail": []}, changed]
    write("deck/deck.toml", server.settings + others.replace("game.xlsx", "events.csv"))
    assert pull().errors == [("bad-setting", 3, "source")]


def test_a_deck_needs_a_source_that_is_an_address():
    assert run("pull", deck(OLD), "--json").errors == run("pull", "deck/cards.csv", "--json").errors
    assert pull().errors == [("no-source", None, None)]
    deck(OLD, PRINT_ONLY + 'source = "file:cards.csv"')
    assert pull().errors == validate("deck").errors == [("bad-setting", 3, "source")]
    deck(OLD, PRINT_ONLY + 'source = "http://"')
    assert pull().errors == [("bad-source", 3, "source")]


BIRDS = "Bird,Wing span (cm),Eggs\nWren,15,6\nOwl,95,4\nRook,90,3\n"


@pytest.mark.parametrize("pack", [str.encode, lambda text: workbook(Birds=text)], ids=["csv", "xlsx"])
def test_a_deck_that_starts_from_an_address_can_be_pulled(server, pack):
    server.replies["/t"] = reply(pack(BIRDS))
    assert run("new", "deck", "--from", server.address).status == 0
    assert validate("deck").found() == []
    assert cards("deck")[1]["printed"] == {"wing_span": "95 cm", "eggs": "4"}
    server.replies["/t"] = reply(pack(BIRDS.replace("95", "99")))
    assert changes(pull()) == [{}, {}, {"owl": ["wing_span"]}]
    assert run("new", "copy", "--from", "deck").status == 0
    assert run("pull", "copy", "--json").errors == [("no-source", None, None)]  # its table is no longer the source's


def test_a_failed_start_writes_nothing(server):
    server.replies["/t"] = reply("<html>")
    assert run("new", "deck", "--from", server.address, "--json").errors == [("private-source", None, None)]
    assert run("new", "deck", "--from", server.address, "--keep", "Owl").status == 2
    assert not Path("deck").exists()


@pytest.mark.parametrize(
    ("typed", "suffix", "fetched"),
    [
        ("d/A-b_1/edit?usp=sharing", ".xlsx", "d/A-b_1/export?format=xlsx"),
        ("d/A/edit?gid=1#gid=7", ".xlsx", "d/A/export?format=xlsx"),
        ("d/A/edit?gid=1#gid=7", ".csv", "d/A/export?format=csv&gid=7"),
        ("u/1/d/A", ".tsv", "d/A/export?format=tsv"),
        ("d/A/export?format=csv&gid=7", ".ods", "d/A/export?format=ods"),
        ("d/A/edit?resourcekey=0-k", ".xlsx", "d/A/export?format=xlsx&resourcekey=0-k"),
        ("d/e/2PACX-1/pubhtml", ".xlsx", "d/e/2PACX-1/pub?output=xlsx"),
        ("d/e/2PACX-1/pubhtml?gid=7&single=true", ".csv", "d/e/2PACX-1/pub?output=csv&gid=7&single=true"),
        ("d/A/gviz/tq?tqx=out:csv&sheet=B", ".csv", "d/A/gviz/tq?tqx=out:csv&sheet=B"),
    ],
)
def test_googles_addresses_become_exports(typed, suffix, fetched):
    assert export_address(f"{SHEET}/{typed}", suffix) == f"{SHEET}/{fetched}"


def test_other_addresses_stay_and_a_new_copy_is_a_workbook_unless_asked():
    other = "https://docs.google.com.example.org/spreadsheets/d/A/edit"
    assert export_address(other, ".csv") == other
    typed = ["d/A/edit#gid=7", "d/A/export?format=csv", "d/e/A/pubhtml?gid=1&single=true", "d/A/export?format=pdf"]
    assert [suffix_for(f"{SHEET}/{each}") for each in typed] == [".xlsx", ".csv", ".csv", ".xlsx"]


def test_a_pull_asks_for_the_export(monkeypatch):
    asked = []
    monkeypatch.setattr(table, "download", lambda address, _: asked.append(address) or NEW.encode())
    deck(OLD, f'{PRINT_ONLY}source = "{SHEET}/d/A/edit#gid=7"')
    assert (pull().status, asked) == (0, [f"{SHEET}/d/A/export?format=csv&gid=7"])


@pytest.mark.parametrize("location", ["http://a.example/t", "ftp://a.example/t", "https://me:pw@a.example/"])
def test_a_redirect_may_not_leave_https_or_sign_in(location):
    assert redirected("http://a.example/s", "https://b.example/t") == "https://b.example/t"
    with pytest.raises(FetchError):
        redirected("https://a.example/s", location)


def test_only_the_fetch_package_has_a_client():
    def has_client(path):
        imports = [node for node in ast.walk(ast.parse(path.read_bytes())) if "Import" in type(node).__name__]
        return any(word in ast.unparse(node) for node in imports for word in ("urllib.request", "http.client", "httpx"))

    assert [path.name for path in (ROOT / "pipeline").rglob("*.py") if has_client(path)] == ["download.py"]
