typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef short Shorts __attribute__((vector_size(16)));
struct record { int member; } record;
const int fixed;

void wrong(int n, double real, _Bool flag, Ints ints, Floats floats, __builtin_va_list list) {
    __builtin_va_start(list, n);                        //! not-variadic
    __builtin_clz();                                    //! too-few-arguments
    __builtin_trap(1);                                  //! too-many-arguments
    __builtin_clzg(n);                                  //! builtin-argument
    __builtin_add_overflow(real, 1, &n);                //! builtin-argument
    __builtin_add_overflow(1, 1, &flag);                //! builtin-argument
    __builtin_mul_overflow(1, 1, &fixed);               //! builtin-argument
    __builtin_isnan(n);                                 //! builtin-argument
    __builtin_isless(1, 2);                             //! builtin-argument
    __builtin_complex(1.0, 1.0f);                       //! builtin-argument
    __builtin_nans("many");                             //! builtin-argument
    __builtin_prefetch(&n, 2);                          //! builtin-argument
    __builtin_object_size(&n, 4);                       //! builtin-argument
    __builtin_alloca_with_align(1, 24);                 //! builtin-argument
    __builtin_shuffle(ints, floats);                    //! builtin-argument
    __builtin_shufflevector(ints, ints, 0, 8);          //! builtin-argument
    __builtin_convertvector(ints, Shorts);              //! builtin-argument
    __builtin_tgmath(n, n, real);                       //! builtin-argument
    __atomic_load_n(&real, 0);                          //! builtin-argument
    __atomic_store_n(&fixed, 1, 0);                     //! builtin-argument
    __atomic_load(&record, &real, 0);                   //! builtin-argument
    __sync_fetch_and_add(&flag, 1);                     //! builtin-argument
    __builtin_arm_ldrex(&record);                       //! builtin-argument
}
