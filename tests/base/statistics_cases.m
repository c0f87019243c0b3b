% The Statistics Toolbox, in the form of base_cases.m. What Octave has otherwise than MATLAB is in test_statistics.py.
% Groups
[a, b] = grp2idx({'b'; 'a'; 'b'; 'c'}); [c, d, e] = grp2idx([1; 3; 3; 7]); f = crosstab([1 1 2 3 1]', [1 2 3 5 1]'); [g, h] = confusionmat([1 2 2 3]', [1 3 2 3]');
x = [S; A; 2 * A]; g = [1 2 1 2 1 2 2]'; [a, b, c] = grpstats(x, g, {'mean', 'std', 'max'}); d = tiedrank(v);
% Components, regression, clusters
x = [S; A; 1 1 2]; [a, b, c, d, e, f] = pca(x); [g, h, k] = pcacov(cov(x)); g = abs(g);
x = [ones(8, 1), (1:8)', sin(1:8)']; [a, b, c, d, e] = regress(v', x); [f, g] = regress(v', x, 0.1);
x = [v; sin(1:8)]'; [a, b, c, d] = kmeans(x, 2, 'Start', x([1 6], :)); [e, f] = kmeans(x, 2, 'Start', x([2 6], :), 'Distance', 'cityblock');
% Tests
y = [2 7 1 8 2 8 1 9]; [a, b, c, d] = ttest(v', 2); e = d.tstat; clear d; [f, g, h] = ttest(v', y', 'Tail', 'left', 'Alpha', 0.1); a = double(a); f = double(f);
y = [2 7 1 8 2 8]'; [a, b, c] = ttest2(v', y); [d, e, f] = ttest2(v', y, 'Vartype', 'unequal', 'Tail', 'right'); a = double(a); d = double(d); [g, h] = vartest2(v', y); g = double(g);
y = [2 7 1 8 2 8]; [a, b] = ranksum(v, y); c = ranksum([v v], [y y 9]); d = ranksum([v v], [y y 9], 'tail', 'left'); e = ranksum(v, y, 'tail', 'right');
x = [S; A; 1 1 2]; a = anova1(x, [], 'off'); b = anova1(v', [1 1 2 2 3 3 3 1]', 'off'); c = kruskalwallis(x, [], 'off'); d = friedman(x, 1, 'off'); e = friedman(x, 2, 'off');
x = sin(1:30)' * 2; [a, b, c] = kstest(x); [d, e, f] = kstest2(x, v' - 3); [g, h] = kstest2(x, v' - 3, 'tail', 'larger'); b = round(b * 1e10);
x = sin(1:200)' + cos((1:200)' .^ 2); [a, b, c] = chi2gof(x); a = double(a); d = c.O; e = c.E; f = c.df; clear c;
% Distributions and moments
x = [0.1 0.5 2]; p = [0.1 0.5 0.9]; a = [tpdf(x, 3); tcdf(x, 3); tinv(p, 3); chi2pdf(x, 3); chi2cdf(x, 3); chi2inv(p, 3); fpdf(x, 3, 5); fcdf(x, 3, 5); finv(p, 3, 5)];
x = [0.1 0.5 2]; p = [0.1 0.5 0.9]; a = [gampdf(x, 2, 3); gamcdf(x, 2, 3); gaminv(p, 2, 3); betapdf(p, 2, 3); betacdf(p, 2, 3); betainv(p, 2, 3); exppdf(x, 2); expcdf(x, 2); expinv(p, 2)];
x = [0.1 0.5 2]; p = [0.1 0.5 0.9]; a = [wblpdf(x, 2, 3); wblcdf(x, 2, 3); wblinv(p, 2, 3); lognpdf(x, 1, 2); logncdf(x, 1, 2); logninv(p, 1, 2); unifpdf(x, -1, 1); unifcdf(x, -1, 1); unifinv(p, -1, 1)];
p = [0.1 0.4 0.9]; a = [binopdf(0:2, 9, 0.3); binocdf(0:2, 9, 0.3); binoinv(p, 9, 0.3); poisspdf(0:2, 3); poisscdf(0:2, 3); poissinv(p, 3)];
a = skewness(v); b = skewness(S, 0); c = kurtosis(v); d = kurtosis(v, 0); e = mad(v); f = mad(S, 1); g = geomean(v); h = immse(A, 2 * A);
% Special functions
x = [0.5 2 30]; a = [besselj(2, x); bessely(0.5, x); besseli(1, x); besselk(1, x); besseli(1, x, 1); besselk(0, x, 1)]; b = besselj(0.5, -x); c = besselh(1, 2, x); d = besselj(0:2, [1; 2]);
x = [0.1 0.5 0.9]; a = [airy(0, x); airy(3, x); erfcinv(x); erfcx(x); beta(x, 2); betaln(x, 2); gammainc(x, 2); gammainc(x, 2, 'upper'); gammaincinv(x, 2); betainc(x, 2, 3); betaincinv(x, 2, 3); psi(x); psi(2, 0.5) * x; expint(x)]; [b, c] = ellipke(x);
