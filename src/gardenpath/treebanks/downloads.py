"""One file from a pinned address, whole and right or not at all."""

import hashlib
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from gardenpath.activity import activity
from gardenpath.files import atomic

TIMEOUT_SECONDS = 30
ATTEMPTS = 4
FIRST_PAUSE_SECONDS = 1.0  # each further pause is twice as long
_TRY_LATER = (408, 429, 500, 502, 503, 504)


class DownloadError(Exception):
    pass


class _PassingError(DownloadError):
    """A failure that another attempt may not meet."""


def download(url: str, target: Path, size: int, sha256: str) -> None:
    attempts = Retrying(
        retry=retry_if_exception_type(_PassingError),
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(FIRST_PAUSE_SECONDS),
        reraise=True,
    )
    with activity(f"downloading {target.name}"):
        data = attempts(_contents, url, size)
    if (checksum := hashlib.sha256(data).hexdigest()) != sha256:
        raise DownloadError(f"{url} has the checksum {checksum}, not {sha256}")
    with atomic(target) as temporary:
        temporary.write_bytes(data)


def _contents(url: str, size: int) -> bytes:
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            data: bytes = response.read(size + 1)  # no more, whatever the server sends
    except HTTPError as error:
        error.close()
        kind = _PassingError if error.code in _TRY_LATER else DownloadError
        raise kind(f"{url} answers {error.code} {error.reason}") from None
    except (OSError, HTTPException, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        raise _PassingError(f"{url} cannot be reached ({cause})") from None
    if len(data) < size:
        raise _PassingError(f"{url} was cut short, after {len(data):,} of {size:,} bytes")
    return data
