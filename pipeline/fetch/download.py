"""One file from an http or https address: whole, and within a limit of time and of size, or not at all."""

import re
import socket
import ssl
import time
import urllib.request
from concurrent.futures import Future
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse, IncompleteRead
from threading import Thread
from urllib.parse import quote as percent_encoded
from urllib.parse import urljoin, urlsplit

import truststore

from pipeline.diagnostics import quote
from pipeline.read import limits

_REDIRECTS = (301, 302, 303, 307, 308)
_PAGE = re.compile(rb"(?is)(\xef\xbb\xbf)?\s*<(!doctype|!--|\?xml|html|head|body|meta|script|title)\b")
_SHARE = 'in Google Sheets, press Share, and set General access to "Anyone with the link"'
_COPY = "open the table in your browser, and copy its whole address"
_LATER = "try again in a few minutes"


class FetchError(Exception):
    """Nothing usable came. `code`, `message` and `hint` are ready for a diagnostic."""

    def __init__(self, code: str, message: str, hint: str) -> None:
        super().__init__(message)
        self.code, self.message, self.hint = code, message, hint


def check_address(address: str, what: str = "The address") -> None:
    """Raise FetchError unless it is a whole http or https address."""
    try:
        parts = urlsplit(address)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and address.isprintable()
    except ValueError:
        is_whole = False
    if not is_whole or len(address) > limits.ADDRESS_LENGTH:
        raise FetchError("bad-source", f"{what} {quote(address, 100)} is no whole http or https address.", _COPY)
    if parts.username is not None:
        raise FetchError("bad-source", f"{what} holds a user's name, and Deckwright does not sign in.", _COPY)


def download(address: str, seconds: float) -> bytes:
    """The body of the reply, which is no web page. Raises FetchError.

    A socket's time-out starts anew with each byte, and a name's look-up has none. So a thread does the work, and is
    left behind if it is late.
    """
    check_address(address)
    outcome: Future[bytes] = Future()
    deadline = time.monotonic() + seconds

    def work() -> None:
        try:
            outcome.set_result(_follow(address, deadline))
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=work, daemon=True).start()
    try:
        return outcome.result(seconds)
    except (OSError, HTTPException, ValueError) as error:
        raise _explained(getattr(error, "reason", None) or error, error, seconds) from None


def _follow(address: str, deadline: float) -> bytes:
    opener = urllib.request.OpenerDirector()  # the usual one would also open file: and ftp: addresses
    opener.addheaders = [("User-Agent", "Deckwright")]
    opener.add_handler(urllib.request.ProxyHandler())
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)))
    for _ in range(limits.REDIRECTS + 1):
        with closing(opener.open(_in_ascii(address), timeout=max(0.01, deadline - time.monotonic()))) as reply:
            if reply.status not in _REDIRECTS or "Location" not in reply.headers:
                _check_status(reply)
                return _body(reply, deadline)
            address = redirected(address, reply.headers["Location"].encode("latin-1").decode(errors="replace"))
    message = f"The address redirects in a loop, or more than {limits.REDIRECTS} times."
    raise FetchError("fetch-failed", message, f"if it needs you to sign in, share it: {_SHARE}")


def redirected(address: str, location: str) -> str:
    """Where a redirect leads. Raises FetchError if it may not be followed."""
    check_address(target := urljoin(address, location), "It redirects, and")
    if (urlsplit(address).scheme, urlsplit(target).scheme) == ("https", "http"):
        message = "It redirects from https to http, where others could change the reply."
        raise FetchError("bad-source", message, f"if you trust that, use {quote(target, 200)} itself")
    return target


def _in_ascii(address: str) -> str:
    parts = urlsplit(address)
    path, query = (percent_encoded(part, "%/:=&?~+!$,;'@()*[]") for part in (parts.path, parts.query))
    return parts._replace(netloc=parts.netloc.encode("idna").decode(), path=path, query=query, fragment="").geturl()


def _check_status(reply: HTTPResponse) -> None:
    if (status := reply.status) == HTTPStatus.OK:
        return
    if status in (401, 403):
        raise FetchError("private-source", f"The table is private: the server refuses it (HTTP {status}).", _SHARE)
    if status in (404, 410):
        raise FetchError("fetch-failed", f"Nothing was found at this address (HTTP {status}).", _COPY)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        wait = re.fullmatch(r"[0-9]{1,6}", reply.headers.get("Retry-After", ""))
        hint = f"try again in {wait[0]} seconds" if wait else _LATER
        raise FetchError("fetch-failed", "The server has had too many requests (HTTP 429).", hint)
    hint = _LATER if status >= 500 else f"{_COPY}; its tab (gid) may have been deleted"
    raise FetchError("fetch-failed", f"The server answered HTTP {status}, and sent no table.", hint)


def _body(reply: HTTPResponse, deadline: float) -> bytes:
    data = bytearray()
    while len(data) + (reply.length or 0) <= limits.FILE_BYTES:
        if time.monotonic() > deadline:
            raise TimeoutError
        if not (piece := reply.read1(2**16)):
            break
        data += piece
    else:
        message = f"The reply is past the limit of {limits.FILE_BYTES // 2**20} MiB."
        raise FetchError("too-large", message, "check the address, or keep just what the deck needs in that table")
    if reply.length:
        raise IncompleteRead(b"")
    if _PAGE.match(data[:2000]) or (reply.headers.get_content_type() == "text/html" and data[:2] != b"PK"):
        message = "The reply is a web page (HTML) and not a table. A private sheet answers so, with its sign-in page."
        raise FetchError("private-source", message, f"{_SHARE}; elsewhere, give the address that downloads the file")
    return bytes(data)


def _explained(cause: object, error: Exception, seconds: float) -> FetchError:
    if isinstance(cause, TimeoutError):
        message = f"It timed out: the whole reply did not come within {seconds:g} seconds."
        return FetchError("fetch-failed", message, "try again, or allow more seconds with --timeout")
    if isinstance(cause, IncompleteRead | ConnectionResetError):
        return FetchError("fetch-failed", "The reply was cut off before its end.", "try again")
    if isinstance(cause, ssl.SSLCertVerificationError):
        message = "The server's certificate is not one that this computer trusts."
        return FetchError("fetch-failed", message, "check the address, and this computer's date")
    if isinstance(cause, socket.gaierror):
        return FetchError("fetch-failed", "The server's name was not found.", "check the address, and your connection")
    why = getattr(cause, "strerror", None) or str(error)
    message = f"The server could not be reached, or did not answer in HTTP: {quote(why, 100)}."
    return FetchError("fetch-failed", message, "check the address, and your connection")
