"""Every public name. Importing this registers every function that a network can name."""

from nntoolbox.constructors.classic import (
    newcf,
    newelm,
    newff,
    newfftd,
    newfit,
    newlrn,
    newnarx,
    newnarxsp,
    newpr,
    sp2narx,
)
from nntoolbox.constructors.competitive import competlayer, lvqnet, newc, newlvq, newsom, selforgmap
from nntoolbox.constructors.dynamic import distdelaynet, elmannet, layrecnet, narnet, narxnet, timedelaynet
from nntoolbox.constructors.hopfield import newhop
from nntoolbox.constructors.linear import linearlayer, newlin, newlind, newp, perceptron
from nntoolbox.constructors.loops import adddelay, closeloop, openloop, removedelay
from nntoolbox.constructors.multilayer import cascadeforwardnet, feedforwardnet, fitnet, patternnet
from nntoolbox.constructors.radial import newgrnn, newpnn, newrb, newrbe
from nntoolbox.constructors.version2 import (
    deltalin,
    deltalog,
    deltatan,
    initff,
    initlin,
    initp,
    learnbp,
    simuff,
    simulin,
    simup,
    solvelin,
    trainbp,
    trainbpx,
    trainp,
    trainwh,
)
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import nntwarn
from nntoolbox.core.random import rand, randn, rng, setdemorandstream
from nntoolbox.core.sequences import cell, cell2mat, con2seq, num2cell, seq2con
from nntoolbox.core.state import release
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.datasets import iris_dataset, nngenc, prprob
from nntoolbox.engine.configuration import configure, isconfigured, unconfigure
from nntoolbox.engine.initialisation import init, initlay, initnw, initwb, revert
from nntoolbox.engine.preparation import preparets
from nntoolbox.engine.simulation import perform, sim
from nntoolbox.functions.initialisers import (
    initcon,
    initlvq,
    initsompc,
    initzero,
    midpoint,
    randnc,
    randnr,
    rands,
    randsmall,
)
from nntoolbox.functions.learning import (
    learncon,
    learngd,
    learngdm,
    learnh,
    learnhd,
    learnis,
    learnk,
    learnlv1,
    learnlv2,
    learnos,
    learnp,
    learnpn,
    learnsom,
    learnsomb,
    learnwh,
)
from nntoolbox.functions.linear import errsurf, maxlinlr
from nntoolbox.functions.performance import crossentropy, mae, mse, msereg, sae, sse
from nntoolbox.functions.sums import meanabs, meansqr, sumabs, sumsqr
from nntoolbox.functions.topology import gridtop, hextop, randtop, tritop
from nntoolbox.functions.transfer import (
    compet,
    dcompet,
    delliotsig,
    dhardlim,
    dhardlims,
    dhardlms,
    dlogsig,
    dnetinv,
    dposlin,
    dpurelin,
    dradbas,
    dradbasn,
    dsatlin,
    dsatlins,
    dsoftmax,
    dtansig,
    dtribas,
    elliotsig,
    hardlim,
    hardlims,
    logsig,
    netinv,
    poslin,
    purelin,
    radbas,
    radbasn,
    satlin,
    satlins,
    softmax,
    tansig,
    transfer_function,
    tribas,
)
from nntoolbox.functions.weighting import boxdist, dist, dotprod, linkdist, mandist, negdist, netprod, netsum, normprod
from nntoolbox.interchange import genFunction, load, save
from nntoolbox.model.network import Network, network
from nntoolbox.model.vectors import formwb, getwb, getx, separatewb, setwb, setx
from nntoolbox.optimizers.descent import traingd, traingda, traingdm, traingdx, trainrp, trainscg
from nntoolbox.optimizers.directions import trainbfg, traincgb, traincgf, traincgp, trainoss
from nntoolbox.optimizers.marquardt import trainbr, trainlm
from nntoolbox.optimizers.searches import srchbac, srchbre, srchcha, srchgol, srchhyb
from nntoolbox.plots import (
    barerr,
    gensim,
    hintonw,
    hintonwb,
    plotchar,
    plotconfusion,
    plotep,
    ploterr,
    ploterrcorr,
    ploterrhist,
    plotes,
    plotfit,
    plotinerrcorr,
    plotpc,
    plotperf,
    plotperform,
    plotpv,
    plotregression,
    plotresponse,
    plotroc,
    plotsom,
    plotsomhits,
    plotsomnc,
    plotsomnd,
    plotsomplanes,
    plotsompos,
    plotsomtop,
    plottrainstate,
    plotv,
    plotvec,
    plotwb,
    postreg,
    view,
)
from nntoolbox.processing.analysis import confusion, regression, roc
from nntoolbox.processing.division import divideblock, divideind, divideint, dividerand, dividetrain, dividevec
from nntoolbox.processing.processes import (
    fixunknowns,
    lvqoutputs,
    mapminmax,
    mapstd,
    processpca,
    removeconstantrows,
    removerows,
)
from nntoolbox.processing.scaling import postmnmx, poststd, premnmx, prepca, prestd, tramnmx, trapca, trastd
from nntoolbox.processing.series import fromnndata, gadd, gdivide, gmultiply, gnegate, gsqrt, gsubtract, tonndata
from nntoolbox.processing.utilities import combvec, concur, ind2vec, minmax, normc, normr, vec2ind
from nntoolbox.training.adapt import adapt, adaptwb
from nntoolbox.training.by_rules import trainb, trainbu, trainbuwb, trainc, trainr, trainru, trains
from nntoolbox.training.record import TrainingRecord
from nntoolbox.training.train import train

