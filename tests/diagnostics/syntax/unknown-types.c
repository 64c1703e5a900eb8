struct node { int value; widget *owner; };          //! unknown-type
static size_t count;                                //! unknown-type
int sum(int first, uint8_t second, FILE *log);      //! unknown-type unknown-type

int use(int n) {
    node head = {1};                                //! unknown-type
    gadget *part = 0, *other;                       //! unknown-type
    itn typo = head.value + count;                  //! unknown-type
    other = (gizmo *)part;                          //! unknown-type
    for (cursor *at = 0; at; at++) n++;             //! unknown-type
    n = (ssize_t)typo;                              //! undeclared
    n = factor * 2;                                 //! undeclared
    n += factor * sum(1, 2, 0);
    retrun n;                                       //! undeclared
}
