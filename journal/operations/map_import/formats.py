"""Format detection: dispatch a map file to its reader, or refuse it by the name of its format."""

import json
from collections.abc import Callable
from pathlib import PurePath
from typing import Any
from xml.etree import ElementTree

from engine.kernel.map_plans import MapPlan
from journal.errors import Trouble
from journal.operations.map_import.model import ImportedMap, MergeLevel

MAX_IMPORT_BYTES = 30_000_000
_GIS_ADVICE = "Open it in QGIS or mapshaper.org, export it as GeoJSON, and import that."
_AZGAAR_ADVICE = "In Azgaar's generator, choose Export, then the cells as GeoJSON, and import that."
_PICTURE_ADVICE = "In the desk's map editor, choose Your own picture, and mark the places on it."
_EXPORT_PICTURE_ADVICE = f"Export it as a PNG or JPEG picture. {_PICTURE_ADVICE}"
_TILED_ADVICE = "Import the map itself: the .tmx or .tmj file."
_UNSUPPORTED_FORMATS = (
    # The description, the advice, the file suffixes, and the signatures at the start of the content.
    ("a shapefile, or a part of one", _GIS_ADVICE, ".shp .shx .dbf .prj .cpg", (b"\0\0\x27\x0a",)),
    ("a KML file", _GIS_ADVICE, ".kml", ()),
    ("a KMZ file", _GIS_ADVICE, ".kmz", ()),
    ("a TopoJSON file", _GIS_ADVICE, ".topojson", ()),
    ("a GeoPackage", _GIS_ADVICE, ".gpkg", ()),
    ("an MBTiles, PMTiles or SQLite file", _GIS_ADVICE, ".mbtiles .pmtiles .sqlite", (b"SQLite format 3", b"PMTiles")),
    ("a GPX file", _GIS_ADVICE, ".gpx", ()),
    ("a GML file", _GIS_ADVICE, ".gml", ()),
    ("an OpenStreetMap file", _GIS_ADVICE, ".osm .pbf", ()),
    ("a FlatGeobuf file", _GIS_ADVICE, ".fgb", (b"fgb\x03",)),
    ("a GeoParquet file", _GIS_ADVICE, ".parquet .geoparquet", (b"PAR1",)),
    ("a MapInfo file", _GIS_ADVICE, ".tab .mif .mid", ()),
    ("a CAD drawing (DXF or DWG)", _GIS_ADVICE, ".dxf .dwg", ()),
    ("a CSV or WKT file", _GIS_ADVICE, ".csv .wkt", ()),
    ("a GeoJSON sequence", _GIS_ADVICE, ".geojsonl .geojsons .ndjson", (b"\x1e",)),
    ("a QGIS or ArcGIS project", "Export one layer as GeoJSON, and import that.", ".qgs .qgz .mxd .aprx", ()),
    ("a save file of Azgaar's generator (.map)", _AZGAAR_ADVICE, ".map", ()),
    ("a Wonderdraft map", _EXPORT_PICTURE_ADVICE, ".wonderdraft_map", ()),
    ("a Dungeondraft map", _EXPORT_PICTURE_ADVICE, ".dungeondraft_map", ()),
    ("a Worldographer map", _EXPORT_PICTURE_ADVICE, ".wxx", ()),
    ("a Hexographer map", _EXPORT_PICTURE_ADVICE, ".hxm", ()),
    ("an Inkarnate map", _EXPORT_PICTURE_ADVICE, ".ink .inkarnate", ()),
    ("a Campaign Cartographer map", _EXPORT_PICTURE_ADVICE, ".fcw", ()),
    ("a Universal VTT map", _EXPORT_PICTURE_ADVICE, ".dd2vtt .uvtt .df2vtt", ()),
    ("a VASSAL module", _EXPORT_PICTURE_ADVICE, ".vmod", ()),
    ("an LDtk project", "Turn on its export to Tiled, and import the .tmx file.", ".ldtk", ()),
    ("an SVG drawing", _EXPORT_PICTURE_ADVICE, ".svg .svgz", ()),
    ("a PDF document", _EXPORT_PICTURE_ADVICE, ".pdf", (b"%PDF",)),
    ("a Photoshop or GIMP picture", _EXPORT_PICTURE_ADVICE, ".psd .xcf", (b"8BPS",)),
    ("a TIFF or GeoTIFF picture", _EXPORT_PICTURE_ADVICE, ".tif .tiff", (b"II*\0", b"MM\0*")),
    ("a PNG picture", _PICTURE_ADVICE, ".png", (b"\x89PNG",)),
    ("a JPEG picture", _PICTURE_ADVICE, ".jpg .jpeg", (b"\xff\xd8\xff",)),
    ("a picture", _PICTURE_ADVICE, ".webp .gif .bmp .heic .heif .avif", (b"GIF8",)),
    ("a Tiled tileset", _TILED_ADVICE, ".tsx .tsj", ()),
    ("a Tiled project or world", _TILED_ADVICE, ".tiled-project .world", ()),
    ("a ZIP archive", f"Unpack it. If it holds a shapefile: {_GIS_ADVICE}", ".zip", (b"PK\x03\x04",)),
    ("a compressed file", "Unpack it, and import the GeoJSON or Tiled map inside.", ".gz .7z", (b"\x1f\x8b",)),
)
_SUFFIX_BY_XML_ROOT = {
    "kml": ".kml",
    "svg": ".svg",
    "gpx": ".gpx",
    "osm": ".osm",
    "FeatureCollection": ".gml",
    "tileset": ".tsx",
    "qgis": ".qgs",
}
_SUFFIX_BY_JSON_TYPE = {"Topology": ".topojson", "tileset": ".tsj"}
_GEOJSON_TYPES = ("FeatureCollection", "Feature", "GeometryCollection", "Polygon", "MultiPolygon", "MultiPoint")


