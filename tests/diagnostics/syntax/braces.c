int third(int n) {
    if (n)
        n++;
    }
    return n;                             //! syntax
}
}                                         //! syntax

int fourth(void)                          //! syntax
    int n = third(1);
    return n;
}

int fifth(void); {                        //! syntax
    return 0;
}

int sixth(int n) {
    if (n); n++;
    else n--;                             //! syntax
    while (n) {
        n--;
    return fourth();
}                                         //! syntax
