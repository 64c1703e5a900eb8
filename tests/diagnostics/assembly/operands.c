struct large { long words[3]; } large;

void wrong(int n, __int128 wide) {
    __asm__("" : "r"(n));                               //! asm-operand
    __asm__("" : : "=r"(n));                            //! asm-operand
    __asm__("" : : "&r"(n));                            //! asm-operand
    __asm__("" : : "a"(n));                             //! asm-operand
    __asm__("" : : "i"(n));                             //! asm-operand
    __asm__("" : : "I"(4097));                          //! asm-operand
    __asm__("" : : "r"(large));                         //! asm-operand
    __asm__("" : : "r"(wide));                          //! asm-operand
    __asm__("" : "=r"(n) : "1"(n));                     //! asm-operand
    __asm__("" : "=m"(large) : "0"(n));                 //! asm-operand
    __asm__("" : "=r,r"(n) : "r"(n));                   //! asm-operand
    __asm__("" : "=@ccxx"(n));                          //! asm-operand
    __asm__("%[missing]" : : "r"(n));                   //! asm-operand
}
