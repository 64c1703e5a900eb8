#define COUNT 10;

int table[COUNT]; //! syntax
int twice(int);

int main(void) {
    return twice(COUNT) + table[0]; //! syntax
}
