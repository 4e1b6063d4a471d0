"""Pictures as PNG files, quickly."""

from io import BytesIO

from PIL import Image


def encode_png(picture: Image.Image) -> bytes:
    """With 256 colours, which charts do not miss, there are far fewer bytes to encode and to send."""
    file = BytesIO()
    picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(file, "png", compress_level=2)
    return file.getvalue()
