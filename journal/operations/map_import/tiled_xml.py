"""Parsing of Tiled maps and tilesets. The XML formats are converted to the structure of the JSON formats."""

import json
from typing import Any
from xml.etree import ElementTree

_LAYER_TYPE_BY_TAG = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
_LIST_KEY_BY_TAG = {
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
    "property": "properties",
    "wangset": "wangsets",
    "wangcolor": "colors",
    "wangtile": "wangtiles",
    "terrain": "terrains",
}


def parse_tiled_document(content: bytes) -> dict[str, Any]:
    """Return the map or tileset in the XML or JSON `content`. Numbers that come from XML attributes remain strings.

    Raise `ValueError` or `ElementTree.ParseError` if `content` is malformed.
    """
    if content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        return _convert_element(ElementTree.fromstring(content))
    return dict(json.loads(content))


def _convert_element(element: ElementTree.Element) -> dict[str, Any]:
    result: dict[str, Any] = dict(element.attrib)
    for child in element:
        if child.tag in _LAYER_TYPE_BY_TAG:
            result.setdefault("layers", []).append(_convert_element(child) | {"type": _LAYER_TYPE_BY_TAG[child.tag]})
        elif child.tag in _LIST_KEY_BY_TAG:
            result.setdefault(_LIST_KEY_BY_TAG[child.tag], []).append(_convert_element(child))
        elif child.tag in ("properties", "wangsets", "terraintypes"):
            result |= _convert_element(child)
        elif child.tag == "image":
            result["image"] = child.get("source", "")
        elif child.tag == "data":
            chunks = [chunk.attrib | {"data": _get_tile_data(chunk, child)} for chunk in child.findall("chunk")]
            result |= child.attrib | ({"chunks": chunks} if chunks else {"data": _get_tile_data(child, child)})
    return result


def _get_tile_data(element: ElementTree.Element, data_element: ElementTree.Element) -> str | list[str]:
    """Return the base64 text or the global tile ids in `element`, according to the encoding of `data_element`."""
    if data_element.get("encoding") == "base64":
        return element.text or ""
    if data_element.get("encoding") == "csv":
        return (element.text or "").replace(",", " ").split()
    return [tile.get("gid", "0") for tile in element.findall("tile")]
