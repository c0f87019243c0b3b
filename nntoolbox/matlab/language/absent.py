"""What to say of a name that MATLAB may know and this package does not."""

import functools
from collections.abc import Iterable
from difflib import get_close_matches

from nntoolbox.core.declarations import script_names
from nntoolbox.core.errors import suggestion
from nntoolbox.exampledata.missing import why_missing

_WINDOW = "opens a window of MATLAB's own, and there are none here."
_REASONS = {
    f"{_WINDOW} Create and train the network with commands such as newff and train.": (
        "nntool nftool nprtool nctool ntstool nnstart nnd"
    ),
    f"{_WINDOW} Put the value or the file's name in the script.": (
        "uiopen uiimport uicontrol uimenu uitable uipanel uifigure guide guidata gui_mainfcn"
    ),
    f"{_WINDOW} Use any editor: a file is read anew each time that it is called.": "edit",
    "is not supported. Write keyboard where the file is to stop.": "dbstop dbstep dbstack dbclear",
    "is not supported. The command nntoolbox publish keeps a script's output, with its figures.": "diary publish",
    "reaches outside the script, which ported code never does.": (
        "system dos unix urlread urlwrite webread websave webwrite ftp sendmail"
    ),
    "needs MATLAB's timetables, which are not supported. Use a table with a datetime variable, and groupsummary.": (
        "timetable readtimetable writetimetable table2timetable array2timetable retime synchronize timerange"
    ),
    "needs MATLAB's .fig files, which are not supported. Use saveas with png or pdf.": "openfig hgload",
    "opens a file in one of MATLAB's windows, and there are none here. Use load for a MAT-file.": "open",
    "is not supported. Keep the times and the data in two arrays.": "timeseries",
    "can only be used inside a function, or with a function as its argument.": "nargin nargout",
    "is not among the plots here. In Python, use matplotlib.": (
        "polar polarplot ezpolar bar3 stem3 waterfall plotmatrix comet"
    ),
    "is a step inside MATLAB's own training functions. Use sim, perform and defaultderiv.": (
        "calca calca1 calce calce1 calcgx calcjx calcjejj calcpd calcperf calcgrad learnlm"
    ),
    "is not supported. Use mse, with net.performParam.regularization and normalization.": "mseregec msnereg",
    "is not supported. Use nbman, nbgrid or nbdist.": "neighb1d neighb2d",
    "is not supported. Use plotperform or ploterr.": "plottr plotlr plotbr",
    "is not supported. Use trainp, or newp with learnpn.": "trainpn",
    "is not supported. Use trainb for batches, or trainr for a sample at a time.": "trainwb trainwb1",
    "is not supported. Use set(gcf, 'Position', ...).": "setfsize",
    "is not supported. Use repmat.": "nncopy",
    "is not supported. Write the frames into a GIF, with rgb2ind and imwrite.": "VideoWriter avifile movie2avi",
    "is not supported. Use genFunction, which also takes an autoencoder.": "generateFunction generateSimulink",
    "is not supported. Use containers.Map.": "dictionary",
}
_TOOLBOXES = {
    "the deep-learning part of the toolbox": (
        "PyTorch or Keras",
        "trainNetwork trainnet trainingOptions dlnetwork dlarray imageInputLayer sequenceInputLayer featureInputLayer "
        "convolution2dLayer fullyConnectedLayer lstmLayer reluLayer softmaxLayer classificationLayer regressionLayer "
        "maxPooling2dLayer averagePooling2dLayer batchNormalizationLayer dropoutLayer gruLayer bilstmLayer tanhLayer "
        "sigmoidLayer leakyReluLayer flattenLayer convolution1dLayer layerGraph analyzeNetwork predictAndUpdateState "
        "augmentedImageDatastore deepNetworkDesigner resnet18 resnet50 vgg16 vgg19 squeezenet "
        "imageDatastore alexnet googlenet",
    ),
    "the further models of the Statistics and Machine Learning Toolbox": (
        "scikit-learn or statsmodels",
        "fitcensemble fitclinear fitcnet fitrgp fitPosterior "
        "fitrensemble fitrlinear fitrnet fitensemble fitglm fitnlm fitgmdist fitdist templateTree "
        "templateKNN bayesopt optimizableVariable svmtrain svmpredict svmclassify knnclassify "
        "linkage dendrogram evalclusters tsne plsregress lasso ridge stepwiselm stepwisefit nlinfit "
        "glmfit mnrfit relieff fscmrmr anova2 anovan",
    ),
    "the Fuzzy Logic Toolbox": (
        "scikit-fuzzy",
        "anfis genfis genfis1 genfis2 genfis3 evalfis readfis newfis mamfis addvar addmf addrule fcm subclust "
        "sugfis addInput addOutput addMF addRule anfisOptions genfisOptions anfisedit writefis plotmf gensurf trimf "
        "trapmf gaussmf gbellmf defuzz",
    ),
    "the rest of the optimisation toolboxes": (
        "scipy.optimize",
        "GlobalSearch MultiStart createOptimProblem optimproblem optimvar fgoalattain fminimax intlinprog lsqlin",
    ),
    "the rest of the Image Processing Toolbox": (
        "scikit-image",
        "adapthisteq watershed imfindcircles hough radon imwarp imregister activecontour ssim imsharpen "
        "bwskel bwtraceboundary col2im dctmtx im2int16 imboxfilt imlincomb imquantize imsplit imtranslate ind2gray "
        "multithresh otsuthresh rgb2ntsc imgaborfilt gabor poly2mask roipoly",
    ),
    "a signal, wavelet or control toolbox": (
        "scipy.signal, PyWavelets or python-control",
        "designfilt buttord mfcc wavedec wrcoef dwt tf ss lsim step c2d bode gensig iddata "
        "bandpower decimate envelope interp levinson peak2peak rceps specgram tukeywin zerocrossrate",
    ),
    "the Symbolic Math Toolbox": ("SymPy", "syms sym subs solve dsolve simplify vpa"),
    "Simulink": (
        "sim(net, P)",
        "simulink open_system load_system close_system new_system add_block simset set_param get_param "
        "nndata2sim sim2nndata getsiminit setsiminit trainbfgc",
    ),
    "the Parallel Computing Toolbox": (
        "a plain loop",
        "parpool matlabpool gpuArray gpuDevice gcp nndata2gpu gpu2nndata",
    ),
}
_REASONS |= {
    f"belongs to {toolbox}, which is not part of nntoolbox. In Python, use {instead}.": names
    for toolbox, (instead, names) in _TOOLBOXES.items()
}
_BY_NAME = {name: reason for reason, names in _REASONS.items() for name in names.split()}


def known_reason(name: str) -> str | None:
    """Why a name of MATLAB's is left out, if it is one that is known to be."""
    reason = _BY_NAME.get(name)
    return f"{name} {reason}" if reason else why_missing(name)


def why_absent(name: str, variables: Iterable[str] = ()) -> str:
    """The message for a name that is neither a variable nor a function."""
    return known_reason(name) or f"Undefined function or variable {name!r}.{_hint(name, frozenset(variables))}"


@functools.lru_cache(maxsize=256)
def _hint(name: str, variables: frozenset[str]) -> str:
    """A variable that is near or, failing that, a function that is very near."""
    functions = get_close_matches(name.lower(), script_names() - {name}, n=1, cutoff=0.8)
    return suggestion(name, sorted(variables - {name}) if len(name) > 3 else ()) or suggestion(name, functions)
