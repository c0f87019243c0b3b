"""The toolbox's figures. matplotlib is loaded when the first one is drawn.

A plot that fills a figure returns that `Figure`; one that follows ``hold`` and ``subplot`` returns the list of
matplotlib artists that it added. Each takes ``ax=`` to draw in axes of your own.
"""

from nntoolbox.plots.classes import plotconfusion, plotroc
from nntoolbox.plots.diagram import gensim, view
from nntoolbox.plots.error_surface import plotep, plotes
from nntoolbox.plots.fits import ploterrhist, plotfit, plotregression, postreg
from nntoolbox.plots.maps import plotsomhits, plotsomnc, plotsomnd, plotsomplanes, plotsompos, plotsomtop
from nntoolbox.plots.progress import barerr, ploterr, plotperf, plotperform, plottrainstate
from nntoolbox.plots.series import ploterrcorr, plotinerrcorr, plotresponse
from nntoolbox.plots.vectors import plotpc, plotpv, plotsom, plotv, plotvec
from nntoolbox.plots.weights import hintonw, hintonwb, plotchar, plotwb

__all__ = [
    "barerr",
    "gensim",
    "hintonw",
    "hintonwb",
    "plotchar",
    "plotconfusion",
    "plotep",
    "ploterr",
    "ploterrcorr",
    "ploterrhist",
    "plotes",
    "plotfit",
    "plotinerrcorr",
    "plotpc",
    "plotperf",
    "plotperform",
    "plotpv",
    "plotregression",
    "plotresponse",
    "plotroc",
    "plotsom",
    "plotsomhits",
    "plotsomnc",
    "plotsomnd",
    "plotsomplanes",
    "plotsompos",
    "plotsomtop",
    "plottrainstate",
    "plotv",
    "plotvec",
    "plotwb",
    "postreg",
    "view",
]
