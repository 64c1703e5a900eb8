// flags: -O2
// A record that is laid over a buffer may have a longer last member than its type says, as `_FORTIFY_SOURCE` must allow.
struct packet { int length; char data[1]; };

int main(void) {
    _Alignas(int) char buffer[64];
    struct { struct packet packet; char room[60]; } declared;
    return __builtin_object_size(((struct packet *)buffer)->data, 1) != 60
        || __builtin_object_size(declared.packet.data, 1) != 1;
}
