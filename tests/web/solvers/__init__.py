from tests.web.solvers import apps, dragging, forms, widgets
from tests.web.solvers.common import SOLVERS

__all__ = ["SOLVERS", "apps", "dragging", "forms", "widgets"]
