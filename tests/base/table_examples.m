%% making
% Each section runs in a new MATLAB. Octave has no tables, so the expected values are those of MATLAB's documented rules
% and examples, or are worked out beside them with plain arrays.
Age = [38; 43; 38]; Name = {'Smith'; 'Johnson'; 'Wu'}; BP = [124 93; 109 77; 125 83];
T = table(Name, Age, Age * 2, BP);
assert(isequal(T.Properties.VariableNames, {'Name', 'Age', 'Var3', 'BP'}));
assert(isequal(size(T), [3 4]) && height(T) == 3 && width(T) == 4 && istable(T) && strcmp(class(T), 'table'));
assert(isequal(T{:, 2:end}, [Age, Age * 2, BP]) && isequal(T.(2), Age) && isequal(T.('BP')(2, :), [109 77]));
assert(isequal(T(T.Age < 40, {'Name'}).Name, {'Smith'; 'Wu'}) && isequal(T(:, vartype('numeric')), T(:, 2:4)));
Age(1) = 0; U = T; U.Age(2) = 1; U.Name{1} = 'x';
assert(isequal(T.Age, [38; 43; 38]) && strcmp(T.Name{1}, 'Smith'));
P = table('Size', [2 3], 'VariableTypes', ["double", "string", "datetime"], 'VariableNames', ["a", "b", "c"]);
assert(isequal(ismissing(P), logical([0 1 1; 0 1 1])));
assert(isequal(cell2table(table2cell(T), 'VariableNames', T.Properties.VariableNames), T));
assert(isequal(struct2table(table2struct(T)), T) && isequal(struct2table(table2struct(T, 'ToScalar', true)), T));
A = magic(3); assert(isequal(array2table(A).Properties.VariableNames, {'A1', 'A2', 'A3'}));
assert(isequal(table2array(array2table(A)), A));

%% assigning
T = table([1; 2], {'a'; 'b'}, 'VariableNames', {'n', 't'});
T(end+1, :) = {3, 'c'}; T = [T; {4, 'd'}]; T{1, 'n'} = 10; T.m = T.n + 1; T.z(:) = 7; T{:, {'m', 'z'}} = T{:, {'m', 'z'}} * 2;
assert(isequal(T{:, [1 3 4]}, [10 22 14; 2 6 14; 3 8 14; 4 10 14]) && isequal(T.t, {'a'; 'b'; 'c'; 'd'}));
T(2:3, :) = []; T.z = []; T(:, 'm') = []; T.n(4) = 5;
assert(isequal(T.n, [10; 4; 0; 5]) && isequal(size(T), [4 2]) && isempty(T.t{4}));
R = table(); for k = 1:3, R.k(k) = k; R.s(k) = "run " + k; R.c{k} = 1:k; end
assert(isequal(R.k, [1; 2; 3]) && R.s(3) == "run 3" && isequal(R.c{2}, [1 2]));
E = []; for k = 1:2, E = [E; table(k)]; end
F = cell2table(cell(0, 2), 'VariableNames', {'a', 'b'}); F = [F; {1, 'x'}]; G(2, :) = F;
assert(isequal(E.k, [1; 2]) && isequal(F.b, {'x'}) && isequal(G.a, [0; 1]));
s.T = E; s.T.k(1) = 9; c = {E}; c{1}.j = [5; 6];
assert(isequal(s.T.k, [9; 2]) && isequal(E.k, [1; 2]) && width(c{1}) == 2);

