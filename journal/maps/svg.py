"""Helpers for creating and serializing SVG elements."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from xml.etree.ElementTree import tostring

import svgwrite
from svgwrite.base import BaseElement

from engine.kernel.pictures import Point

# Validation is disabled, because it is slow and rejects data attributes.
SVG_FACTORY = svgwrite.Drawing(debug=False)


def format_path_data(lines: Iterable[Sequence[Point]], decimal_places: int = 0, is_closed: bool = False) -> str:
    """Return `lines` as the `d` attribute of a path, omitting any line with fewer than two distinct points. It uses
    short relative steps, because the coastline is most of a page's size.

    Coordinates are rounded to `decimal_places`. If `is_closed` is true, each line is a ring that ends with `z`.
    """
    scale = 10**decimal_places
    parts = []
    for line in lines:
        points = [(round(x * scale), round(y * scale)) for x, y in line]
        steps = [
            (next_point[0] - previous_point[0], next_point[1] - previous_point[1])
            for previous_point, next_point in pairwise(points[:-1] if is_closed else points)
            if previous_point != next_point
        ]
        if steps:
            start, *relative_steps = (f"{x / scale:g} {y / scale:g}" for x, y in (points[0], *steps))
            parts.append(f"M{start}l{' '.join(relative_steps)}{'z' if is_closed else ''}")
    return re.sub(r"(?<!\d)0\.", ".", "".join(parts).replace(" -", "-"))


def create_group(*children: BaseElement, **attributes: object) -> BaseElement:
    parent = SVG_FACTORY.g(**attributes)
    parent.elements.extend(children)
    return parent


def serialize_elements(*elements: BaseElement) -> str:
    """Return `elements` as XML, with SVG 2's `href` for svgwrite's `xlink:href`, which would need a namespace."""
    trees = [element.get_xml() for element in elements]
    for tree in trees:
        for node in tree.iter():
            if "xlink:href" in node.attrib:
                node.set("href", node.attrib.pop("xlink:href"))
    return "".join(tostring(tree, encoding="unicode") for tree in trees)
