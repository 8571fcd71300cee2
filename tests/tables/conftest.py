import ast
import re

import openpyxl
import pytest

import teachkit as tk


@pytest.fixture
def read(tmp_path):
    """Save text, bytes or {sheet: rows} to a file, and read it back."""

    def save_and_read(content, **options):
        path = tmp_path / "table"
        if isinstance(content, dict):
            book = openpyxl.Workbook()
            book.remove(book.active)
            for name, rows in content.items():
                sheet = book.create_sheet(name)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        else:
            path.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        return tk.read_table(path, **options)

    return save_and_read


@pytest.fixture
def follow(read):
    """Read a file and, if it is refused, paste the advice once. Return the table and the advice.

    Where the advice is a choice, the first is taken unless `known` holds the answer.
    """

    def read_as_advised(content, **known):
        try:
            return read(content), {}
        except tk.InputError as refusal:
            offers = re.findall(
                r'(?m)(?:^Add|^If[^.]*, add) (\w+)=(\[.*?\]|".*?"|\w+)', str(refusal)
            )
            advice = {name: known.get(name, ast.literal_eval(value)) for name, value in offers}
        return read(content, **advice), advice

    return read_as_advised
