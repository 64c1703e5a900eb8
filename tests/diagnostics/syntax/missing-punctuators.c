// Each statement is parsed as if the token were there, so what it declares is known and the next one is checked.
int global                                //! syntax
int prototype(int n)                      //! syntax
struct point {
    int x                                 //! syntax
    int y;
}                                         //! syntax
typedef struct point point;
enum colour { RED GREEN };                //! syntax

int use(point p) {
    int first                             //! syntax
    int second = first + global           //! syntax
    second += p.x + p.y + GREEN + third;  //! undeclared
    int row[2;                            //! syntax
    int other[] = {1, 2;                  //! syntax
    if (prototype(second > 1 {            //! syntax
        prototype(other[0]));             //! syntax
    } else {
        prototype(other[1);               //! syntax
    }
    for (int i = 0; i < 2) second += i;   //! syntax
    switch (second) {
    case 1: break                         //! syntax
    case 2: do second++; while (0)        //! syntax
    }
    return fourth                         //! undeclared syntax
}
