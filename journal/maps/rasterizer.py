"""Conversion of SVG to PNG in a child process, so that threads can rasterize in parallel: resvg holds the GIL.

A `ProcessPoolExecutor` is not used, because its workers would import, and so rerun, the script of an API user. The
child runs this file alone, so it imports nothing from the package.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path


def run_rasterizer(svg: str, width: int, font_paths: Iterable[Path]) -> bytes:
    """Return `svg` as a PNG image that is `width` pixels wide, using only the fonts at `font_paths`.

    Raise `ValueError`, with resvg's message, if the conversion fails.
    """
    command = [sys.executable, "-P", __file__, str(width), *map(str, font_paths)]
    # Files, not pipes: a thread would wait for the GIL after each small block that it passes through a pipe.
    with tempfile.TemporaryFile() as svg_file, tempfile.TemporaryFile() as png_file:
        svg_file.write(svg.encode())
        svg_file.seek(0)
        process = subprocess.run(command, stdin=svg_file, stdout=png_file, stderr=subprocess.PIPE, check=False)
        if process.returncode:
            message = process.stderr.decode(errors="replace")
            raise ValueError(f"resvg exited with status {process.returncode}: {message}")
        png_file.seek(0)
        return png_file.read()


if __name__ == "__main__":
    import resvg_py

    png_data = resvg_py.svg_to_bytes(
        sys.stdin.buffer.read().decode(), width=int(sys.argv[1]), font_files=sys.argv[2:], skip_system_fonts=True
    )
    sys.stdout.buffer.write(bytes(png_data))