%% names
T = table([1; 2], [3; 4], 'RowNames', {'x', 'y'});
T.Properties.VariableNames{'Var2'} = 'b'; T.Properties.VariableNames(1) = "a"; T.Properties.VariableUnits{'b'} = 'kg';
T{'z', :} = [5 6];
assert(T{'y', 'b'} == 4 && isequal(T.Row, {'x'; 'y'; 'z'}) && isequal(T.Variables, [1 3; 2 4; 5 6]));
assert(isequal(T(:, [2 1]).Properties.VariableUnits, {'kg', ''}));
w = [7; 8; 9]; names = @(t) strjoin(t.Properties.VariableNames);
assert(strcmp(names(addvars(T, w, 'Before', 'b')), 'a w b') && strcmp(names(movevars(T, 'a', 'After', 'b')), 'b a'));
assert(strcmp(names(renamevars(T, "a", "my a")), 'my a b') && strcmp(names(removevars(T, 1)), 'b'));
assert(strcmp(names(splitvars(mergevars(T, 1:2, 'NewVariableName', 'm'))), 'm_1 m_2') && strcmp(names([T, table(w)]), 'a b w'));
assert(isequal(head(T, 2).a, [1; 2]) && tail(T, 1).a == 5 && isequal(sortrows(T, 'RowNames', 'descend').a, [5; 2; 1]));

%% order
A = [2 1; 1 5; 2 0; NaN 3; 1 5]; T = array2table(A);
[S, i] = sortrows(T, [1 -2]); [B, j] = sortrows(A, [1 -2]);
assert(isequaln(S{:, :}, B) && isequal(i, j));
[U, ia, ic] = unique(T([1:3 5], :)); assert(isequal(U{:, :}, [1 5; 2 0; 2 1]) && isequal(ic, [3; 1; 2; 1]));
assert(isequal(ismember(T, T(2, :)), logical([0; 1; 0; 0; 1])) && isequal(setdiff(U, T(1, :)), U(1:2, :)));
assert(isequal(topkrows(T, 2, 'A2').A2, [5; 5]) && isequal(union(U(3, :), U(1:2, :)), U));

%% joins
L = table({'a'; 'b'; 'c'; 'e'; 'h'}, [1; 2; 3; 11; 17], 'VariableNames', {'Key1', 'Var1'});
R = table({'a'; 'b'; 'd'; 'e'}, [4; 5; 6; 7], 'VariableNames', {'Key1', 'Var2'});
[I, il, ir] = innerjoin(L, R); assert(isequal(I{:, 2:3}, [1 4; 2 5; 11 7]) && isequal([il ir], [1 1; 2 2; 4 4]));
O = outerjoin(L, R); assert(isequal(O.Properties.VariableNames, {'Key1_L', 'Var1', 'Key1_R', 'Var2'}));
M = outerjoin(L, R, 'MergeKeys', true);
assert(isequal([M.Key1{:}], 'abcdeh') && isequaln(M{:, 2:3}, [1 4; 2 5; 3 NaN; NaN 6; 11 7; 17 NaN]));
assert(height(outerjoin(L, R, 'Type', 'left')) == 5 && isequal(join(L([4 1 1], :), R).Var2, [7; 4; 4]));

%% groups
g = {'m'; 'f'; 'm'; ''; 'f'}; x = [1; 2; NaN; 4; 6]; T = table(g, x);
[G, id] = findgroups(g); assert(isequaln(G, [2; 1; 2; NaN; 1]) && isequal(id, {'f'; 'm'}));
[top, at] = splitapply(@max, x, G); assert(isequal([top at], [6 2; 1 1]));
S = groupsummary(T, 'g', {'mean', 'nummissing'}); assert(isequal(S{:, 2:4}, [2 4 0; 2 1 1; 1 4 0]));
assert(height(groupsummary(T, 'g', 'IncludeMissingGroups', false)) == 2 && isequal(groupcounts(T, 'g').Percent, [40; 40; 20]));
assert(isequal(groupsummary(T, 'x', [0 3 10], 'IncludeMissingGroups', false).GroupCount, [2; 2]));
assert(isequal(groupsummary(x, [1; 1; 2; 2; 2], 'sum'), [3; 10]));
assert(isequaln(varfun(@sum, T, 'GroupingVariables', 'g').sum_x, [8; NaN]));
assert(isequal(varfun(@isnumeric, T, 'OutputFormat', 'uniform'), [false true]));
assert(isequaln(rowfun(@(v) 2 * v, T, 'InputVariables', 'x', 'OutputVariableNames', 'y').y, 2 * x));
s = summary(T); assert(s.x.Median == 3 && s.x.NumMissing == 1);
[N, C, S] = normalize(T, 'DataVariables', 'x'); assert(isequaln(N.x, normalize(x)) && C.x == 3.25);
assert(isequaln(normalize(T, 'center', C, 'scale', S, 'DataVariables', 'x'), N));

