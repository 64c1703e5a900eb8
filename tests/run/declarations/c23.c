// flags: -std=c23
#include <stdio.h>

enum narrow : unsigned char;
enum narrow : unsigned char { LOW, HIGH = 255 };
struct flags { enum narrow : 3; enum narrow named : 8; };
struct point { int x, y; };
constexpr int size = 1'000 / 250;
constexpr struct point corner = {size, 0b11};
static_assert(size == 4);
alignas(32) thread_local int aligned;
[[nodiscard("why")]] static int ignores([[maybe_unused]] int x, int) { return 1; }
[[gnu::aligned(16)]] char sixteen;
struct [[gnu::packed]] packed { char c; int i [[deprecated]]; };

int main() {
    auto real = 1.5f;
    auto text = "text";
    const volatile int qualified = 1;
    typeof_unqual(qualified) plain = 2;
    plain++;
    int zeroed[corner.y] = {}, length = 2, variable[length] = {};
    constexpr long local = size + 1;
    bool truth = nullptr == (void *)0;
    typeof(nullptr) null = nullptr;
    switch (plain) {
    case corner.y: plain = ignores(0, 0); [[fallthrough]];
    case local:
        int declared = 5;
        plain += declared;
    default:
    }
    printf("%zu %zu %d %zu %d %d\n", sizeof real, sizeof text, plain, sizeof zeroed, zeroed[2], variable[1]);
    printf("%d %d %zu %zu %d\n", truth, !null, sizeof HIGH, sizeof true, _Generic(u8'a', unsigned char: 1, default: 0));
    printf("%zu %zu %zu %zu\n", alignof(typeof(corner)), __alignof__(sixteen), sizeof(struct packed), sizeof(3wb));
}
