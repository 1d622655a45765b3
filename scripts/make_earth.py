"""Pack Natural Earth's land, lakes, rivers and mountain ranges, at 1:10 million, into one small file.

    pip install pyshp
    micromamba create -p sources -c conda-forge --no-deps cartopy_offlinedata=0.25.0
    python scripts/make_earth.py sources/share/cartopy/shapefiles/natural_earth/physical

The argument is any directory of Natural Earth's physical shapefiles. Afterwards, run make_base_maps.py.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import shapefile
import shapely

from journal.maps.layout.geodata import COORDINATE_STEP_DEGREES, EARTH_FILE, RIVER_RANKS

# These straits are narrower than the coastline's stroke, so they are widened to stay visible.
STRAITS_WKT = (
    "LINESTRING (28.98 40.96, 29.06 41.1, 29.16 41.27)",
    "LINESTRING (26.15 40.0, 26.38 40.11, 26.41 40.21, 26.72 40.41)",
    "LINESTRING (15.6 38.15, 15.62 38.23, 15.72 38.27)",
)


def iter_features(
    directory: Path, layer_name: str, *feature_classes: str, ranks: range = range(100)
) -> Iterator[shapely.Geometry]:
    for feature in shapefile.Reader(directory / f"ne_10m_{layer_name}", encodingErrors="replace"):
        attributes = {key.lower(): value for key, value in feature.record.as_dict().items()}
        if (
            attributes["featurecla"] in feature_classes
            and (attributes["scalerank"] or 0) in ranks
            and feature.shape.points
        ):
            yield shapely.make_valid(shapely.geometry.shape(feature.shape), method="structure")


def iter_layers(directory: Path) -> Iterator[tuple[str, shapely.Geometry]]:
    """Yield the name and geometry of each layer from the shapefiles in `directory`.

    Reservoirs and canals are omitted: they postdate most campaigns.
    """
    land = shapely.union_all([*iter_features(directory, "land", "Land", "")])
    yield "land", (land - shapely.union_all(shapely.buffer(shapely.from_wkt(STRAITS_WKT), 0.028))).simplify(0.001)
    yield "lakes", shapely.union_all([*iter_features(directory, "lakes", "Lake", "Alkaline Lake")]).simplify(0.002)
    yield (
        "ranges",
        shapely.union_all([*iter_features(directory, "geography_regions_polys", "Range/mtn")]).simplify(0.05),
    )
    for index, ranks in enumerate(RIVER_RANKS):
        rivers = [*iter_features(directory, "rivers_lake_centerlines", "River", "Lake Centerline", ranks=ranks)]
        yield f"rivers{index}", shapely.line_merge(shapely.multilinestrings(shapely.get_parts(rivers))).simplify(0.002)


def pack_layer(layer_name: str, geometry: shapely.Geometry) -> dict[str, np.ndarray]:
    """Return the point and offset arrays of `geometry`, under keys that start with `layer_name`. Points are
    delta-encoded, to compress well.
    """
    _, points, offsets = shapely.to_ragged_array(
        shapely.get_parts(shapely.set_precision(geometry, COORDINATE_STEP_DEGREES))
    )
    deltas = np.diff(np.round(points / COORDINATE_STEP_DEGREES).astype(np.int32), axis=0, prepend=np.int32(0))
    return {layer_name: np.ascontiguousarray(deltas.T)} | {
        f"{layer_name}-{index}": offset_array for index, offset_array in enumerate(offsets)
    }


if __name__ == "__main__":
    arrays = {key: array for layer in iter_layers(Path(sys.argv[1])) for key, array in pack_layer(*layer).items()}
    np.savez_compressed(EARTH_FILE, **arrays)
