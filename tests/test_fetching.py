import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from serving import free_port

FILE = Path("Coursera-SwiftKey.zip")
with zipfile.ZipFile(_buffer := io.BytesIO(), "w") as _archive:
    _archive.writestr("final/en_US/en_US.news.txt", "some words\n" * 999)
ARCHIVE = _buffer.getvalue()
REPLIES = {
    "/good": (200, ARCHIVE, len(ARCHIVE)),
    "/cut": (200, ARCHIVE[:999], len(ARCHIVE)),
    "/altered": (200, ARCHIVE.replace(b"some", b"same", 1), len(ARCHIVE)),
    "/page": (200, b"<html>", 6),
    "/error": (503, b"", 0),
}


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body, length = REPLIES[self.path]
        self.send_response(status)
        self.send_header("Content-Length", length)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def mirror(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_bad_copy_is_replaced_and_a_good_one_is_kept(prep, mirror):
    FILE.write_bytes(ARCHIVE[:99])
    assert "downloaded" in prep("fetch", "--url", f"{mirror}/good")
    assert "already here" in prep("fetch", "--url", f"{mirror}/error")
    assert FILE.read_bytes() == ARCHIVE


@pytest.mark.parametrize(
    ("path", "cause"), [("/cut", "cut off"), ("/altered", "not a whole"), ("/page", "not a whole"), ("/error", "503")]
)
def test_a_failed_download_leaves_no_file(refusal, mirror, path, cause):
    assert cause in refusal("fetch", "--url", mirror + path)
    assert not list(Path().iterdir())


def test_being_offline_is_explained(refusal, mirror):
    assert "offline" in refusal("fetch", "--url", f"http://127.0.0.1:{free_port()}/")


def test_another_file_is_not_overwritten(refusal, mirror):
    Path("notes.txt").write_text("mine")
    assert "--out" in refusal("fetch", "--url", f"{mirror}/good", "--out", "notes.txt")
