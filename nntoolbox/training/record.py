"""`tr`, the record of a training run."""

from nntoolbox.core.arrays import Array, Indices
from nntoolbox.core.declarations import python_only
from nntoolbox.core.struct import Struct
from nntoolbox.processing.division import INDEX_FIELDS


@python_only()
class TrainingRecord(Struct):
    """What `train` did, in MATLAB's fields. Those with a value per epoch are 1-D, and sample indices count from 0.

    Parameters
    ----------
    fields, **named : optional
        The fields to start with, as for `Struct`. `train` makes the record for you.

    Attributes
    ----------
    stop : str
        Why training ended.
    num_epochs, best_epoch : int
        How many epochs were run, and the one whose weights were returned.
    epoch, time : arrays of num_epochs + 1
        Each epoch's number, from 0 for the starting weights, and the seconds until then.
    perf, vperf, tperf : arrays of num_epochs + 1
        The performance on the training, validation and test sets; NaN for a set that is empty.
    best_perf, best_vperf, best_tperf : float
        Those at `best_epoch`.
    val_fail, gradient, mu, lr : arrays of num_epochs + 1
        The validation failures in a row, and the training function's own values. `states` lists those there are.
    trainInd, valInd, testInd : arrays of indices
        The samples of each set, as in ``P[:, tr.testInd]``.
    trainMask, valMask, testMask : Cells shaped like the targets
        1 for a target in the set, and otherwise NaN.

    Examples
    --------
    >>> net, tr = train(newp([[0, 1]], 1), [0, 1], [0, 1])
    >>> tr.stop
    'Performance goal met.'
    >>> tr.perf
    array([0.5, 0.5, 0. ])
    """

    __index_fields__ = INDEX_FIELDS

    stop: str
    num_epochs: int
    best_epoch: int
    best_perf: float
    best_vperf: float
    best_tperf: float
    trainInd: Indices
    valInd: Indices
    testInd: Indices
    epoch: Array
    time: Array
    perf: Array
    vperf: Array
    tperf: Array
    gradient: Array
    val_fail: Array
