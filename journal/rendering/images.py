"""Preparation of photographs for the web: rotated upright, downscaled, converted to sRGB and stripped of metadata."""

import io

from PIL import Image, ImageOps

from engine.kernel.problems import FastiError

IMAGE_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".gif", ".bmp"),
    *(".heic", ".heif", ".hif", ".avif", ".tif", ".tiff"),
)
MAX_SIDE_PIXELS = 1400
MAX_PIXEL_COUNT = 250_000_000
"""The largest accepted image. Phone cameras produce up to 200 million pixels."""

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF", "HEIF", "TIFF")

Image.MAX_IMAGE_PIXELS = MAX_PIXEL_COUNT


class UnreadableImageError(FastiError, ValueError):
    """The error raised when a file cannot be used as a photograph. The message gives the reason, for display to the
    user.
    """


def convert_to_web_jpeg(original_bytes: bytes, max_side_pixels: int = MAX_SIDE_PIXELS) -> bytes:
    """Return `original_bytes` as a JPEG of at most `max_side_pixels` per side, without location or other metadata.

    Raise `UnreadableImageError` if the image cannot be decoded or is too large.
    """
    from journal.rendering.color_profiles import (
        convert_to_srgb,  # Imported lazily: it loads numpy, which only new photographs need.
    )

    try:
        image = _load_thumbnail(original_bytes, max_side_pixels)
    except Image.DecompressionBombError:
        raise UnreadableImageError(
            f"This picture has over {MAX_PIXEL_COUNT // 10**6} megapixels. Save it smaller."
        ) from None
    except OSError, ValueError, SyntaxError, EOFError, RuntimeError:
        raise UnreadableImageError("This is not a picture that Fasti can read. Save it as JPEG or PNG.") from None
    # Copy only the pixels, because EXIF, XMP and comments may contain the location.
    canvas = Image.new("RGB", image.size, "white")
    canvas.paste(convert_to_srgb(image), mask=image.getchannel("A") if "A" in image.getbands() else None)
    canvas.save(output := io.BytesIO(), "JPEG", quality=82, optimize=True, progressive=True)
    return output.getvalue()


def open_image(original_bytes: bytes) -> Image.Image:
    from pillow_heif import register_heif_opener  # Imported lazily, because it is slow to load.

    register_heif_opener()
    return Image.open(io.BytesIO(original_bytes), formats=_FORMATS)


def _load_thumbnail(original_bytes: bytes, max_side_pixels: int) -> Image.Image:
    """Return the image in `original_bytes` downscaled to fit `max_side_pixels` and upright, with eight bits per band,
    in its original colour space.

    Raise `Image.DecompressionBombError` if it exceeds `MAX_PIXEL_COUNT`.
    """
    image: Image.Image = open_image(original_bytes)
    if image.width * image.height > MAX_PIXEL_COUNT:
        raise Image.DecompressionBombError
    image.draft(None, (max_side_pixels, max_side_pixels))
    if image.mode.startswith("I"):  # 16-bit greyscale, which `convert` alone would clip to white.
        image = image.convert("I").point(lambda grey: grey / 257).convert("L")
    elif image.has_transparency_data or image.mode not in ("RGB", "L", "CMYK"):
        image = image.convert("RGBA")
    image.thumbnail((max_side_pixels, max_side_pixels))
    return ImageOps.exif_transpose(image)