%% missing
A = [NaN 1 NaN NaN 7 NaN];
assert(isequaln(fillmissing(A, 'previous'), [NaN 1 1 1 7 7]) && isequaln(fillmissing(A, 'next'), [1 1 7 7 7 NaN]));
assert(isequal(fillmissing(A, 'nearest'), [1 1 1 7 7 7]) && isequal(fillmissing(A, 'linear'), -1:2:9));
assert(isequal(fillmissing(A, 'linear', 'EndValues', 'nearest'), [1 1 3 5 7 7]));
assert(isequal(fillmissing(A, 'movmean', 3), [1 1 1 7 7 7]) && isequal(rmmissing(A), [1 7]));
assert(isequal(fillmissing([NaN 2; 3 NaN], 'constant', [10 20]), [10 2; 3 20]));
T = standardizeMissing(table([1; -99; 3], {'a'; 'b'; 'N/A'}, ["x"; "y"; "z"]), {-99, 'N/A'});
assert(isequal(ismissing(T), logical([0 0 0; 1 0 0; 0 1 0])) && height(rmmissing(T)) == 1 && width(rmmissing(T, 2)) == 1);
assert(isequal(fillmissing(T, 'constant', 0, 'DataVariables', @isnumeric).Var1, [1; 0; 3]));
assert(isequal(fillmissing(T, 'previous').Var2, {'a'; 'b'; 'b'}));
x = [1 missing]; s = ["a" missing]; s(4) = "<missing>";
assert(isnan(x(2)) && isequal(ismissing(s), logical([0 1 1 0])) && ismissing(s(2) + "a") && s(2) ~= s(2));
assert(isequal(ismissing(sort(["b" missing "a"])), logical([0 0 1])) && isequal(strlength(strings(1, 2)), [0 0]));

%% outliers
A = [57 59 60 100 59 58 57 58 300 61 62 60 62 58 57];
assert(isequal(find(isoutlier(A)), [4 9]) && isequal(find(isoutlier(A, 'mean')), 9));
assert(isequal(find(isoutlier(A, 'quartiles')), [4 9]) && isequal(find(isoutlier(A, 'grubbs')), [4 9]));
assert(isequal(find(isoutlier(A, 'gesd')), [4 9]) && isequal(find(isoutlier(A, 'movmedian', 5)), [4 9]));
[~, lower, upper, centre] = isoutlier(A); assert(centre == 59 && abs(upper - 59 - 3 * 1.4826 * 2) < 1e-4);
B = filloutliers(A, 'linear'); assert(isequal(B([4 9]), [59.5 59.5]) && max(filloutliers(A, 'clip')) == upper);
assert(height(rmoutliers(table(A', (1:15)'))) == 13);

