"""Collection of samples, and their output as Markdown tables."""

import logging
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

logger = logging.getLogger(__name__)


class Results:
    """Samples by table, row and column. A cell without samples is printed as "not measured"."""

    def __init__(self) -> None:
        self._samples = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
        self.failures: list[str] = []

    def add_sample(self, table: str, row: str, column: str, value: float) -> None:
        self._samples[table][row][column].append(value)
        logger.info("%s: %s, %s: %.2f", table, row, column, value)

    def get_median(self, table: str, row: str, column: str) -> float | None:
        samples = self._samples[table].get(row, {}).get(column)
        return statistics.median(samples) if samples else None

    def get_maximum(self, table: str) -> float | None:
        return max((max(samples) for row in self._samples[table].values() for samples in row.values()), default=None)

    @contextmanager
    def record_failure(self, description: str) -> Iterator[None]:
        """Catch any `Exception` in the `with` block, log it and append it to `failures`, prefixed with `description`,
        so that the other rows are still measured.
        """
        try:
            yield
        except Exception as error:
            self.failures.append(failure := f"{description}: {type(error).__name__}: {error}")
            logger.error("%s", failure)

    def format_medians(self, table: str, decimal_places: int) -> str:
        """Return the medians of `table` as a Markdown table, rounded to `decimal_places`."""
        rows = self._samples[table]
        columns = list(dict.fromkeys(column for cells in rows.values() for column in cells))
        return format_table(
            [table, *columns],
            [
                [row, *(format_number(self.get_median(table, row, column), decimal_places) for column in columns)]
                for row in rows
            ],
        )


def format_number(value: float | None, decimal_places: int, unit: str = "") -> str:
    return "not measured" if value is None else f"{value:,.{decimal_places}f} {unit}".strip()


def format_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (header, ["---"] * len(header), *rows))
