% Clustering, with the calls of nctool's advanced script.
load iris_dataset
x = irisInputs;

dimension1 = 4;
dimension2 = 4;
net = selforgmap([dimension1 dimension2]);
net.plotFcns = {'plotsomtop','plotsomnc','plotsomnd', ...
    'plotsomplanes', 'plotsomhits', 'plotsompos'};

[net,tr] = train(net,x);
y = net(x);

view(net)
figure, plotsomtop(net)
figure, plotsomnc(net)
figure, plotsomnd(net)
figure, plotsomplanes(net)
figure, plotsomhits(net,x)
figure, plotsompos(net,x)

if (true)
    genFunction(net,'myNeuralNetworkFunction');
    y2 = myNeuralNetworkFunction(x);
end
if (true)
    genFunction(net,'myNeuralNetworkFunction','MatrixOnly','yes');
    y3 = myNeuralNetworkFunction(x);
end
if (true)
    gensim(net);
end
