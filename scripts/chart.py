#!/usr/bin/env python3
"""Draw the one-thread results of `sudoku bench --json` as an SVG bar chart.

    sudoku bench --json | scripts/chart.py > chart.svg
"""

import argparse
import json
import sys
from dataclasses import dataclass
from html import escape

COLOURS = ["#1f5fa8", "#5f9bd6", "#a9b4c0", "#d08a3c", "#6a9a5b"]
WIDTH, LEFT, LONGEST, BAR, GAP, TOP = 760, 150, 420, 16, 14, 62
LABEL_LENGTH = 20


@dataclass(frozen=True)
class Bar:
    workload: str
    backend: str
    rate: float


def text(x: float, y: float, content: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(content)}</text>'


def draw(title: str, bars: list[Bar]) -> str:
    backends = list(dict.fromkeys(bar.backend for bar in bars))
    parts = [
        text(16, 24, title, 'font-weight="bold" font-size="15"'),
        text(16, 43, "Records a second, in memory. Each workload has its own scale.", 'fill="#555"'),
    ]
    y = TOP
    for workload in dict.fromkeys(bar.workload for bar in bars):
        group = [bar for bar in bars if bar.workload == workload]
        label = workload if len(workload) <= LABEL_LENGTH else "…" + workload[1 - LABEL_LENGTH :]
        parts.append(text(LEFT - 10, y + BAR * len(group) / 2 + 4, label, 'text-anchor="end"'))
        for bar in group:
            length = LONGEST * bar.rate / max(other.rate for other in group)
            colour = COLOURS[backends.index(bar.backend) % len(COLOURS)]
            parts.append(f'<rect x="{LEFT}" y="{y}" width="{length:.0f}" height="{BAR - 2}" fill="{colour}"/>')
            parts.append(text(LEFT + length + 6, y + BAR - 4, f"{float(f'{bar.rate:.3g}'):,.0f}  {bar.backend}"))
            y += BAR
        y += GAP
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y}" font-family="sans-serif" font-size="13">'
    return "\n".join([head, '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=argparse.FileType("rb"), default=sys.stdin.buffer)
    source = parser.parse_args().file
    try:
        report = json.load(source)
        rows = [row for row in report["results"] if row["threads"] == 1]
        bars = [Bar(row["workload"], row["backend"], row["records_per_second"]) for row in rows]
        chart = draw(f"sudoku {report['version']} on one core of {report['cpu']}", bars)
    except (ValueError, KeyError, TypeError, ZeroDivisionError) as error:
        print(f"chart.py: {source.name} is not the output of `sudoku bench --json`: {error!r}", file=sys.stderr)
        return 2
    sys.stdout.buffer.write(chart.encode())
    return 0


if __name__ == "__main__":
    sys.exit(main())
