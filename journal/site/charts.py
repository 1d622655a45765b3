"""SVG charts. Positions are in percent and text sizes in pixels, so that a chart is legible on a phone."""

from collections.abc import Mapping, Sequence
from itertools import count, groupby
from math import ceil, floor

from markupsafe import Markup
from svgwrite.base import BaseElement

from journal.maps.player_styles import NEUTRAL_STYLE, PlayerStyles
from journal.maps.svg import SVG_FACTORY, serialize_elements

_MAX_AXIS_LABELS = 5
_BAR_ROW_HEIGHT = 54


def render_line_chart(
    title: str, series: Mapping[str, Sequence[float | None]], labels: Sequence[str], player_styles: PlayerStyles
) -> Markup:
    """Return a chart with a line for each holder in `series`. `labels` has one label per point, and consecutive repeats
    are shown once.

    `title` describes the chart, and `player_styles` gives each player's colours.
    """
    values = [value for line in series.values() for value in line if value is not None]
    ticks = _compute_ticks(min_value := min([0, *values]), max([0 if min_value else 1, *values]))
    last_index = max(1, len(labels) - 1)

    def compute_x_percent(index: int) -> float:
        return round(100 * index / last_index, 2)

    def compute_y_percent(value: float) -> float:
        return round(100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]), 2)

    elements = [
        element
        for tick in ticks
        for element in _create_grid_line(compute_y_percent(tick), str(tick).replace("-", "−"), is_axis=tick == 0)
    ]
    label_starts = [next(run) for _, run in groupby(enumerate(labels), lambda pair: pair[1])]
    for index, label in label_starts[:: ceil(len(label_starts) / _MAX_AXIS_LABELS) or 1]:
        x = f"{compute_x_percent(index)}%"
        elements.append(SVG_FACTORY.line((x, 0), (x, "100%"), class_="grid"))
        if compute_x_percent(index) <= 88:
            elements.append(SVG_FACTORY.text(label, (x, "100%"), dy=[20]))
    plot = SVG_FACTORY.svg(viewBox="0 0 100 100", preserveAspectRatio="none", overflow="visible")
    elements.append(plot)
    for holder, line in series.items():
        player_style = player_styles.get(holder, NEUTRAL_STYLE)
        if points := [
            (compute_x_percent(index), compute_y_percent(value))
            for index, value in enumerate(line)
            if value is not None
        ]:
            plot.add(
                SVG_FACTORY.polyline(points, stroke=player_style.colour, stroke_dasharray=player_style.dashes or "none")
            )
            end_marker = SVG_FACTORY.svg((f"{points[-1][0]}%", f"{points[-1][1]}%"), overflow="visible")
            end_marker.add(
                SVG_FACTORY.path(player_style.shape, fill=player_style.colour, transform="scale(.3)", class_="end")
            )
            elements.append(end_marker)
    return _render_chart("lines", title, 250, elements)


def render_column_chart(title: str, percents: Sequence[tuple[str, int, bool]]) -> Markup:
    """Return an SVG chart labelled `title`, with a column for each `(label, percent, is_highlighted)` in `percents`."""
    elements = [
        element for level in (0, 50, 100) for element in _create_grid_line(100 - level, f"{level}%", is_axis=level == 0)
    ]
    width = 100 / max(len(percents), 6)
    for index, (label, percent, is_highlighted) in enumerate(percents):
        center_x, top = f"{(index + 0.5) * width:.2f}%", f"{100 - percent}%"
        corner, size = (f"{(index + 0.15) * width:.2f}%", top), (f"{0.7 * width:.2f}%", f"{percent}%")
        elements += [
            SVG_FACTORY.rect(corner, size, class_="picked" if is_highlighted else "column"),
            SVG_FACTORY.text(f"{percent}%", (center_x, top), dy=[-5], class_="middle value"),
            SVG_FACTORY.text(label, (center_x, "100%"), dy=[19], class_="middle"),
        ]
    value_summary = ", ".join(f"{label}: {percent}%" for label, percent, _ in percents)
    return _render_chart("columns", f"{title}. {value_summary}", 110, elements)


def render_bar_chart(title: str, rows: Sequence[tuple[str, Mapping[str, int]]], player_styles: PlayerStyles) -> Markup:
    """Return a chart with a stacked bar for each `(label, amounts by player)` in `rows`, in the players' colours.

    `title` describes the chart, and `player_styles` gives each player's colours.
    """
    max_total = max([1, *(sum(shares.values()) for _, shares in rows)])
    elements = []
    for index, (label, shares) in enumerate(rows):
        top, x_offset = index * _BAR_ROW_HEIGHT, 0.0
        elements.append(SVG_FACTORY.text(label, (0, top + 16), class_="value"))
        for player, amount in shares.items():
            player_style, width = player_styles.get(player, NEUTRAL_STYLE), 100 * amount / max_total
            elements.append(
                SVG_FACTORY.rect(
                    (f"{x_offset:.2f}%", top + 23), (f"{width:.2f}%", 22), fill=player_style.colour, class_="bar"
                )
            )
            if width > 12:
                label_group = SVG_FACTORY.svg((f"{x_offset + width / 2:.2f}%", top + 34), overflow="visible")
                label_group.add(
                    SVG_FACTORY.path(
                        player_style.shape, fill=player_style.text_colour, transform="translate(-9) scale(.22)"
                    )
                )
                label_group.add(SVG_FACTORY.text(str(amount), (0, 5), style=f"fill:{player_style.text_colour}"))
                elements.append(label_group)
            x_offset += width
    return _render_chart(
        "bars", ". ".join([title, *(label for label, _ in rows)]), _BAR_ROW_HEIGHT * len(rows), elements
    )


def _compute_ticks(min_value: float, max_value: float) -> list[int]:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (max_value - min_value) / step <= 6)
    return [step * multiple for multiple in range(floor(min_value / step), ceil(max_value / step) + 1)]


def _create_grid_line(y_percent: float, label: str, *, is_axis: bool) -> list[BaseElement]:
    y = f"{y_percent}%"
    return [
        SVG_FACTORY.line((0, y), ("100%", y), class_="axis" if is_axis else "grid"),
        SVG_FACTORY.text(label, (0, y), dx=[-7], dy=[4], class_="tick"),
    ]


def _render_chart(kind: str, title: str, height: int, elements: Sequence[BaseElement]) -> Markup:
    svg_template = Markup('<svg class="chart {}" role="img" aria-label="{}" width="100%" height="{}">{}</svg>')
    return svg_template.format(kind, title, height, Markup(serialize_elements(*elements)))
