"""The axioms as lrs's input, straight from their definitions, and the vertices that lrs finds.

A function is evaluated on fractions, and its slopes come from dual numbers.
"""

import subprocess
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product


@dataclass
class Dual:
    value: Fraction
    slope: Fraction = Fraction(0)

    def __add__(self, other):
        return Dual(self.value + dual(other).value, self.slope + dual(other).slope)

    def __sub__(self, other):
        return self + dual(other) * -1

    def __mul__(self, other):
        other = dual(other)
        return Dual(self.value * other.value, self.value * other.slope + self.slope * other.value)

    def __truediv__(self, other):
        other = dual(other)
        return self * Dual(1 / other.value, -other.slope / other.value**2)

    def __pow__(self, power):
        return self * self ** (power - 1) if power else Dual(Fraction(1))

    __radd__ = __add__
    __rmul__ = __mul__


def dual(number):
    return number if isinstance(number, Dual) else Dual(Fraction(number))


def monomials(degree):
    return [f"(x-0.5)^{d - j}*(y-0.5)^{j}" for d in range(degree + 1) for j in range(d + 1)]


def lrs_input(formulas, last_axiom, grid, denominator="1", weight=1):
    codes = [compile(f"({f})/({denominator})".replace("^", "**"), "", "eval") for f in formulas]

    def at(x, y):
        return [dual(eval(code, {"x": dual(x), "y": dual(y)})) for code in codes]

    def equation(constant, first, factor=0, second=(1, 0)):
        pairs = zip(at(*first), at(*second), strict=True)
        return [constant, *(a.value + factor * b.value for a, b in pairs)]

    steps = [Fraction(i, grid) for i in range(grid + 1)]
    # Exact identities hold if they do at enough points in general position.
    scattered = [(Fraction(i * i % 31 + 1, 33), Fraction(i**3 % 37 + 1, 39)) for i in range(25)]
    mirrored = scattered if weight == 1 else [(x, y) for x in steps for y in steps if y > x]
    equations = [equation(-1, (1, 0)), equation(weight, (0, 1))]
    equations += [equation(0, (x, x)) for x, _ in scattered]
    equations += [equation(0, (x, y), weight, (y, x)) for x, y in mirrored if last_axiom >= 5]
    equations += [equation(0, (x, y), -1, (1 - y, 1 - x)) for x, y in scattered if last_axiom == 6]
    slopes = set()
    for x, y in product(steps, steps):
        with suppress(ZeroDivisionError):  # no slope at 0/0
            slopes.add((0, *(f.slope for f in at(Dual(x, 1), y))))
            slopes.add((0, *(f.slope for f in at(x, Dual(y, -1)))))
    rows = independent(equations)
    count = len(rows)
    rows += sorted(row for row in slopes if any(row))
    lines = ["oracle", f"linearity {count} " + " ".join(map(str, range(1, count + 1)))]
    lines += ["begin", f"{len(rows)} {len(formulas) + 1} rational"]
    return "\n".join([*lines, *(" ".join(map(str, row)) for row in rows), "end", ""])


def independent(rows):
    """The reduced row echelon form."""
    kept = {}
    for row in rows:
        for column, pivot in kept.items():
            row = [a - row[column] * b for a, b in zip(row, pivot, strict=True)]
        if any(row):
            lead = next(i for i, a in enumerate(row) if a)
            row = [Fraction(a) / row[lead] for a in row]
            for column, other in kept.items():
                kept[column] = [a - other[lead] * b for a, b in zip(other, row, strict=True)]
            kept[lead] = row
    return [kept[column] for column in sorted(kept)]


def lrs_vertices(text):
    """Sorted. lrs starts its list again whenever it needs wider numbers."""
    done = subprocess.run(["lrs"], input=text, capture_output=True, text=True, timeout=300)
    lines = done.stdout.rsplit("begin\n", 1)[1].split("\nend")[0].splitlines()
    rows = [line.split() for line in lines if line.startswith(" ")]
    assert all(row[0] == "1" for row in rows), "lrs found a ray"
    return sorted({tuple(map(Fraction, row[1:])) for row in rows})
