"""The board, the ending and a match's podium as pictures.

A screen carries a small description of its picture. Pillow is loaded only when one has to be drawn.
"""

from handlers.screens.picture.description import BoardPicture, EndingPicture, PodiumPicture


def draw(picture: object) -> bytes:
    """Draw a description as a JPEG. Equal descriptions give equal bytes."""
    from handlers.screens.picture import canvas, paint_board, paint_ending, paint_podium

    if isinstance(picture, BoardPicture):
        return canvas.jpeg(paint_board.paint(picture))
    if isinstance(picture, EndingPicture):
        return canvas.jpeg(paint_ending.paint(picture))
    if isinstance(picture, PodiumPicture):
        return canvas.jpeg(paint_podium.paint(picture))
    raise TypeError(f"{type(picture).__name__} does not describe a picture")
