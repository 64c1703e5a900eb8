//! The wording of this module's warnings.

use std::fmt::Display;

use mcc_middle::Position;

use crate::Diagnostic;
use crate::sema::errors::named_warnings;

named_warnings! {
    mismatched_argument(conversion, wanted, given) "format": "`{conversion}` needs `{wanted}`, but its argument is `{given}`", "this is `{given}`";
    missing_argument(conversion) "format": "there is no argument for `{conversion}`", "in this format";
    invalid_conversion(conversion) "format": "`{conversion}` is not a conversion", "in this format";
    partly_numbered(conversion) "format": "a format must number all its arguments or none", "`{conversion}` breaks the pattern";
    extra_argument() "format-extra-args": "the format has no conversion for this argument", "not used";
    variable_format() "format-security": "this format is not a string literal, and has no arguments", "a `%` in it would read one; put \"%s\" first";

    missing_return(name, ty) "return-type": "`{name}` can end without returning its `{ty}`", "reached without a `return`";
    local_address(what) "return-local-addr": "this returns the address of {what}", "which is gone once the function returns";
    uninitialized(name) "uninitialized": "`{name}` is used before it has a value", "used here";
    outside_array(index, ty) "array-bounds": "the index {index} lies outside `{ty}`", "out of range";

    unused_variable(name) "unused-variable": "`{name}` is never used", "declared here";
    unused_parameter(name) "unused-parameter": "the parameter `{name}` is never used", "declared here";
    unused_function(name) "unused-function": "the `static` function `{name}` is never used", "declared here";
    unread_variable(name) "unused-but-set-variable": "`{name}` is set but never read", "declared here";
    unread_parameter(name) "unused-but-set-parameter": "the parameter `{name}` is set but never read", "declared here";
    unused_value() "unused-value": "this value is not used", "computed here";

    changed_constant(value, ty, result) "overflow": "`{ty}` cannot hold {value}", "it becomes {result}";
    mixed_signs(signed, unsigned) "sign-compare": "comparing the signed `{signed}` with `{unsigned}`", "a negative value counts as a large one here";
    string_comparison() "address": "this compares the address of a string, not its text", "call `strcmp` instead";
    char_subscript() "char-subscripts": "this index is a `char`, which is signed on some processors", "cast it to `unsigned char`";
    measured_array_parameter(name, ty) "sizeof-array-argument": "the parameter `{name}` is a pointer, not an array", "this is the size of `{ty}`";
    empty_body(keyword) "empty-body": "this `;` is the whole body of its `{keyword}`", "remove it, or write `{{}}`";
    variable_length() "vla": "this array has a variable length", "declared here";

    unhandled_enumerator(names) "switch": "this `switch` does not handle {names}", "and has no `default`";
    enumerator_without_case(names) "switch-enum": "this `switch` has no `case` for {names}", "here";
    no_default() "switch-default": "this `switch` has no `default`", "here";
}
