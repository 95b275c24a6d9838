"""Prints the median seconds that Pyxel takes for the frame that maps.rs times. It draws on an image, so it needs no window."""

import statistics
import time

import pyxel

screen, tiles = pyxel.Image(640, 360), pyxel.Image(128, 16)
tiles.rect(0, 0, 64, 16, 3)
for tile in range(4, 8):
    tiles.elli(tile * 16, 0, 16, 16, 15)

# Pyxel's cells are 8 x 8, so a tile is four of them.
layers = [pyxel.Tilemap(200, 200, tiles) for _ in range(3)]
for number, layer in enumerate(layers, 1):
    for y in range(200):
        for x in range(200):
            tile = (x // 2 + y // 2 * number) % 4 + (0 if number == 1 else 4)
            layer.pset(x, y, (tile * 2 + x % 2, y % 2))

times = []
for x in range(0, 900, 3):
    start = time.thread_time()
    screen.cls(0)
    for number, layer in enumerate(layers, 1):
        screen.bltm(0, 0, layer, x * number // 3, x * number // 5, 640, 360, None if number == 1 else 0)
    times.append(time.thread_time() - start)
print(statistics.median(times))
