int; //! empty-declaration
struct { int a; }; //! empty-declaration
typedef int T;
typedef int T;
typedef long T; //! conflicting-types
int x;
long x; //! conflicting-types
int g(int), g(long); //! conflicting-types
int h(), h(char); //! conflicting-types
enum { A, A }; //! redefinition
int T; //! redefinition
void f(int p) {
    int a, a; //! redefinition
    int p; //! redefinition
    struct incomplete local; //! incomplete-object
    void nothing; //! incomplete-object
    int unknown[]; //! incomplete-object
}