def parse_map_source(
    file_name: str,
    content: bytes,
    plan: MapPlan,
    read_tileset: Callable[[str], bytes | None],
    merge_by: MergeLevel | None,
) -> ImportedMap:
    """Return the map in `content`, without starting places. Raise `Trouble` if it is unsupported, malformed or too
    large.

    `file_name` is used for format detection and messages. `plan` and `merge_by` are passed to `convert_geojson`, and
    `read_tileset` to `convert_tiled_map`.
    """
    from journal.operations.map_import.geojson import convert_geojson  # Deferred: it loads shapely.
    from journal.operations.map_import.tiled import convert_tiled_map
    from journal.operations.map_import.tiled_xml import parse_tiled_document

    _reject_unsupported_format(file_name, PurePath(file_name).suffix.lower(), content)
    if len(content) > MAX_IMPORT_BYTES:
        raise Trouble(
            f"{file_name} is larger than the limit of {MAX_IMPORT_BYTES // 1_000_000} MB. "
            "Export only the part that you need, or simplify it at mapshaper.org."
        )
    document = _parse_document(file_name, content)
    try:
        if isinstance(document, ElementTree.Element):
            root_name = document.tag.rpartition("}")[2]
            _reject_unsupported_format(file_name, _SUFFIX_BY_XML_ROOT.get(root_name, ""))
            if root_name == "map" and "orientation" in document.attrib:
                return convert_tiled_map(parse_tiled_document(content), read_tileset)
        elif isinstance(document, dict):
            _reject_unsupported_json_format(file_name, document)
            if document.get("type") in _GEOJSON_TYPES:
                return convert_geojson(document, plan, merge_by)
            if "orientation" in document and "layers" in document:
                return convert_tiled_map(document, read_tileset)
    except KeyError as error:
        raise Trouble(f"{file_name} is incomplete: {error} is missing. Export it again.") from None
    except (ValueError, TypeError, AttributeError, IndexError, OverflowError, RecursionError) as error:
        raise Trouble(f"{file_name} has a value that its format does not allow ({error}). Export it again.") from None
    raise _create_unknown_format_error(file_name)


def _parse_document(file_name: str, content: bytes) -> object:
    first_character = content[:1000].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]
    try:
        if first_character == b"<":
            return ElementTree.fromstring(content)
        if first_character == b"{":
            return json.loads(content)
    except UnicodeDecodeError:
        raise Trouble(f"{file_name} is not UTF-8 text. Export it again, with the encoding UTF-8.") from None
    except (ValueError, LookupError, ElementTree.ParseError, RecursionError) as error:
        raise Trouble(f"{file_name} is damaged or cut short ({error}). Export it again.") from None
    if b"azgaar" in content[:300].lower():
        _reject_unsupported_format(file_name, ".map")
    raise _create_unknown_format_error(file_name) if content.strip() else Trouble(f"{file_name} is empty.")


def _reject_unsupported_format(file_name: str, suffix: str, content: bytes = b"") -> None:
    """Raise `Trouble`, naming `file_name`, if `suffix` or else the signature of `content` belongs to an unsupported
    format.
    """
    matches = [entry for entry in _UNSUPPORTED_FORMATS if suffix in entry[2].split()]
    matches += [entry for entry in _UNSUPPORTED_FORMATS if content.startswith(entry[3])]
    if matches:
        raise _create_unsupported_format_error(file_name, *matches[0][:2])


def _reject_unsupported_json_format(file_name: str, document: dict[str, Any]) -> None:
    _reject_unsupported_format(file_name, _SUFFIX_BY_JSON_TYPE.get(str(document.get("type")), ""))
    if "geometryType" in document or "spatialReference" in document:
        raise _create_unsupported_format_error(file_name, "an Esri JSON file", _GIS_ADVICE)
    if "info" in document and document.keys() & {"pack", "cells", "gridCells"}:
        raise _create_unsupported_format_error(file_name, "a JSON export of Azgaar's generator", _AZGAAR_ADVICE)


def _create_unsupported_format_error(file_name: str, description: str, advice: str) -> Trouble:
    return Trouble(f"{file_name} is {description}, which Fasti does not import. {advice}")


def _create_unknown_format_error(file_name: str) -> Trouble:
    return Trouble(f"{file_name} is neither GeoJSON nor a Tiled map (.tmx or .tmj). Export your map as one of those.")
