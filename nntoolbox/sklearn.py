"""A regressor and a classifier for scikit-learn's pipelines and searches. Here samples are rows."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nntoolbox.constructors.multilayer import feedforwardnet, patternnet
from nntoolbox.core.arrays import Array, as_number
from nntoolbox.core.errors import ArgumentError, UnknownNameError, suggestion
from nntoolbox.core.random import rng
from nntoolbox.core.struct import Struct, fields_of
from nntoolbox.core.workspace import Workspace, entered
from nntoolbox.model.network import Network
from nntoolbox.training.algorithm import Algorithm
from nntoolbox.training.loop import INTERRUPTED
from nntoolbox.training.train import train

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin, RegressorMixin
    from sklearn.utils import check_random_state
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError("nntoolbox.sklearn needs scikit-learn 1.6 or later: pip install -U scikit-learn") from error

__all__ = ["NetworkClassifier", "NetworkRegressor"]


class _NetworkEstimator(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self,
        hiddenSizes: Any = 10,
        trainFcn: str = "trainlm",
        *,
        transferFcn: str = "tansig",
        epochs: int | None = None,
        valRatio: float = 0.15,
        trainParam: Mapping[str, Any] | None = None,
        random_state: Any = None,
    ) -> None:
        self.hiddenSizes = hiddenSizes
        self.trainFcn = trainFcn
        self.transferFcn = transferFcn
        self.epochs = epochs
        self.valRatio = valRatio
        self.trainParam = trainParam
        self.random_state = random_state

    def _new_network(self) -> Network:
        raise NotImplementedError

    def _train(self, X: Array, targets: Array) -> None:
        # The result must not depend on the process, the thread or the release that happens to be selected there.
        with entered(Workspace()):
            rng(self._seed())
            net, record = train(self._prepared(self._new_network()), X.T, targets)
        if record.stop == INTERRUPTED:
            raise KeyboardInterrupt  # A search must stop, not go on to the next fit with this one half trained.
        self.net_, self.tr_, self.n_iter_ = net.copy(), record, record.num_epochs

    def _seed(self) -> int:
        if isinstance(self.random_state, Integral):
            return int(self.random_state)
        return int(check_random_state(self.random_state).randint(1, 2**31 - 1))

    def _prepared(self, net: Network) -> Network:
        owner = type(self).__name__
        if "goal" not in net.trainParam:
            raise ArgumentError(f"{owner}: {net.trainFcn} does not learn from targets. Choose another trainFcn.")
        for layer in list(net.layers)[:-1]:
            layer.transferFcn = self.transferFcn
        share = as_number(self.valRatio, f"{owner}: valRatio")
        if not 0 <= share < 1:
            raise ArgumentError(f"{owner}: valRatio must be at least 0 and below 1, got {share:g}.")
        net.divideParam = Struct(trainRatio=1 - share, valRatio=share, testRatio=0)
        given = fields_of(self.trainParam or {}, f"{owner}: trainParam")
        # On large noisy data trainlm would creep on for hundreds of epochs, for a gain in the fourth digit.
        usual = 100 if net.trainFcn == "trainlm" else 1000
        epochs = usual if self.epochs is None else self.epochs
        for name, value in {"showWindow": False, "epochs": epochs, **given}.items():
            if name not in net.trainParam:
                hint = suggestion(name, net.trainParam)
                raise UnknownNameError(f"{owner}: {net.trainFcn} has no parameter {name!r}.{hint}")
            net.trainParam[name] = value
        return net

    def _outputs(self, X: Any) -> Array:
        check_is_fitted(self)
        outputs: Array = self.net_(validate_data(self, X, dtype=np.float64, reset=False).T).T
        return outputs


class NetworkRegressor(MultiOutputMixin, RegressorMixin, _NetworkEstimator):  # type: ignore[misc]
    """`feedforwardnet` as a scikit-learn regressor. It scales its inputs and targets itself.

    Parameters
    ----------
    hiddenSizes : int or sequence of int
        The neurons of each hidden layer.
    trainFcn : str
        Any trainer that learns from targets, such as ``"trainlm"``, ``"trainbr"`` or ``"trainscg"``.
    transferFcn : str
        The hidden layers' transfer function.
    epochs : int, optional
        The most epochs to train for: by default 100 for ``"trainlm"``, and otherwise 1000.
    valRatio : float
        The share of the samples that is held out to stop training early.
    trainParam : dict, optional
        Further parameters of the trainer, such as ``{"max_fail": 20}``.
    random_state : int, RandomState or None
        A whole number gives the network that ``rng(random_state)`` would. The global stream is never touched.

    Attributes
    ----------
    net_ : Network
        The trained network, whose samples are columns.
    tr_ : TrainingRecord
    n_iter_ : int
        The epochs that were run.

    Examples
    --------
    >>> X = np.linspace(0, 3, 50).reshape(-1, 1)
    >>> model = NetworkRegressor(5, random_state=0).fit(X, np.sin(X).ravel())
    >>> model.predict([[1.0]]).round(2)
    array([0.84])
    """

    def _new_network(self) -> Network:
        return feedforwardnet(self.hiddenSizes, self.trainFcn)

    def fit(self, X: Any, y: Any) -> Self:
        """Train a new network on samples `X` (Q x R) and targets `y` (Q, or Q x U)."""
        X, y = validate_data(self, X, y, dtype=np.float64, multi_output=True, y_numeric=True, ensure_min_samples=2)
        self._target_shape = y.shape[1:]
        self._train(X, y.reshape(len(X), -1).T)
        return self

    def predict(self, X: Any) -> Array:
        """The outputs for samples `X`, shaped as the targets were."""
        return self._outputs(X).reshape(-1, *self._target_shape)


class NetworkClassifier(ClassifierMixin, _NetworkEstimator):  # type: ignore[misc]
    """`patternnet` as a scikit-learn classifier, with a softmax output for each class.

    It has the parameters and attributes of `NetworkRegressor`, and ``classes_``. It minimises the cross-entropy,
    or the mean squared error under ``"trainlm"`` and ``"trainbr"``.

    Examples
    --------
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["same", "other", "other", "same"]
    >>> NetworkClassifier(4, valRatio=0, random_state=0).fit(X, y).predict(X).tolist()
    ['same', 'other', 'other', 'same']
    """

    def __init__(
        self,
        hiddenSizes: Any = 10,
        trainFcn: str = "trainscg",
        *,
        transferFcn: str = "tansig",
        epochs: int | None = None,
        valRatio: float = 0.15,
        trainParam: Mapping[str, Any] | None = None,
        random_state: Any = None,
    ) -> None:
        super().__init__(
            hiddenSizes, trainFcn, transferFcn=transferFcn, epochs=epochs, valRatio=valRatio, trainParam=trainParam,
            random_state=random_state,
        )  # fmt: skip

    def _new_network(self) -> Network:
        net = patternnet(self.hiddenSizes, self.trainFcn)
        if Algorithm.find(net.trainFcn, "trainFcn").needs_squares:
            net.performFcn = "mse"
        return net

    def fit(self, X: Any, y: Any) -> Self:
        """Train a new network on samples `X` (Q x R) and their labels `y` (Q)."""
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        classes, numbers = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise ArgumentError("NetworkClassifier: y holds only one class; it needs at least two.")
        self._train(X, (np.arange(len(classes))[:, None] == numbers).astype(float))
        self.classes_ = classes
        return self

    def predict_proba(self, X: Any) -> Array:
        """For each sample, the probability of each of ``classes_``."""
        return self._outputs(X)

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class of each sample."""
        winners = self._outputs(X).argmax(axis=1)
        labels: NDArray[Any] = self.classes_[winners]
        return labels
