"""Draw each example with R's png() and with rlike, and write docs/gallery.md.

Run `python -m tools.gallery` with Rscript on the path.
"""

import re
import runpy
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

import rlike
from tools.gallery_examples import EXAMPLES, Example

DOCS = Path(__file__).parent.parent / "docs"
INTRODUCTION = """# Gallery

Each figure is drawn twice: by R's `png()` on the left, and by rlike's on the right. The Python code
follows `from rlike import *`. `python -m tools.gallery` makes this page.
"""


def draw_with_r(example: Example, folder: Path) -> Path:
    script = f'png("r.png")\n{example.r}\ndev.off()\n'
    (folder / "example.R").write_text(script, encoding="utf-8")
    subprocess.run(["Rscript", "example.R"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder / "r.png"


def draw_with_rlike(example: Example, folder: Path) -> Path:
    # Default labels are read from the calling code, so that has to be in a file.
    script = folder / "example.py"
    script.write_text(f"from rlike import *\n{example.python}\n", encoding="utf-8")
    rlike.png(folder / "rlike.png")
    runpy.run_path(str(script))
    rlike.dev_off()
    return folder / "rlike.png"


def side_by_side(left: Path, right: Path) -> Image.Image:
    with Image.open(left) as first, Image.open(right) as second:
        pair = Image.new("RGB", (first.width + second.width, first.height))
        pair.paste(first, (0, 0))
        pair.paste(second, (first.width, 0))
    return pair.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def section(example: Example, image: str) -> str:
    return (
        f"## {example.title}\n\n![{example.title}: R on the left, rlike on the right]({image})\n\n"
        f"```r\n{example.r}\n```\n\n```python\n{example.python}\n```\n"
    )


def main() -> None:
    (DOCS / "gallery").mkdir(parents=True, exist_ok=True)
    sections, unused = [INTRODUCTION], set((DOCS / "gallery").glob("*.png"))
    for example in EXAMPLES:
        image = f"gallery/{re.sub('[^a-z0-9]+', '-', example.title.lower())}.png"
        with tempfile.TemporaryDirectory() as folder:
            pair = side_by_side(draw_with_r(example, Path(folder)), draw_with_rlike(example, Path(folder)))
        pair.save(DOCS / image, optimize=True)
        unused.discard(DOCS / image)
        sections.append(section(example, image))
    for path in unused:
        path.unlink()
    (DOCS / "gallery.md").write_text("\n".join(sections), encoding="utf-8")


if __name__ == "__main__":
    main()
