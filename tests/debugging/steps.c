volatile int sink;

static int classify(int value) {
    if (value < 0)
        return -1;
    switch (value) {
    case 1:
        sink = 1;
        break;
    default:
        sink = 2;
    }
    return value;
}

static int add(int left,
               int right) {
    return left + right;
}

int main(void) {
    int total = 0;
    for (int turn = 0; turn < 2; turn++) {
        if (turn == 1)
            continue;
        total += classify(turn + 1);
    }
    total = add(total,
                classify(-4));
    while (total < 2)
        total++;
    goto done;
done:
    return total - 2;
}
