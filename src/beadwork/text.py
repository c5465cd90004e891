"""Reading text in whichever encoding an editor or a spreadsheet saved it."""

from pathlib import Path
from typing import TextIO

from charset_normalizer import from_path

from beadwork.errors import InputError

MAX_FILE_BYTES = 500_000_000


class NotText(InputError):
    pass


def check_size(path: Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"{path} holds {size / 1e6:,.0f} MB, past the limit of {MAX_FILE_BYTES / 1e6:.0f} MB a file. "
            "Split it, or drop its unused columns."
        )


def open_text(path: Path) -> TextIO:
    check_size(path, path.stat().st_size)
    match = from_path(path, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if match is None:
        raise NotText(f"{path} is not UTF-8, UTF-16 or Windows text. Save it again as CSV UTF-8.")
    return path.open(encoding=match.encoding.replace("utf_8", "utf_8_sig"), newline="")
