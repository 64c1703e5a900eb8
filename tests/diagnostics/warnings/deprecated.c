typedef int old_size __attribute__((deprecated));
struct __attribute__((deprecated("use `pair`"))) couple { int first; };
struct pair { int first, second __attribute__((deprecated)); };
enum mode { FAST, SLOW __attribute__((deprecated)) };
[[deprecated]] void legacy(void);

old_size size;                            //! deprecated-declarations
struct couple *couple;                    //! deprecated-declarations

int use(struct pair pair) {
    legacy();                             //! deprecated-declarations
    int SLOWER = pair.first + FAST;
    SLOWER += pair.second;                //! deprecated-declarations
    return SLOWER + SLOW;                 //! deprecated-declarations
}
