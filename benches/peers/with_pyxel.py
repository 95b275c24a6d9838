"""The workloads in Pyxel: `with_pyxel.py NAME`. It draws on an image, so it needs no window."""

import math

import pyxel
from common import HEIGHT, WIDTH, Body, Frame, measure, moving, rules

screen = pyxel.Image(WIDTH, HEIGHT)


def disc(side: int) -> pyxel.Image:
    image = pyxel.Image(side, side)
    image.circ(side / 2, side / 2, side / 2 - 1, 9)
    return image


def sprites() -> Frame:
    image = disc(16)

    def draw(bodies: list[Body], _: int) -> None:
        for body in bodies:
            screen.blt(body.x, body.y, image, 0, 0, 16, 16, 0)

    return moving(5000, draw)


def shapes() -> Frame:
    def draw(bodies: list[Body], _: int) -> None:
        for body in bodies[:2000]:
            screen.rect(body.x, body.y, 24, 24, 9)
        for body in bodies[2000:2500]:
            screen.circ(body.x, body.y, 10, 11)
        for body in bodies[2500:]:
            screen.line(body.x, body.y, 320, 180, 2)

    return moving(3000, draw)


def spinning() -> Frame:
    image = disc(32)

    def draw(bodies: list[Body], tick: int) -> None:
        for index, body in enumerate(bodies):
            angle, scale = math.degrees(index + tick / 20), (24 + index % 25) / 32
            screen.blt(body.x, body.y, image, 0, 0, 32, 32, 0, rotate=angle, scale=scale)

    return moving(1000, draw)


def maps() -> Frame:
    """The same cells as in ../maps.rs. Pyxel's are 8 x 8, so a tile is four of them."""
    tiles = pyxel.Image(128, 16)
    tiles.rect(0, 0, 64, 16, 3)
    for tile in range(4, 8):
        tiles.elli(tile * 16, 0, 16, 16, 15)
    layers = [pyxel.Tilemap(200, 200, tiles) for _ in range(3)]
    for number, layer in enumerate(layers, 1):
        for y in range(200):
            for x in range(200):
                tile = (x // 2 + y // 2 * number) % 4 + (0 if number == 1 else 4)
                layer.pset(x, y, (tile * 2 + x % 2, y % 2))

    def frame(tick: int) -> None:
        x = tick * 3 % 900
        for number, layer in enumerate(layers, 1):
            screen.bltm(0, 0, layer, x * number // 3, x * number // 5, WIDTH, HEIGHT, None if number == 1 else 0)

    return frame


measure([sprites, shapes, rules, spinning, maps], lambda: screen.cls(0))
