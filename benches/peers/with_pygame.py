"""The workloads in pygame-ce: `with_pygame.py NAME`. It draws on a surface, so it needs no window."""

import math
import os

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
from common import HEIGHT, WIDTH, Body, Frame, measure, moving, rules

pygame.display.init()
pygame.font.init()
screen = pygame.display.set_mode((WIDTH, HEIGHT))


def disc(side: int) -> pygame.Surface:
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.aacircle(image, "orange", (side / 2, side / 2), side / 2 - 1)
    return image.convert_alpha()


def sprites() -> Frame:
    image = disc(16)
    return moving(5000, lambda bodies, _: screen.fblits([(image, (body.x, body.y)) for body in bodies]))


def shapes() -> Frame:
    def draw(bodies: list[Body], _: int) -> None:
        for body in bodies[:2000]:
            pygame.draw.rect(screen, 0xE07030, (body.x, body.y, 24, 24))
        for body in bodies[2000:2500]:
            pygame.draw.circle(screen, 0x30E070, (body.x, body.y), 10)
        for body in bodies[2500:]:
            pygame.draw.line(screen, 0x7030E0, (body.x, body.y), (320, 180))

    return moving(3000, draw)


def text() -> Frame:
    font = pygame.font.Font(None, 17)

    def draw(bodies: list[Body], _: int) -> None:
        for index, body in enumerate(bodies):
            screen.blit(font.render(f"Five boxing wizards jumped {index}", True, "white"), (body.x, body.y))

    return moving(200, draw)


def lights() -> Frame:
    lamp, overlay = pygame.Surface((64, 64)).convert(), pygame.Surface((WIDTH, HEIGHT)).convert()
    for radius in range(32, 0, -1):
        pygame.draw.circle(lamp, (160 - radius * 5, 100 - radius * 3, 0), (32, 32), radius)
    overlay.fill("slateblue")

    def draw(bodies: list[Body], _: int) -> None:
        screen.fblits([(lamp, (body.x, body.y)) for body in bodies], pygame.BLEND_RGB_ADD)
        screen.blit(overlay, (0, 0), special_flags=pygame.BLEND_RGB_MULT)

    return moving(200, draw)


def spinning() -> Frame:
    image = disc(32)

    def draw(bodies: list[Body], tick: int) -> None:
        for index, body in enumerate(bodies):
            side = 24 + index % 25
            turned = pygame.transform.rotate(
                pygame.transform.scale(image, (side, side)), math.degrees(index + tick / 20)
            )
            screen.blit(turned, (body.x, body.y))

    return moving(1000, draw)


measure([sprites, shapes, text, rules, lights, spinning], lambda: screen.fill(0))
