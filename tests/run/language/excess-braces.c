// flags: -w
// Initialisers too many are dropped, even in braces of their own.
int scalar = {1, {2, 3}};
int rows[1][2] = {{4, 5}, {6, {7}}, {"text"}};
struct { char first; } record = {8, {9}};

int main(void) {
    int local[2] = {10, 11, {12}, {{13}}};
    return scalar != 1 || rows[0][0] != 4 || rows[0][1] != 5 || record.first != 8 || local[0] != 10 || local[1] != 11;
}
