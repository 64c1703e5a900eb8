// Under `#pragma pack`, the `packed` attribute does not lower a bit-field's alignment. It still lowers other members'.
#pragma pack(4)
struct __attribute__((packed)) bits { char a; long b : 9; };
struct __attribute__((packed)) plain { char a; long b; };
#pragma pack()

_Static_assert(sizeof(struct bits) == 4 && _Alignof(struct bits) == 4, "");
_Static_assert(sizeof(struct plain) == 9 && _Alignof(struct plain) == 1, "");

int main(void) { return 0; }