__all__ = [
    "Cell", "Network", "Struct", "StructArray", "TrainingRecord", "adapt", "adaptwb", "adddelay", "barerr", "boxdist",
    "cascadeforwardnet", "cell", "cell2mat", "closeloop", "combvec", "compet", "competlayer", "con2seq", "concur",
    "configure", "confusion", "crossentropy", "dcompet", "delliotsig", "deltalin", "deltalog", "deltatan", "dhardlim",
    "dhardlims", "dhardlms", "dist", "distdelaynet", "divideblock", "divideind", "divideint", "dividerand",
    "dividetrain", "dividevec", "dlogsig", "dnetinv", "dotprod", "dposlin", "dpurelin", "dradbas", "dradbasn",
    "dsatlin", "dsatlins", "dsoftmax", "dtansig", "dtribas", "elliotsig", "elmannet", "errsurf", "feedforwardnet",
    "fitnet", "fixunknowns", "formwb", "fromnndata", "gadd", "gdivide", "genFunction", "gensim", "getwb", "getx",
    "gmultiply", "gnegate", "gridtop", "gsqrt", "gsubtract", "hardlim", "hardlims", "hextop", "hintonw", "hintonwb",
    "ind2vec", "init", "initcon", "initff", "initlay", "initlin", "initlvq", "initnw", "initp", "initsompc", "initwb",
    "initzero", "iris_dataset", "isconfigured", "layrecnet", "learnbp", "learncon", "learngd", "learngdm", "learnh",
    "learnhd", "learnis", "learnk", "learnlv1", "learnlv2", "learnos", "learnp", "learnpn", "learnsom", "learnsomb",
    "learnwh", "linearlayer", "linkdist", "load", "logsig", "lvqnet", "lvqoutputs", "mae", "mandist", "mapminmax",
    "mapstd", "maxlinlr", "meanabs", "meansqr", "midpoint", "minmax", "mse", "msereg", "narnet", "narxnet", "negdist",
    "netinv", "netprod", "netsum", "network", "newc", "newcf", "newelm", "newff", "newfftd", "newfit", "newgrnn",
    "newhop", "newlin", "newlind", "newlrn", "newlvq", "newnarx", "newnarxsp", "newp", "newpnn", "newpr", "newrb",
    "newrbe", "newsom", "nngenc", "nntwarn", "normc", "normprod", "normr", "num2cell", "openloop", "patternnet",
    "perceptron", "perform", "plotchar", "plotconfusion", "plotep", "ploterr", "ploterrcorr", "ploterrhist", "plotes",
    "plotfit", "plotinerrcorr", "plotpc", "plotperf", "plotperform", "plotpv", "plotregression", "plotresponse",
    "plotroc", "plotsom", "plotsomhits", "plotsomnc", "plotsomnd", "plotsomplanes", "plotsompos", "plotsomtop",
    "plottrainstate", "plotv", "plotvec", "plotwb", "poslin", "postmnmx", "postreg", "poststd", "premnmx", "preparets",
    "prepca", "prestd", "processpca", "prprob", "purelin", "radbas", "radbasn", "rand", "randn", "randnc", "randnr",
    "rands", "randsmall", "randtop", "regression", "release", "removeconstantrows", "removedelay", "removerows",
    "revert", "rng", "roc", "sae", "satlin", "satlins", "save", "selforgmap", "separatewb", "seq2con",
    "setdemorandstream", "setwb", "setx", "sim", "simuff", "simulin", "simup", "softmax", "solvelin", "sp2narx",
    "srchbac", "srchbre", "srchcha", "srchgol", "srchhyb", "sse", "sumabs", "sumsqr", "tansig", "timedelaynet",
    "tonndata", "train", "trainb", "trainbfg", "trainbp", "trainbpx", "trainbr", "trainbu", "trainbuwb", "trainc",
    "traincgb", "traincgf", "traincgp", "traingd", "traingda", "traingdm", "traingdx", "trainlm", "trainoss", "trainp",
    "trainr", "trainrp", "trainru", "trains", "trainscg", "trainwh", "tramnmx", "transfer_function", "trapca", "trastd",
    "tribas", "tritop", "unconfigure", "vec2ind", "view",
]  # fmt: skip
