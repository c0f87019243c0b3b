"""What a drawing call found when it ran, and what a port must do in the place of ``hold``.

matplotlib always adds to its axes. So a call that replaced a plot is written after ``plt.cla()``, and ``hold`` goes.
"""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from nntoolbox.core.declarations import MATLAB, TOOLBOX
from nntoolbox.plain.calls import Call, PlainForm, Statements, Written
from nntoolbox.plain.expressions import Expr, NotPlain, call
from nntoolbox.plain.forms import for_toolbox

# The left, top, right and bottom of a panel, as fractions of its figure.
Extent: TypeAlias = tuple[float, float, float, float]
WHOLE_FIGURE = (0.0, 0.0, 1.0, 1.0)


@dataclass(eq=False)
class Fate:
    """What the run later did with some axes, which a port must know early."""

    becomes_3d: bool = False  # matplotlib's are flat or solid for life
    is_drawn_over: bool = False  # they were held with an image in them, or something was added to it
    keeps_labels: bool = False  # they were held with labels or limits and no data


class Scene(NamedTuple):
    """The current figure and axes, just before a call."""

    figure: int  # its number, or that of the one that would be opened
    free_number: int  # what ``figure`` would open, or 0 if ``plt.figure()`` opens the same
    has_figure: bool
    has_diagram: bool
    fate: Fate
    panels: tuple[Extent, ...] = ()
    toolbox_plot: str = ""
    is_held: bool = False
    is_used: bool = False  # the axes have data, labels or chosen limits
    is_labelled: bool = False  # they have labels or chosen limits
    has_grid: bool = False
    was_3d: bool = False
    has_legend: bool = False
    is_inverted: bool = False  # y runs down
    logarithmic: str = ""  # which of x and y are
    has_colors: bool = False  # something in the axes takes its colours from the colour map
    has_color_map: bool = False  # one was chosen
    color_count: int = 256
    first_index: int | None = None  # of the colour map, if an image's values are its rows
    charts: tuple[str, ...] = ()  # the type of each thing that a legend would describe

    @property
    def is_3d(self) -> bool:
        return self.was_3d or self.fate.becomes_3d


def overlap(a: Extent, b: Extent) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


class Stage:
    """The scenes of one call, and the lines that must go before it."""

    def __init__(self, given: Call) -> None:
        self.given, self.lines = given, list[str]()
        self.scenes = [scene for scene in given.watched if isinstance(scene, Scene)]

    @property
    def is_3d(self) -> bool:
        return any(scene.is_3d for scene in self.scenes)

    def enter_figure(self) -> None:
        """pyplot would draw over a network's diagram, if that is the only figure."""
        if any(scene.has_diagram and not scene.has_figure for scene in self.scenes):
            numbers = {scene.figure for scene in self.scenes}
            if all(not scene.has_figure and not scene.free_number for scene in self.scenes):
                self.lines.append("plt.figure()")
            elif len(numbers) == 1:
                self.lines.append(f"plt.figure({numbers.pop()})")
            else:
                raise NotPlain

    def enter_axes(self) -> None:
        """For a call that adds to the axes as they are."""
        self.enter_figure()
        if any(scene.is_3d and not scene.panels for scene in self.scenes):
            self.lines.append('plt.subplot(projection="3d")')

    def make_room(self, is_3d: bool = False) -> None:
        """For a new plot, which replaces what is there unless that is held."""
        self.enter_figure()
        replacing = [scene for scene in self.scenes if scene.panels and not scene.is_held]
        is_anew = any(
            scene.toolbox_plot or (scene.was_3d != is_3d and not scene.fate.becomes_3d) for scene in replacing
        )
        is_erased = is_anew or any(scene.is_used for scene in replacing)
        if is_erased and any(scene.is_held and scene.is_used for scene in self.scenes):
            raise NotPlain
        if is_anew and not all(scene.toolbox_plot or scene.panels in ((), (WHOLE_FIGURE,)) for scene in self.scenes):
            raise NotPlain
        is_opened = is_anew or any(not scene.panels for scene in self.scenes)
        opens_3d = is_opened and (is_3d or any(scene.fate.becomes_3d for scene in self.scenes))
        self.lines += ["plt.clf()"] if is_anew else []
        self.lines += ['plt.subplot(projection="3d")'] if opens_3d else []
        self.lines += ["plt.cla()"] if is_erased and not is_anew else []

    def flush(self) -> None:
        while self.lines:
            self.given.before(self.lines.pop(0))

    def written(self, made: Expr | list[str]) -> Written:
        if not self.given.wanted:
            return Statements([*self.lines, *([made.text] if isinstance(made, Expr) else made)])
        if not isinstance(made, Expr) or self.given.wanted > 1:
            raise NotPlain
        self.flush()
        return made

    def prepare_exact_plot(self) -> None:
        """A plot that stays a call of `nntoolbox.matlab` must be told if it is held."""
        self.flush()
        if any(scene.is_held and (scene.is_used or scene.has_grid) for scene in self.scenes):
            self.given.before(f'{self.given.imported(MATLAB, "hold")}("on")')


def toolbox_call(name: str, given: Call, *more: str) -> Expr:
    arguments = (for_toolbox(argument, given.is_careful) for argument in given.arguments)
    return call(given.imported(TOOLBOX, name), *arguments, *more)


def follows_hold(name: str) -> PlainForm:
    """A plot of the toolbox's replaces what the axes show, unless it is given them."""

    def form(given: Call) -> Written:
        stage = Stage(given)
        if not any(scene.is_held and (scene.is_used or scene.has_grid) for scene in stage.scenes):
            raise NotPlain
        stage.make_room(stage.is_3d)
        return stage.written(toolbox_call(name, given, "ax=plt.gca()"))

    return form
