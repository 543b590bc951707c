"""One file from a pinned address, whole and right or not at all."""

import hashlib
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

from gardenpath.files import atomic

TIMEOUT_SECONDS = 30


class DownloadError(Exception):
    pass


def download(url: str, target: Path, size: int, sha256: str) -> None:
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            data = response.read(size + 1)  # no more, whatever the server sends
    except HTTPError as error:
        error.close()
        raise DownloadError(f"{url} answers {error.code} {error.reason}") from None
    except (OSError, HTTPException, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        raise DownloadError(f"{url} cannot be reached ({cause})") from None
    if len(data) < size:
        raise DownloadError(f"{url} was cut short, after {len(data):,} of {size:,} bytes")
    if (checksum := hashlib.sha256(data).hexdigest()) != sha256:
        raise DownloadError(f"{url} has the checksum {checksum}, not {sha256}")
    with atomic(target) as temporary:
        temporary.write_bytes(data)
