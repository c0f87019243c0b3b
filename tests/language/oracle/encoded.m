function text = encoded(value)
% A value as JSON: its class, its size and its elements, down the columns.
if isstruct(value)
    items = arrayfun(@fields, value(:)', 'UniformOutput', false);
elseif iscell(value)
    items = cellfun(@encoded, value(:)', 'UniformOutput', false);
else
    numbers = double(value(:).');
    if any(imag(numbers))
        numbers = [real(numbers), imag(numbers)];
    end
    items = strrep(arrayfun(@(x) sprintf('%.15g', x), numbers, 'UniformOutput', false), 'Inf', 'Infinity');
end
text = sprintf('["%s",%s,[%s]]', class(value), jsonencode(size(value)), strjoin(items, ','));
end

function text = fields(item)
pairs = cellfun(@(name) sprintf('"%s":%s', name, encoded(item.(name))), fieldnames(item)', 'UniformOutput', false);
text = ['{' strjoin(pairs, ',') '}'];
end
