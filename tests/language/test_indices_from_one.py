"""A script never meets an index from 0, wherever the toolbox's structs go."""

import pytest

TRAINED = (
    "x = 1:20; net = fitnet(2); net.trainParam.epochs = 1; net.divideFcn = 'divideblock'; "
    "[net, tr] = train(net, x, x); "
)


@pytest.mark.parametrize(
    "source",
    [
        "net.divideFcn = 'divideind'; net.divideParam = struct('trainInd', 3:10, 'valInd', 11:15, 'testInd', 16:19); "
        "[net, tr] = train(net, x, x); ok = isequal([tr.trainInd([1 end]), tr.testInd([1 end])], [3 10 16 19]);",
        "net.divideFcn = 'divideind'; p = net.divideParam; p.trainInd = 1:20; net.divideParam = p; "
        "ok = isequal(net.divideParam.trainInd, 1:20);",
        "net.divideFcn = 'divideind'; c = {net}; p.trainInd = 1:4; c{1}.('divideParam') = p; "
        "ok = isequal(c{1}.divideParam.trainInd, 1:4);",
        "net = fitnet(2); net.inputs{1}.processFcns = {'removerows'}; "
        "net.inputs{1}.processParams{1} = struct('ind', 1); "
        "net = configure(net, [1 2; 3 4], [1 2]); ok = net.inputs{1}.processSettings{1}.keep == 2;",
        "net = fitnet(2); net.inputs{1}.processFcns = {'removerows'}; "
        "net.inputs{1}.processParams = {struct('ind', 1)}; "
        "net = configure(net, [1 2; 3 4], [1 2]); ok = net.inputs{1}.processSettings{1}.keep == 2;",
        "runs(1) = tr; runs(2) = tr; runs(2).note = 1; ok = runs(1).trainInd(1) == 1 && runs(2).trainInd(1) == 1;",
        "s = rmfield(tr, 'stop'); t = setfield(tr, 'note', 1); ok = s.trainInd(1) == 1 && t.trainInd(1) == 1;",
        "s = cell2struct(struct2cell(tr), fieldnames(tr)); ok = s.trainInd(1) == 1;",
        "ok = ~isempty(strfind(evalc('disp(tr)'), 'testInd: [18 19 20]'));",
        "[y, ps] = removeconstantrows([1 1; 2 3]); s = rmfield(ps, 'name'); s.name = ps.name; "
        "ok = isequal(removeconstantrows('apply', [1 1; 4 5], s), [4 5]);",
        "two = network(2, 1, 1, [1 1], 0, 1); f = @configure; two = f(two, 'inputs', rand(3, 4), 2); "
        "ok = two.inputs{2}.size == 3;",
    ],
)
def test_indices(run_files, source):
    assert run_files(TRAINED + source)["ok"] is True
