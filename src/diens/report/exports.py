"""The report's tables as CSV and LaTeX, and its figures as PDF and PNG."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure
from tabulate import tabulate

from diens.report.sections import Table


def export_table(table: Table, folder: Path) -> None:
    csv = folder / f"{table.name}.csv"
    table.numbers.map(_as_text).to_csv(csv, index=False, encoding="utf-8")
    (folder / f"{table.name}.tex").write_text(latex(table.shown), "utf-8")
    if table.published:
        export_table(table.published, folder)


def latex(shown: pd.DataFrame) -> str:
    """A booktabs tabular."""
    align = ["left"] + ["right"] * len(shown.columns)
    # After the line break that ends a row, a [ or * would be read as part of that command.
    rows = [(f"\0{name}", *cells) for name, *cells in shown.itertuples()]
    headers = [str(shown.index.name), *shown.columns]
    text = tabulate(rows, headers, "latex_booktabs", disable_numparse=True, colalign=align)
    return text.replace("\0", "{}").replace("±", r"$\pm$") + "\n"


def export_figure(figure: Figure, name: str, folder: Path) -> str:
    """Returns it as the address of an image that needs no file."""
    figure.savefig(folder / f"{name}.pdf", metadata={"CreationDate": None})
    figure.savefig(folder / f"{name}.png", dpi=150)
    svg = BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{b64encode(svg.getvalue()).decode()}"


def _as_text(value: object) -> object:
    """A spreadsheet would run a cell that begins as a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
