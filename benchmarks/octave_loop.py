"""Hand-written training loops, which any MATLAB can run. Each prints its final error."""

# Online backpropagation, in the two ways that coursework writes it. No random stream is involved.
_SETUP = """
X = sin((1:4)' * (1:200) / 7);
T = 0.5 + 0.3 * sin(X(1,:) .* X(2,:) + X(3,:));
[inputs, samples] = size(X);
hidden = 10;
W1 = 0.5 * cos((1:hidden)' * (1:inputs));
b1 = zeros(hidden, 1);
W2 = 0.5 * sin(1:hidden);
b2 = 0;
lr = 0.5;
"""
_BY_MATRIX = """
for epoch = 1:epochs
    total = 0;
    for k = 1:samples
        x = X(:,k);
        h = 1 ./ (1 + exp(-(W1 * x + b1)));
        y = 1 / (1 + exp(-(W2 * h + b2)));
        e = T(k) - y;
        d2 = e * y * (1 - y);
        d1 = (W2' * d2) .* h .* (1 - h);
        W2 = W2 + lr * d2 * h';
        b2 = b2 + lr * d2;
        W1 = W1 + lr * d1 * x';
        b1 = b1 + lr * d1;
        total = total + e^2;
    end
    history(epoch) = total / samples;
end
fprintf('%.15g\\n', history(end));
"""
_BY_ELEMENT = """
for epoch = 1:epochs
    history(epoch) = 0;
    for k = 1:samples
        s2 = b2;
        for j = 1:hidden
            s1 = b1(j);
            for i = 1:inputs
                s1 = s1 + W1(j,i) * X(i,k);
            end
            h(j) = 1 / (1 + exp(-s1));
            s2 = s2 + W2(j) * h(j);
        end
        y = 1 / (1 + exp(-s2));
        d2 = (T(k) - y) * y * (1 - y);
        for j = 1:hidden
            d1 = W2(j) * d2 * h(j) * (1 - h(j));
            W2(j) = W2(j) + lr * d2 * h(j);
            b1(j) = b1(j) + lr * d1;
            for i = 1:inputs
                W1(j,i) = W1(j,i) + lr * d1 * X(i,k);
            end
        end
        b2 = b2 + lr * d2;
        history(epoch) = history(epoch) + (T(k) - y)^2 / samples;
    end
end
fprintf('%.15g\\n', history(end));
"""
_LOOPS = {"small matrices": _BY_MATRIX, "element by element": _BY_ELEMENT}


def script(kind: str, epochs: int) -> str:
    return f"epochs = {epochs};{_SETUP}{_LOOPS[kind]}"
