//! One named constructor for each mistake. An error's code is its constructor's name; a warning's is GCC's name for it.

use std::fmt::Display;

use mcc_middle::Position;

use crate::Diagnostic;

const fn dashed<const N: usize>(name: &str) -> [u8; N] {
    let (mut bytes, mut index) = ([0; N], 0);
    while index < N {
        bytes[index] = if name.as_bytes()[index] == b'_' { b'-' } else { name.as_bytes()[index] };
        index += 1;
    }
    bytes
}

macro_rules! errors {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),*): $message:literal, $label:literal;)*) => {$(
        $(#[$doc])*
        #[cold]
        pub fn $name(at: Position, $($argument: impl Display),*) -> Diagnostic {
            static CODE: [u8; stringify!($name).len()] = dashed(stringify!($name));
            Diagnostic::error(str::from_utf8(&CODE).unwrap_or_default(), format!($message)).at(at, format!($label))
        }
    )*};
}

macro_rules! named_warnings {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),*) $code:literal: $message:literal, $label:literal;)*) => {$(
        $(#[$doc])*
        #[cold]
        pub fn $name(at: Position, $($argument: impl Display),*) -> Diagnostic {
            Diagnostic::warning($code, format!($message)).at(at, format!($label))
        }
    )*};
}

pub(super) use named_warnings;

// Expressions (6.4 to 6.6).
errors! {
    integer_too_large(): "this integer is too large for any type", "more than 64 bits";
    mixed_strings(): "string literals with different prefixes cannot be joined", "its prefix differs";
    string_required(): "a plain string literal is required", "here";
    undeclared(name): "`{name}` is not declared", "not found in this scope";
    unknown_type(name): "`{name}` is not a type", "a type is needed here";
    unknown_builtin(name): "the builtin `{name}` is not supported", "called here";
    duplicate_association(): "`_Generic` has two associations for this type", "repeated here";
    invalid_association(ty): "`_Generic` cannot select on `{ty}`", "incomplete, or of variable length";
    no_association(ty): "`_Generic` has no association for `{ty}`", "and no `default`";
    not_an_array(ty): "`{ty}` is not an array or a pointer to an object", "indexed here";
    subscript_not_integer(ty): "an index must be an integer", "this is `{ty}`";
    not_a_function(ty): "`{ty}` is not a function", "called here";
    too_few_arguments(wanted, given): "too few arguments: expected {wanted}, found {given}", "the call ends here";
    too_many_arguments(wanted, given): "too many arguments: expected {wanted}, found {given}", "the first extra one";
    incomplete_result(ty): "the result type `{ty}` is incomplete", "needed here";
    not_a_record(ty): "`{ty}` is not a structure or union", "so it has no such member";
    incomplete_record(ty): "`{ty}` is incomplete", "its members are not known here";
    no_member(ty, name): "`{ty}` has no member `{name}`", "unknown member";
    not_a_pointer(ty): "`{ty}` is not a pointer", "used as one here";
    invalid_compound_literal(ty): "a compound literal cannot have the type `{ty}`", "incomplete, or of variable length";
    address_of_value(): "this has no address", "not an lvalue";
    address_of_bit_field(): "a bit-field has no address", "taken here";
    address_of_register(): "a `register` object has no address", "taken here";
    invalid_operand(ty): "this operator does not apply to `{ty}`", "invalid operand";
    invalid_operands(op, left, right): "`{op}` does not apply to `{left}` and `{right}`", "invalid operands";
    measured_bit_field(): "this operator does not apply to a bit-field", "applied here";
    measured_incomplete(ty): "`{ty}` is incomplete", "so its size and alignment are not known";
    invalid_cast(from, to): "`{from}` cannot be cast to `{to}`", "invalid cast";
    incomplete_value(ty): "a value of the incomplete type `{ty}` cannot be used", "used here";
    incomplete_arithmetic(ty): "arithmetic on a pointer to the incomplete type `{ty}`", "its size is not known";
    empty_difference(): "these pointers point to a type of size zero", "so their difference is undefined";
    scalar_required(ty): "a condition must be a number or a pointer", "this is `{ty}`";
    not_assignable(): "the target of this assignment is not an lvalue", "cannot be assigned";
    array_assigned(): "an array cannot be assigned", "copy its elements instead";
    const_assigned(ty): "an object of type `{ty}` is read-only", "modified here";
    incompatible_types(from, to): "`{from}` cannot be converted to `{to}`", "here";
    integer_constant_required(): "an integer constant is required", "this is not one";
    not_a_va_list(ty): "`va_arg` needs a `va_list`", "this is `{ty}`";
    invalid_va_arg(ty): "`va_arg` cannot fetch `{ty}`", "incomplete, or an array";
    statement_expression_outside_function(): "a statement expression must be inside a function", "here";
}