%% categorical
c = categorical({'r', 'b', ''; 'r', 'g', 'b'});
assert(isequal(categories(c), {'b'; 'g'; 'r'}) && isequaln(double(c), [3 1 NaN; 3 2 1]));
assert(isequal(countcats(c), [0 1 1; 0 1 0; 2 0 0]) && isequal(c == 'r', logical([1 0 0; 1 0 0])) && isundefined(c(1, 3)));
c(1, 3) = 'w'; d = [c(1, :), categorical({'a'})]; assert(isequal(categories(d)', {'b', 'g', 'r', 'w', 'a'}));
assert(isequal(cellstr(unique(d)), {'b', 'r', 'w', 'a'}) && mode(c(:, 1)) == "r" && ismember('w', d));
o = categorical([3 1 2], 1:3, {'low', 'mid', 'high'}, 'Ordinal', true);
assert(isequal(o >= 'mid', logical([1 0 1])) && max(o) == 'high' && isequal(string(sort(o)), ["low" "mid" "high"]));
assert(isequal(onehotencode(o, 1), [0 1 0; 0 0 1; 1 0 0]) && isequal(string(onehotdecode(onehotencode(o, 1), categories(o), 1)), string(o)));
assert(isequal(categories(mergecats(o, {'low', 'mid'}, 'x')), {'x'; 'high'}) && isequal(double(reordercats(d)), [4 2 5 1]));
assert(isequal(categories(categorical([10 2.5])), {'2.5'; '10'}) && isequal(double(nominal({'b'; 'a'})), [2; 1]));
assert(isequaln(discretize([1 2 6 9], [0 2 6]), [1 2 2 NaN]) && discretize(3, [0 2 6], 'categorical') == '[2, 6]');
switch o(1), case {'mid', 'high'}, hit = true; otherwise, hit = false; end
assert(hit && strcmp(sprintf('%s', o(2)), 'low') && isequal(size(repmat(o', 1, 2)), [3 2]));

%% dates
t = datetime(2020, 1, 31, 13, 5, 9);
assert(strcmp(char(t), '31-Jan-2020 13:05:09') && strcmp(char(t, 'eee, MMMM d, yy h:mm a'), 'Fri, January 31, 20 1:05 PM'));
assert(abs(datenum(t) - datenum(2020, 1, 31, 13, 5, 9)) < 1e-9 && isequal(datevec(t), [2020 1 31 13 5 9]));
assert(t == datetime(datenum(t), 'ConvertFrom', 'datenum') && t == datetime('31/01/2020 13:05:09') && t > '2020-01-31');
assert(t == datetime("20200131-130509", 'InputFormat', 'yyyyMMdd-HHmmss') && posixtime(t) == 1580475909);
assert(day(t + calmonths(1)) == 29 && month(t + 30) == 3 && t.Year == 2020 && day(t, 'dayofweek') == 6 && week(t) == 5);
assert(exceltime(datetime(2020, 1, 1)) == 43831 && datetime(43831, 'ConvertFrom', 'excel') == datetime(2020, 1, 1));
r = datetime(2020, 1, 31):calmonths(1):datetime(2020, 4, 30); assert(isequal(day(r), [31 29 31 30]));
assert(isequal(days(diff(r)), [29 31 30]) && numel(t:hours(6):t + 1) == 5 && isequal(calmonths(caldiff(r(1:2))), 1));
assert(strcmp(char(dateshift(t, 'end', 'quarter')), '31-Mar-2020') && day(dateshift(t, 'dayofweek', 'Monday')) == 3);
assert(strcmp(char(between(t, datetime(2021, 3, 5, 14, 5, 9))), '1y 1mo 5d 1h 0m 0s'));
r(6) = t; assert(isequal(isnat(r), logical([0 0 0 0 1 0])) && min(r) == r(1) && sum(isbetween(r, t, r(3))) == 3);
r.Format = 'yyyy-MM'; r.Day = 1; assert(string(r(2)) == "2020-02" && day(r(2)) == 1);
n = 0; for each = r(1):r(2), n = n + 1; end
assert(n == 32 && strcmp(datestr(t, 'yyyy-mm-dd'), '2020-01-31') && "on " + r(1) == "on 2020-01");
z = datetime(2020, 3, 28, 12, 0, 0, 'TimeZone', 'Europe/Paris'); assert(hours((z + caldays(1)) - z) == 23);
z.TimeZone = 'UTC'; assert(hour(z) == 11);

%% durations
d = hours(1.5) + minutes(15);
assert(strcmp(char(d), '1.75 hr') && minutes(d) == 105 && strcmp(char(duration(26, 3, 4.5), 'dd:hh:mm:ss.S'), '01:02:03:04.5'));
assert(d / minutes(35) == 3 && seconds(sum(seconds(1:4) * 2)) == 20 && duration('01:45:00') == d && -d < 0);
assert(isequal(hours(hours(0):hours(2):hours(5)), [0 2 4]) && days(years(1)) == 365.2425);
assert(hours(round(d, 'hours')) == 2 && seconds(floor(seconds(2.7))) == 2 && minutes(mod(d, hours(1))) == 45);

%% texts
assert(isequal(join(["a" "b"; "c" "d"], "-"), ["a-b"; "c-d"]) && strcmp(extractBefore('run_12', '_'), 'run'));
assert(isequal(extractAfter(["a.b" "c.d"], "."), ["b" "d"]) && isequal(extractBetween('<a><b>', '<', '>'), {'a'; 'b'}));
assert(strcmp(pad('7', 3, 'left', '0'), '007') && count("banana", "an") == 2 && matches("Ab", "ab", 'IgnoreCase', true));

%% names_as_subscripts
Age = (1:300)'; Name = cellstr("P" + Age); BP = [Age, 2 * Age]; T = table(Age, Name, BP, 'RowNames', cellstr("r" + Age));
assert(isequal(T.Age('r7'), 7) && isequal(T.Age({'r7', 'r2'}), [7; 2]) && isequal(T.Age(["r7", "r2"]), [7; 2]));
assert(T.BP('r7', end) == 14 && strcmp(T.Name{'r7'}, 'P7') && T.Age("r" + 7) == 7 && T.(1)(sprintf('r%d', 6)) == 6);
age = @(t, row) t.Age(row); s.T = T;
assert(age(T, 'r9') == 9 && age(T, 4) == 4 && s.T.Age('r3') == 3);
T.Age({'r8', 'r9'}) = [1 2]; T.Name{'r4'} = 'z'; T.BP('r2', 2) = -1;
assert(isequal(T.Age(8:9), [1; 2]) && strcmp(T.Name{4}, 'z') && T.BP(2, 2) == -1 && height(T) == 300);
T.Properties.VariableUnits = {'yr', '', 'mmHg'}; assert(strcmp(T.Properties.VariableUnits{'BP'}, 'mmHg'));
s.codes = 1:200; assert(s.codes('a') == 97);
T.class = Age; T.yield = 2 * Age; assert(T.class(2) == 2 && sum(T.yield) == 300 * 301);

%% braces_leave_a_table_a_table
T = array2table(magic(3)); T{1, 2} = 0; assert(T{1, 2} == 0 && T{end, 1} == 4 && numel(T) == 9 && istable(T(1, :)));

%% more_strings
s = strings(2, 1); s(2) = 5; s{1} = 'q'; one = "abc";
assert(isequal(s, ["q"; "5"]) && isstring(s) && ischar(s{2}) && one{1}(2) == 'b');
fox = "The quick brown fox";
assert(extractBetween(fox, "quick ", " fox") == "brown" && extractBetween(fox, 5, 9) == "quick");
assert(extractBetween(fox, "quick", "fox", 'Boundaries', 'inclusive') == "quick brown fox");
assert(extractBetween(fox, 4, 10, 'Boundaries', 'exclusive') == "quick");
assert(isequal(extractBetween('[a][bc]', '[', ']'), {'a'; 'bc'}) && isempty(extractBetween(fox, "<", ">")));
assert(replaceBetween(fox, "quick ", " fox", "red") == "The quick red fox" && eraseBetween(fox, 4, 9) == "The brown fox");
assert(insertAfter("a-b-", "-", "+") == "a-+b-+" && strcmp(insertBefore('abc', 2, '_'), 'a_bc'));
assert(isequal(splitlines(sprintf('a\r\nb\nc')), {'a'; 'b'; 'c'}));

%% more_filling
assert(isequal(fillmissing([1 NaN 2 9], 'mean'), [1 4 2 9]) && isequal(fillmissing([1 NaN 2 9], 'median'), [1 2 2 9]));
assert(isequaln(fillmissing([1 NaN 3 NaN NaN 6 NaN], 'linear', 'MaxGap', 2), [1 2 3 NaN NaN 6 7]));
T = table([1; 3], [2; 8]); assert(isequal(mean(T, 1).Var2, 5) && isequal(max(T, [], 1).Var1, 3));

%% more_dates
t = datetime(2020, 3, 4, 5, 40, 0);
assert(dateshift(t, 'start', 'hour', 'nearest') == datetime(2020, 3, 4, 6, 0, 0) && range([t, t + 2]) == days(2));
assert(convertTo(t, 'datenum') == datenum(2020, 3, 4, 5, 40, 0));
assert(addtodate(datenum(2020, 1, 31, 6, 0, 0), 1, 'month') == datenum(2020, 2, 29, 6, 0, 0));
assert(addtodate(737795, -12, 'hour') == 737794.5);

%% what_is_added_starts_a_row
f = fopen('a.csv', 'w'); fprintf(f, 'a\n1'); fclose(f);
writetable(table(2), 'a.csv', 'WriteMode', 'append'); writematrix(3, 'a.csv', 'WriteMode', 'append');
assert(isequal(readlines('a.csv'), ["a"; "1"; "2"; "3"; ""]) && isequal(readvars('a.csv'), [1; 2; 3]));
T = table([1; 2], 'VariableNames', {'n'});
writetable(table(datetime(2020, 1, 1:2)'), 'a.xlsx'); writetable(T, 'a.xlsx', 'WriteMode', 'overwritesheet');
for k = 1:2, writetable(T, 'a.xlsx', 'Sheet', 'Log', 'WriteMode', 'append'); end
assert(isequal(readtable('a.xlsx'), T) && isequal(readtable('a.xlsx', 'Sheet', 'Log'), [T; T]));

%% what_is_written_comes_back
T = table({'a'; ''; 'b'}); writetable(T, 'a.csv'); assert(isequal(readtable('a.csv'), T));
T = table(seconds([123456.5; 1]), {'None'; 'None'}); writetable(T, 'a.csv'); assert(isequal(readtable('a.csv'), T));
t = datetime(2020, 1, 13, 1, 2, 3.5); writecell({t, '1.5'}, 'a.xlsx'); C = readcell('a.xlsx');
assert(C{1} == t && readmatrix('a.xlsx', 'Range', 'B1:B1') == 1.5);
writecell({'Name', 'Day', 'Mass (kg)', 'id'; 'a', '2020-01-13', 1, '9007199254740993'}, 'a.csv');
C = readcell('a.csv'); assert(C{2, 2} == datetime(2020, 1, 13) && ischar(C{1, 2}));
T = readtable('a.csv', 'ReadRowNames', true); assert(isequal(T.Name, {'a'}));
opts = setvartype(detectImportOptions('a.csv'), 'id', 'int64'); opts.VariableNamingRule = 'preserve';
T = readtable('a.csv', opts); assert(T.('Mass (kg)') == 1 && T.id - int64(2^53) == 1);

%% a_first_row_without_numbers_is_kept
for word = {'<0.1', 'err'}
    writecell({'site', 'v'; 'a', word{1}; 'b', 2; 'c', 'err'; 'd', 4; 'e', 5}, 'a.csv');
    assert(isequaln(readtable('a.csv').v, [NaN; 2; NaN; 4; 5]));
end

%% rows_under_the_heading_are_kept
writecell({'id', 'v'; 'A', 'n'; 'B', 'n'; 'C', 1; 'D', 2; 'E', 3}, 'a.csv');
assert(isequaln(readtable('a.csv').v, [NaN; NaN; 1; 2; 3]));
C = {'ann', 'under 10'; 'cy', '10-19'; 'di', '20-29'}; writecell([{'name', 'ages'}; C], 'a.csv');
assert(isequal(table2cell(readtable('a.csv')), C));

%% strings_take_cells_in
s = ["a"; {'b'}]; t = [{'a', 2}, "c"]; none = {};
assert(isstring(s) && isequal(size(s), [2 1]) && isstring(t) && t(2) == "2" && isstring([none, "a"]));
T = table('Size', [0 2], 'VariableTypes', {'string', 'double'}); T = [T; {'ab', 1}]; T = [T; {'c', 2}];
assert(isstring(T{:, 1}) && isequal(T{:, 1}, ["ab"; "c"]));
c = categorical({'x'; 'y'}); assert(isequal([c; {'z'}].', categorical({'x', 'y', 'z'})));

%% an_empty_variable_keeps_its_class
T = table('Size', [0 2], 'VariableTypes', {'int32', 'logical'}); T(1, :) = {2.7, 1};
assert(isa(T.Var1, 'int32') && T.Var1 == 3 && islogical(T.Var2));

%% a_missing_string_is_no_text
s = ["a" missing];
assert(isequaln(strlength(s), [1 NaN]) && ~any(contains(s, "s")) && isequal(strcmp(s, s), [true false]));
assert(~isequal(s, s) && isequaln(s, s) && ~strcmp(s(2), s(2)) && isequal(cellstr(s), {'a', ''}) && isempty(char(s(2))));
assert(isequaln(unique([s s]), [s missing]) && isequal(ismember(s, s), [true false]) && isequaln(grp2idx(s), [1; NaN]));
assert(isequaln(sortrows(["z"; s(2); "0"]), ["0"; "z"; missing]) && isequal(ismissing(string([1 NaN])), [false true]));
assert(all(ismissing([strrep(s(2), "s", "z"), strcat(s(2), "x"), strjoin(s)])) && isequaln(reverse(s + "b"), ["ba" missing]));

%% texts_name_categories_and_dates
c = categorical([7 10]);
assert(isequal(c(1), '7') && isequal({'7', '10'}, c) && ~isequal(c, '7') && strcmp(sprintf('%d,', c), '7,10,'));
assert(isequal(datetime(2020, 1, 2), '2020-01-02') && ~isequal(datetime(2020, 1, 2), 'soon'));

%% row_names_that_were_read_stay_their_own
T = table([1; 2], 'RowNames', {'a'; 'b'}); U = T; names = T.Properties.RowNames; names{1} = 'x';
U.Properties.RowNames{2} = 'y'; P = T.Properties; P.RowNames{1} = 'z'; rows = T.Row; rows{2} = 'w';
assert(isequal(T.Properties.RowNames, {'a'; 'b'}) && isequal(U.Row, {'a'; 'y'}));

%% long_numbers_stay_distinct_keys
id = int64(2)^53 + int64([1; 0; 1]); T = table(id, [1; 2; 4]);
assert(isequal(findgroups(id), [2; 1; 2]) && height(unique(T(:, 1))) == 2 && height(innerjoin(T, T(2, 1))) == 1);
assert(isequal(groupsummary(table([1; 1; 1], int64([0; -1; 5])), 1, 'nnz').nnz_Var2, 2));
assert(datetime(single(43831.5), 'ConvertFrom', 'excel') == datetime(2020, 1, 1, 12, 0, 0));

%% units_leave_with_their_variable
T = table(1, 2); T.Properties.VariableUnits = {'m', 's'}; T.Var2 = []; T.Var2 = 3;
assert(isequal(T.Properties.VariableUnits, {'m', ''}));

%% a_string_goes_into_cells_as_characters
T = table({'a'; 'b'; 'c'}); T.Var1(1) = "x"; T{2, 1} = "y"; T(3, :) = {"z"};
assert(iscellstr(T.Var1) && all(cellfun(@ischar, T.Var1)) && isequal(T.Var1, {'x'; 'y'; 'z'}));

%% numbers_that_a_sheet_holds_as_text_are_data
writecell({[], 'a', 'b'; '0', '1', '2'; 1, 3, 4; 2, 5, 6}, 'a.xlsx'); T = readtable('a.xlsx');
assert(isequal(T.a, [1; 3; 5]) && isequal(T{1, :}, [0 1 2]));
writecell({'2019', '2020'; 1, 2}, 'b.xlsx'); assert(isequal(readtable('b.xlsx').x2020, 2));
