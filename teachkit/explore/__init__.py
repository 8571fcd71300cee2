"""Live figures. Each function returns a widget: make it the last line of a cell.

With no arguments an explorer opens on the course's data. Give it a formula and a table for yours.
`LiveFigure`, `Explorer` and `Handle` are for writing a new one.
"""

from teachkit.explore.bootstrap import bootstrap
from teachkit.explore.coding import coding
from teachkit.explore.gradient_descent import gradient_descent
from teachkit.explore.holding_constant import holding_constant
from teachkit.explore.influence import influence
from teachkit.explore.live.explorer import Explorer
from teachkit.explore.live.figure import LiveFigure
from teachkit.explore.live.handles import Handle
from teachkit.explore.optimisers import optimisers
from teachkit.explore.plane import plane
from teachkit.explore.prediction import prediction
from teachkit.explore.qq import qq
from teachkit.explore.sampling import sampling
from teachkit.explore.scaling import scaling
from teachkit.explore.uncertainty import uncertainty

NAMES = (
    "plane",
    "coding",
    "qq",
    "influence",
    "gradient_descent",
    "prediction",
    "uncertainty",
    "bootstrap",
    "holding_constant",
    "sampling",
    "scaling",
    "optimisers",
)

__all__ = [
    "NAMES",
    "Explorer",
    "Handle",
    "LiveFigure",
    "bootstrap",
    "coding",
    "gradient_descent",
    "holding_constant",
    "influence",
    "optimisers",
    "plane",
    "prediction",
    "qq",
    "sampling",
    "scaling",
    "uncertainty",
]
