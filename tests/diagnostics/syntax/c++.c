class Shape {                             //! c++
public:
    virtual int sides() const = 0;
};
