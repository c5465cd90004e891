"""Find raw files, and stream their rows from whichever separator or workbook they were saved with."""

import csv
import os
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from beadwork.cells import plain
from beadwork.errors import InputError
from beadwork.intake.fields import Cells
from beadwork.text import check_size, open_text

TEXT = {".csv", ".tsv", ".txt", ".tab"}
WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
IGNORED = (".log", ".log.gz", ".psydat", "thumbs.db", "desktop.ini")
HIDDEN = (".", "~$", "__MACOSX")
SEPARATORS = ",;\t|"
HEADER_SEARCH = 30  # rows
MAX_FILES = 50_000
END = "\ue000"  # a line after the file's last, which only an unclosed quote can swallow

csv.field_size_limit(50_000_000)


def find_files(path: Path) -> list[Path]:
    """The files at or below `path`, without hidden files and Pavlovia's logs."""
    if not path.is_dir():
        return [path] if path.exists() else []
    found, visited = [], set()
    for folder, subfolders, names in os.walk(path, onerror=_fail, followlinks=True):
        visited.add(Path(folder).resolve())
        subfolders[:] = [s for s in subfolders if not s.startswith(HIDDEN) and Path(folder, s).resolve() not in visited]
        found += [Path(folder, n) for n in names if not n.startswith(HIDDEN) and not n.lower().endswith(IGNORED)]
    return sorted(found)


def _fail(error: OSError) -> None:
    raise InputError(f"A folder of raw data cannot be listed: {error.strerror}.") from error


def raw_files(path: Path, setting: str) -> list[Path]:
    """Like `find_files`, but it refuses an empty place, or too much, before anything is read."""
    files = find_files(path)
    if not files:
        raise InputError(f"There is no data at {path}. Put the exports there, or change `{setting}`.")
    if len(files) > MAX_FILES:
        raise InputError(f"{path} holds {len(files):,} files, past the limit of {MAX_FILES:,}.")
    for file in filter(is_table, files):
        check_size(file, file.stat().st_size)
    return files


def is_table(path: Path) -> bool:
    return path.suffix.lower() in TEXT | WORKBOOKS


@dataclass
class Table:
    path: Path
    header: Cells
    header_row: int
    _rows: Iterator[Cells]
    cut_off: bool = False  # known once the rows have been read

    def columns(self, needed: Collection[str]) -> dict[str, int]:
        """The position of each column, by its plain name."""
        names = [plain(name) for name in self.header]
        for name in needed:
            if names.count(plain(name)) > 1:
                raise InputError(f"{self.path}: the column '{name}' occurs twice. Rename or delete one in a copy.")
        return {name: at for at, name in enumerate(names)}

    def __iter__(self) -> Iterator[tuple[int, Cells]]:
        """Each row that holds something, with its number as a spreadsheet shows it."""
        width, named = (len(self.header), max((at + 1 for at, name in enumerate(self.header) if name), default=0))
        ragged = False
        cells = next(self._rows, [END])
        for row, following in enumerate(self._rows, start=self.header_row + 1):
            if "".join(cells).strip() and cells != self.header:
                if len(cells) < named and following == [END] and not ragged:
                    self.cut_off = True
                    return
                ragged |= len(cells) < named
                if "".join(cells[width:]).strip():
                    raise InputError(
                        f"{self.path}, row {row}: it has {len(cells)} values under {width} column names. "
                        "A value that holds the separator, such as a decimal comma, needs quotes."
                    )
                yield row, cells + [""] * (width - len(cells))
            cells = following
        self.cut_off = cells != [END]


def open_table(path: Path, wanted: Collection[str]) -> Table:
    """The header is the row, under any separator or on any sheet, that holds most of the wanted names."""
    names = {plain(name) for name in wanted}
    workbook = path.suffix.lower() in WORKBOOKS and path.stat().st_size > 0
    scored = []
    for rows in _sheets(path) if workbook else _separated(path):
        top = list(islice(rows, HEADER_SEARCH))
        for at, cells in enumerate(top):
            found = {plain(cell) for cell in cells if len(cell) < 200} - {"", END}
            scored.append(((len(names & found), min(len(found), 2)), at, top, rows))
    score, at, top, rows = max(scored, key=lambda candidate: candidate[0])
    if workbook and score[0] and any(other[0] == score and other[2] is not top for other in scored):
        raise InputError(f"{path}: more than one sheet has the configured columns. Keep one in a copy.")
    header = top[at] if score[1] else []
    return Table(path, header, at + 1, chain(top[at + 1 :], rows) if header else iter([]))


def noted_rows(path: Path) -> list[tuple[Cells, str]]:
    """The values in each line of a list, with whichever separators it was typed, and its note after a #."""
    if path.suffix.lower() in WORKBOOKS:
        lines = [",".join(cells) for sheet in _sheets(path) for cells in sheet if cells != [END]]
    else:
        with open_text(path) as text:
            lines = list(text)
    commas = str.maketrans(SEPARATORS, "," * len(SEPARATORS))
    return [
        (next(csv.reader([values.translate(commas)], skipinitialspace=True), []), note)
        for values, _, note in (line.partition("#") for line in lines)
    ]


def _separated(path: Path) -> list[Iterator[Cells]]:
    with open_text(path) as text:
        encoding, opening = text.encoding, text.read(100_000)

    def rows(separator: str) -> Iterator[Cells]:
        with path.open(encoding=encoding, newline="") as lines:
            try:
                yield from csv.reader(chain(lines, [END]), delimiter=separator, skipinitialspace=True)
            except csv.Error as error:
                raise InputError(f"{path} is not a readable table: {error}.") from error

    return [rows(separator) for separator in SEPARATORS if separator in opening or separator == ","]


def _sheets(path: Path) -> list[Iterator[Cells]]:
    def text(cell: object) -> str:
        return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)

    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                check_size(path, sum(member.file_size for member in archive.infolist()))
        book = CalamineWorkbook.from_path(path)
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            for name in book.sheet_names
        ]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is not a readable workbook: {error}. Export it again.") from error
    return [chain(([text(cell) for cell in row] for row in sheet), [[END]]) for sheet in sheets]
