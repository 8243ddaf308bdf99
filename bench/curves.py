"""Draws the learning curves of active_learning.py as SVG."""

from dataclasses import dataclass

Curve = dict[int, float]  # the F1, by the number of labels

WIDTH, HEIGHT = 360, 260  # of a panel
LEFT, RIGHT, TOP, BOTTOM = 48, 340, 32, 216
MOST_LABELS = 1000
BLUE, GREY = "#1f66b3", "#666"


@dataclass(frozen=True)
class Panel:
    title: str
    at_random: Curve
    suggested: Curve


def x_of(labels: float) -> float:
    return LEFT + (RIGHT - LEFT) * labels / MOST_LABELS


def y_of(f1: float) -> float:
    return BOTTOM - (BOTTOM - TOP) * f1


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = "#222") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def line(curve: Curve, colour: str, style: str = 'stroke-width="2"') -> str:
    points = " ".join(f"{x_of(labels):.1f},{y_of(f1):.1f}" for labels, f1 in curve.items())
    return f'<polyline points="{points}" fill="none" stroke="{colour}" {style}/>'


def draw_panel(panel: Panel) -> list[str]:
    parts = [text(LEFT, TOP - 14, f"{panel.title}: F1", "start")]
    for f1 in (0, 0.2, 0.4, 0.6, 0.8, 1):
        parts.append(line({0: f1, MOST_LABELS: f1}, "#e4e4e4", ""))
        parts.append(text(LEFT - 8, y_of(f1) + 4, f"{f1:.1f}", "end"))
    parts += [text(x_of(n), BOTTOM + 16, f"{n:,}") for n in range(0, MOST_LABELS + 1, 200)]
    goal = panel.at_random[MOST_LABELS]
    last, f1 = max(panel.suggested.items())
    return [
        *parts,
        text(x_of(MOST_LABELS / 2), BOTTOM + 34, "labels"),
        line({0: goal, MOST_LABELS: goal}, GREY, 'stroke-dasharray="3 3"'),
        line(panel.at_random, GREY),
        line(panel.suggested, BLUE),
        text(x_of(last) + 6, y_of(f1) - 2, "suggested", "start", BLUE),
        text(RIGHT, y_of(goal) + 22, "random", "end", GREY),
    ]


def draw(panels: list[Panel]) -> str:
    width = WIDTH * len(panels)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{HEIGHT}" '
        f'viewBox="0 0 {width} {HEIGHT}" font-family="sans-serif" font-size="12">',
        f'<rect width="{width}" height="{HEIGHT}" fill="#fff"/>',
    ]
    for place, panel in enumerate(panels):
        parts += [f'<g transform="translate({WIDTH * place})">', *draw_panel(panel), "</g>"]
    return "\n".join([*parts, "</svg>", ""])
