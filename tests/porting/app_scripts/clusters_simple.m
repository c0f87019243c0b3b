% Clustering, with the calls of nctool's simple script.
load simplecluster_dataset
x = simpleclusterInputs;

dimension1 = 4;
dimension2 = 4;
net = selforgmap([dimension1 dimension2]);

[net,tr] = train(net,x);
y = net(x);

view(net)
figure, plotsomtop(net)
figure, plotsomnc(net)
figure, plotsomnd(net)
figure, plotsomplanes(net)
figure, plotsomhits(net,x)
figure, plotsompos(net,x)
