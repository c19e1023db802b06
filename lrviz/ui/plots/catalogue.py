"""Every view, by the name that lecture files and `--view` use. A new view is a file and a row."""

from lrviz.core.run.scene import Scene
from lrviz.ui.plots.base.view import View
from lrviz.ui.plots.boundary.line import LineView
from lrviz.ui.plots.boundary.view import BoundaryView
from lrviz.ui.plots.calibration import CalibrationView
from lrviz.ui.plots.coin import CoinView
from lrviz.ui.plots.confusion import ConfusionView
from lrviz.ui.plots.cost import CostView
from lrviz.ui.plots.example_cost import ExampleCostView
from lrviz.ui.plots.images.base import ImageView
from lrviz.ui.plots.images.drawing import DrawingView
from lrviz.ui.plots.images.errors import ErrorsView
from lrviz.ui.plots.images.weights import WeightImagesView
from lrviz.ui.plots.landscape.view import LandscapeView, OtherLandscapeView
from lrviz.ui.plots.likelihood import LikelihoodView
from lrviz.ui.plots.log_odds import LogOddsView
from lrviz.ui.plots.parabola import ParabolaView
from lrviz.ui.plots.penalty_path import PenaltyPathView
from lrviz.ui.plots.point import PointView
from lrviz.ui.plots.roc import RocView
from lrviz.ui.plots.scores import ScoresView
from lrviz.ui.plots.sigmoid import SigmoidView
from lrviz.ui.plots.softmax import SoftmaxView
from lrviz.ui.plots.space.landscape import SolidLandscapeView
from lrviz.ui.plots.space.lift import LiftView
from lrviz.ui.plots.space.surface import SurfaceView
from lrviz.ui.plots.step import StepView
from lrviz.ui.plots.weight_bars import WeightBarsView
from lrviz.ui.plots.weights import WeightsView

VIEWS: dict[str, type[View]] = {
    "boundary": BoundaryView,
    "sigmoid": SigmoidView,
    "cost": CostView,
    "line": LineView,
    "point": PointView,
    "example-cost": ExampleCostView,
    "landscape": LandscapeView,
    "other-landscape": OtherLandscapeView,
    "step": StepView,
    "log-odds": LogOddsView,
    "likelihood": LikelihoodView,
    "weights": WeightsView,
    "softmax": SoftmaxView,
    "confusion": ConfusionView,
    "roc": RocView,
    "scores": ScoresView,
    "weight-bars": WeightBarsView,
    "penalty-path": PenaltyPathView,
    "calibration": CalibrationView,
    "surface": SurfaceView,
    "lift": LiftView,
    "landscape-3d": SolidLandscapeView,
    "coin": CoinView,
    "parabola": ParabolaView,
    "weight-images": WeightImagesView,
    "drawing": DrawingView,
    "errors": ErrorsView,
}


def views_for(scene: Scene) -> dict[str, type[View]]:
    """Those worth offering."""
    has_images = scene.setup.data.image_side
    return {
        name: view for name, view in VIEWS.items() if has_images or not issubclass(view, ImageView)
    }


def known(names: tuple[str, ...]) -> list[str]:
    """A hand-edited lecture may name a view that does not exist; the rest still show."""
    return [name for name in names if name in VIEWS] or (["boundary"] if names else [])