// Declarations (6.7, 6.9).
errors! {
    two_types(): "a declaration names two types", "the second one";
    two_storage_classes(): "a declaration has two storage classes", "the second one";
    repeated_specifier(): "this specifier is repeated too often", "once more here";
    invalid_specifiers(): "these specifiers do not name a type together", "in this declaration";
    unsupported_type(): "`_Imaginary`, `_Float128x` and the `_Decimal` types are not supported", "used here";
    misplaced_specifier(place): "a specifier here is not allowed for {place}", "in this declaration";
    global_register(): "global register variables are not supported", "declared here";
    misplaced_auto(): "`auto` is allowed only for an automatic object", "in this declaration";
    inference_needs_value(): "an inferred type needs a plain name and an expression to initialize it", "declared here";
    invalid_restrict(ty): "`restrict` needs a pointer to an object", "this is `{ty}`";
    invalid_atomic(ty): "`{ty}` cannot be `_Atomic`", "an array, a function or a qualified type";
    invalid_bit_int(): "`_BitInt` supports widths from 1 to 128", "out of range";
    invalid_alignment(most): "an alignment must be a power of two up to {most}", "this is not";
    reduced_alignment(ty): "`_Alignas` cannot lower the alignment of `{ty}`", "in this declaration";
    redefinition(name): "`{name}` is already defined", "defined again here";
    conflicting_types(name, ty): "conflicting types for `{name}`", "declared here as `{ty}`";
    conflicting_linkage(name): "`{name}` is declared both `static` and not", "declared again here";
    conflicting_thread_storage(name): "`{name}` is declared both thread-local and not", "declared again here";
    incomplete_object(name, ty): "`{name}` has the incomplete type `{ty}`", "its size is not known";
    object_too_large(): "this type is too large", "the limit is 2^60 bytes";
    cannot_be_initialized(name): "`{name}` cannot be initialized", "a function, a typedef, or `extern` in a block";
    static_assertion(reason): "static assertion failed{reason}", "this is false";
    wrong_tag(ty): "this tag belongs to `{ty}`", "used with another keyword";
    duplicate_member(name): "there is already a member `{name}`", "declared again here";
    incomplete_member(ty): "a member cannot have the type `{ty}`", "incomplete, or a function";
    variable_length_member(): "members of variable length are not supported", "declared here";
    misplaced_flexible_array(): "a flexible array must be the last of several members of a structure", "declared here";
    invalid_bit_field_type(ty): "a bit-field cannot have the type `{ty}`", "an integer type is needed";
    invalid_width(ty, bits): "a bit-field of type `{ty}` has from 0 to {bits} bits", "out of range";
    named_zero_width(): "a bit-field of width zero cannot have a name", "its width";
    invalid_enum_base(ty): "`{ty}` cannot underlie an enumeration", "a standard integer type is needed";
    conflicting_enum_base(): "this enumeration was declared with another underlying type", "declared again here";
    enumerator_out_of_range(value): "the enumeration's type cannot hold {value}", "out of range";
    declarator_too_deep(most): "a declarator may have {most} pointer, array and function parts", "this has more";
    type_too_complex(depth, functions): "a type may be {depth} levels deep and mention {functions} function types", "this exceeds that";
    invalid_element(ty): "an array cannot have elements of type `{ty}`", "incomplete, or a function";
    overaligned_element(ty): "the size of `{ty}` is not a multiple of its alignment", "so it cannot be an element";
    length_not_integer(ty): "an array's length must be an integer", "this is `{ty}`";
    negative_length(): "an array's length cannot be negative", "this is";
    variable_length_at_file_scope(): "outside a function, an array's length must be constant", "this is not";
    static_variable_length(): "an object that is static or has linkage cannot have a variable length", "declared here";
    misplaced_unspecified_length(): "`[*]` is allowed only in a prototype", "used here";
    misplaced_array_modifier(): "`static` and qualifiers belong in a parameter's first brackets, with a length", "used here";
    invalid_result(ty): "a function cannot return `{ty}`", "return a pointer instead";
    void_parameter(): "`void` must be the only parameter, without a name or qualifier", "declared here";
    not_a_parameter(name): "`{name}` is not in the function's list of parameters", "declared here";
    not_a_function_definition(): "only a function can have a body", "is its parameter list missing, or an `=`?";
    definition_differs_from_prototype(): "the parameters differ from the prototype's", "in this definition";
    initializer_not_constant(): "this initializer must be constant", "not known when the program is linked";
    inexact_constexpr(ty): "`{ty}` cannot hold this `constexpr` value exactly", "it would change";
    array_needs_braces(ty): "`{ty}` must be initialized with a list in braces", "or with a string of its kind";
    variable_length_initialized(): "an array of variable length can be initialized only with `{{}}`", "a value here";
    flexible_array_initialized(): "only a static structure's own flexible array can be initialized", "a value here";
    designator_out_of_range(ty): "this index lies outside `{ty}`", "out of range";
    range_too_large(most): "range designators may fill {most} elements of one object", "these fill more";
    unsupported_attribute(name): "the attribute `{name}` is not supported", "it would change the program's meaning";
    cleanup_with_exceptions(): "`cleanup` of a variable-length array is not supported with `-fexceptions`", "no exception would run its cleanup";
    invalid_attribute_arguments(name): "wrong arguments for the attribute `{name}`", "used here";
    invalid_mode(mode, ty): "the mode `{mode}` does not apply to `{ty}`", "declared here";
    invalid_vector(ty): "a vector needs a power of two of integer or floating lanes, up to 32768", "its lanes are `{ty}`";
    weak_without_linkage(): "a `static` name cannot be weak", "declared here";
    undefined_alias(target): "the alias's target `{target}` is not defined in this file", "declared here";
    unsupported_pragma(name): "`#pragma {name}` is not supported", "it would change the program's meaning";
}

