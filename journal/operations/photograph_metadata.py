"""Removal of metadata, such as the GPS position, from photographs before they are committed."""

import hashlib
import io
from pathlib import Path, PurePosixPath

from PIL import Image, ImageOps, UnidentifiedImageError

from journal.inbox.state_files import ensure_private_directory
from journal.rendering.images import IMAGE_SUFFIXES, UnreadableImageError, open_image
from journal.storage import staged_filesystem

ORIGINALS_DIRECTORY_NAME = "originals"

_TEXT_SUFFIXES = (".yaml", ".yml", ".age", ".md", ".txt")
_RENDERING_INFO_KEYS = frozenset({
    "adobe", "adobe_transform", "aspect", "background", "bbox", "bit_depth", "blend", "chroma", "chromaticity",
    "compression", "default_image", "disposal", "dpi", "duration", "gamma", "icc_profile", "icc_profile_type",
    "interlace", "jfif", "jfif_density", "jfif_unit", "jfif_version", "loop", "nclx_profile", "original_orientation",
    "primary", "progression", "progressive", "resolution", "srgb", "tiling", "timestamp", "transparency", "version",
})  # fmt: skip
"""The keys of Pillow's `Image.info` that only describe how to display the pixels. Any other key counts as metadata."""
_RENDERING_TIFF_TAGS = frozenset({
    256, 257, 258, 259, 262, 266, 273, 277, 278, 279, 282, 283, 284, 296, 317, 320, 338, 339, 530, 532, 34675,
})  # fmt: skip
"""The TIFF and EXIF tags for dimensions, sample layout, compression, resolution and colour."""
_RENDERING_JPEG_SEGMENTS = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")
_END_MARKERS = {"JPEG": b"\xff\xd9", "PNG": b"IEND\xaeB`\x82"}
"""The bytes that end an image, by format. Phones append videos and further images, with their own metadata, after them.
"""
_SAVE_OPTIONS: dict[str, dict[str, object]] = {
    **{image_format: {"quality": 90} for image_format in ("JPEG", "WEBP", "AVIF", "HEIF")},
    "TIFF": {"compression": "tiff_adobe_deflate"},
}


def strip_metadata(file: str, content: bytes) -> bytes:
    """Return the image `content` upright, in the same format and size, with only its pixels and colour profile.

    Return `content` itself if it has no metadata or is not an image, or if `file` has a text suffix. Raise
    `UnreadableImageError` if `file` is named as an image, or `content` starts as one, and it cannot be decoded.
    """
    if file.lower().endswith(_TEXT_SUFFIXES):
        return content
    try:
        image = open_image(content)
        image.load()
        if not _has_metadata(image, content):
            return content
        image_format = "JPEG" if image.format == "MPO" else str(image.format)
        stripped_image = ImageOps.exif_transpose(image).copy()
        stripped_image.info = {}
        options = {key: image.info[key] for key in ("icc_profile", "transparency") if key in image.info}
        output = io.BytesIO()
        stripped_image.save(output, image_format, **options, **_SAVE_OPTIONS.get(image_format, {}))
        return output.getvalue()
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, Image.DecompressionBombError) as error:
        if isinstance(error, UnidentifiedImageError) and not file.lower().endswith(IMAGE_SUFFIXES):
            return content
        raise UnreadableImageError(f"{file} cannot be decoded, so its metadata cannot be removed.") from None


def replace_with_stripped_copy(campaign_directory: Path, file: str) -> bool:
    """Strip the metadata of `file` in `campaign_directory` in place, after copying it to private/originals/, and return
    True.

    Return False if it has no metadata, is a symlink or is not a file. Raise `UnreadableImageError` if it is an image
    that cannot be decoded.
    """
    path = campaign_directory / file
    if path.is_symlink() or not path.is_file():
        return False
    if (stripped_content := strip_metadata(file, content := path.read_bytes())) == content:
        return False
    original_path = ensure_private_directory(campaign_directory) / ORIGINALS_DIRECTORY_NAME / PurePosixPath(file)
    if original_path.exists() and original_path.read_bytes() != content:
        original_path = original_path.with_stem(f"{path.stem}-{hashlib.sha256(content).hexdigest()[:8]}")
    staged_filesystem.write_file(original_path, content, private=True)
    staged_filesystem.write_file(path, stripped_content)
    return True


def _has_metadata(image: Image.Image, content: bytes) -> bool:
    end_marker = _END_MARKERS.get(str(image.format))
    is_animation_loop = image.info.get("extension", [b""])[0] == b"NETSCAPE2.0" and b"XMP Data" not in content
    harmless_keys = _RENDERING_INFO_KEYS | ({"extension"} if is_animation_loop else set())
    return bool(
        any(value for key, value in image.info.items() if key not in harmless_keys)
        or image.getexif().keys() - _RENDERING_TIFF_TAGS
        or any(not data.startswith(_RENDERING_JPEG_SEGMENTS) for _, data in getattr(image, "applist", ()))
        or getattr(image, "private_chunks", None)
        or (image.format in ("MPO", "TIFF", "HEIF") and getattr(image, "n_frames", 1) > 1)
        or (end_marker and content.find(end_marker) + len(end_marker) != len(content))
    )
