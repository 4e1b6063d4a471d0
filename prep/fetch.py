"""Download the corpus archive."""

import zipfile
import zlib
from pathlib import Path

import requests

from .output import replacing
from .progress import stage
from .runtime import NextwordError

TIMEOUT_SECONDS = 30


def is_whole_archive(path: Path) -> bool:
    """Whether it is a zip archive with files in it, all of which match their checksums."""
    try:
        with stage("Verifying the archive"), zipfile.ZipFile(path) as archive:
            return bool(archive.namelist()) and archive.testzip() is None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        return False


def download(url: str, path: Path) -> bool:
    """Make sure that a good copy is at the path. Returns whether it had to be downloaded."""
    if path.exists():
        if is_whole_archive(path):
            return False
        with path.open("rb") as file:
            if path.suffix != ".zip" and file.read(2) != b"PK":
                raise NextwordError(f"{path} exists and is not a zip archive; choose another --out.")
    with replacing(path) as partial:
        _save(url, partial)
        if not is_whole_archive(partial):
            raise NextwordError(
                f"What came from {url} is not a whole zip archive; try again, or pass a mirror as --url."
            )
    return True


def _save(url: str, path: Path) -> None:
    try:
        with path.open("wb") as file, requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            size = response.headers.get("Content-Length", "")
            with stage("Downloading", int(size) if size.isdigit() else None, "B") as advance:
                for block in response.iter_content(1 << 20):
                    advance(file.write(block))
    except requests.HTTPError as error:
        raise NextwordError(f"{url} answered {response.status_code}; try later, or pass a mirror as --url.") from error
    except (requests.ConnectionError, requests.Timeout) as error:
        raise NextwordError(
            f"{url} cannot be reached, so you may be offline; check the connection, pass a mirror as --url, "
            "or download the file elsewhere and give its path to the build command."
        ) from error
    except ValueError as error:
        raise NextwordError(f"{url} is not a web address; --url takes one that starts with https://.") from error
    except requests.RequestException as error:
        raise NextwordError(f"The download from {url} was cut off; run the command again.") from error