// Statements (6.8).
errors! {
    duplicate_label(name): "there is already a label `{name}`", "defined again here";
    undefined_label(name): "there is no label `{name}` in this function", "used here";
    jump_into_scope(name): "this jumps into the scope of `{name}`", "past its declaration";
    jump_into_expression(): "this jumps into a statement expression", "from outside it";
    switch_not_integer(ty): "`switch` needs an integer", "this is `{ty}`";
    misplaced_case(): "this label is outside any `switch`", "here";
    duplicate_case(value): "this `switch` already handles {value}", "repeated here";
    duplicate_default(): "this `switch` already has a `default`", "repeated here";
    misplaced_break(): "`break` is outside any loop or `switch`", "here";
    misplaced_continue(): "`continue` is outside any loop", "here";
    misplaced_assembly_entry(): "an `asm` statement has outputs, inputs, clobbers and, after `goto`, labels", "out of place";
}

named_warnings! {
    not_iso(what) "pedantic": "ISO C does not allow {what}", "an extension";
    float_too_large(ty) "overflow": "this constant is too large for `{ty}`", "it becomes infinity";
    constant_overflow(ty) "overflow": "this constant expression overflows `{ty}`", "the result wraps around";
    inline_main() "main": "`main` cannot be `inline`", "declared here";
    static_in_inline(name) "static-in-inline": "an inline definition cannot use the `static` name `{name}`", "used here";
    implicitly_unsigned() "implicitly-unsigned-literal": "this constant is too large for a signed type", "so it is unsigned";
    deprecated(name) "deprecated-declarations": "`{name}` is deprecated", "used here";
    implicit_function(name) "implicit-function-declaration": "the function `{name}` is not declared", "called here";
    implicit_int() "implicit-int": "this declaration names no type", "old C assumed `int`";
    names_without_types() "declaration-missing-parameter-type": "these parameters have no types", "in a declaration";
    int_conversion(from, to) "int-conversion": "converting `{from}` to `{to}` needs a cast", "here";
    incompatible_pointers(from, to) "incompatible-pointer-types": "converting `{from}` to `{to}` needs a cast", "here";
    pointer_sign(from, to) "pointer-sign": "`{from}` and `{to}` point to types of different signedness", "here";
    discarded_qualifiers(from, to) "discarded-qualifiers": "converting `{from}` to `{to}` discards a qualifier", "here";
    distinct_pointers(left, right) "compare-distinct-pointer-types": "comparing `{left}` with `{right}` needs a cast", "here";
    pointer_and_integer(pointer, integer) "pointer-integer-compare": "comparing the pointer `{pointer}` with `{integer}`", "here";
    mismatched_arms(left, right) "incompatible-pointer-types": "the arms of `?:` are `{left}` and `{right}`", "these differ";
    pointer_and_integer_arms(left, right) "int-conversion": "the arms of `?:` are `{left}` and `{right}`", "these differ";
    pointer_to_int_cast(ty) "pointer-to-int-cast": "`{ty}` is too small for a pointer", "cast here";
    int_to_pointer_cast(ty) "int-to-pointer-cast": "`{ty}` is smaller than a pointer", "cast here";
    division_by_zero() "div-by-zero": "division by zero", "the result is undefined";
    negative_shift() "shift-count-negative": "the shift count is negative", "the result is undefined";
    wide_shift(count, bits) "shift-count-overflow": "a shift by {count} of a value with {bits} bits", "the result is undefined";
    promoted_va_arg(ty) "varargs": "`{ty}` is promoted when it is passed through `...`", "fetch the promoted type";
    unused_result(name) "unused-result": "the result of `{name}` should be used", "dropped here";
    unused_label(name) "unused-label": "the label `{name}` is never used", "defined here";
    assignment_as_condition() "parentheses": "this condition is an assignment", "write `==`, or add parentheses";
    return_without_value(ty) "return-mismatch": "this function must return `{ty}`", "no value here";
    return_with_value() "return-mismatch": "this function returns `void`", "a value here";
    declares_nothing() "empty-declaration": "this declaration declares nothing", "here";
    static_never_defined(name) "undefined-internal": "the `static` function `{name}` is used but never defined", "declared here";
    excess_initializer(ty) "excess-initializers": "too many initializers for `{ty}`", "this one is dropped";
    string_too_long(ty) "excess-initializers": "this string is too long for `{ty}`", "its end is dropped";
    unknown_attribute(name) "attributes": "the attribute `{name}` is unknown", "ignored";
    cannot_be_transparent() "attributes": "this type cannot be a transparent union", "the attribute is ignored";
    unknown_pragma(name) "unknown-pragmas": "`#pragma {name}` is unknown", "ignored";
    malformed_pragma() "pragmas": "this pragma's arguments are not understood", "ignored";
}
