"""The background image that all maps of a site share."""

import base64

from engine.kernel.pictures import Board
from journal.maps.base_layers import render_background_image
from journal.maps.cache import load_base_map


def build_shared_assets(board: Board) -> dict[str, bytes]:
    """Return the content of the background image of `board`, keyed by its path from the site root, or an empty dict if
    the map uses none.
    """
    if not board.drawing.picture or load_base_map(board).backdrop != "picture":
        return {}
    from journal.maps.background_image import (
        load_background_image,  # Imported lazily, because the decoders are slow to load.
    )

    background_image = load_background_image(board.drawing.picture)
    return {background_image.file: background_image.content}


def render_background(board: Board, root_prefix: str | None) -> str:
    """Return the background image of `board` as SVG, or an empty string if it has none. The image is linked under
    `root_prefix`, or embedded as a data URL if `root_prefix` is None.
    """
    image_urls = (
        f"data:image/jpeg;base64,{base64.b64encode(content).decode()}" if root_prefix is None else root_prefix + file
        for file, content in build_shared_assets(board).items()
    )
    return "".join(render_background_image(load_base_map(board), image_url) for image_url in image_urls)
