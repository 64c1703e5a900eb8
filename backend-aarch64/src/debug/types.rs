//! The entries of types (DWARF 5, chapter 5). All lie at the top of the unit.

use gimli::constants as dw;
use gimli::write::Result;
use mcc_middle::debug::{Encoding, Length, Member, Qualifier, Text, Type, TypeId};

use super::{ENCODING, Unit};

fn attribute_encoding(encoding: Encoding) -> gimli::DwAte {
    match encoding {
        Encoding::Boolean => dw::DW_ATE_boolean,
        Encoding::Signed => dw::DW_ATE_signed,
        Encoding::Unsigned => dw::DW_ATE_unsigned,
        Encoding::SignedCharacter => dw::DW_ATE_signed_char,
        Encoding::UnsignedCharacter => dw::DW_ATE_unsigned_char,
        Encoding::Float => dw::DW_ATE_float,
        Encoding::ComplexFloat => dw::DW_ATE_complex_float,
        // GCC's and Clang's convention.
        Encoding::ComplexInteger => dw::DW_ATE_lo_user,
    }
}

impl Unit<'_> {
    pub(super) fn write_type(&mut self, id: TypeId) -> Result<()> {
        match self.module.types[id] {
            Type::Void => self.entries.begin(dw::DW_TAG_unspecified_type, false)?,
            Type::Base { name, encoding, size } => {
                self.entries.begin(dw::DW_TAG_base_type, false)?;
                self.name_attribute(name)?;
                self.entries.number(dw::DW_AT_encoding, attribute_encoding(encoding).0.into())?;
                self.entries.number(dw::DW_AT_byte_size, size)?;
            }
            Type::Pointer(pointee) => {
                self.entries.begin(dw::DW_TAG_pointer_type, false)?;
                self.entries.number(dw::DW_AT_byte_size, ENCODING.address_size.into())?;
                self.type_attribute(pointee)?;
            }
            Type::Qualified(qualifier, ty) => {
                let tag = match qualifier {
                    Qualifier::Const => dw::DW_TAG_const_type,
                    Qualifier::Volatile => dw::DW_TAG_volatile_type,
                    Qualifier::Restrict => dw::DW_TAG_restrict_type,
                    Qualifier::Atomic => dw::DW_TAG_atomic_type,
                };
                self.entries.begin(tag, false)?;
                self.type_attribute(ty)?;
            }
            Type::Alias { name, position, ty } => {
                self.entries.begin(dw::DW_TAG_typedef, false)?;
                self.declaration(name, position)?;
                self.type_attribute(ty)?;
            }
            Type::Array { element, length } => return self.write_array(element, length, false),
            Type::Vector { element, lanes } => return self.write_array(element, Length::Known(lanes.into()), true),
            Type::Record { name, position, is_union, size, ref members } => {
                let tag = if is_union { dw::DW_TAG_union_type } else { dw::DW_TAG_structure_type };
                self.entries.begin(tag, size.is_some())?;
                self.declaration(name, position)?;
                match size {
                    Some(size) => return self.write_members(size, members),
                    None => self.entries.flag(dw::DW_AT_declaration, true),
                }
            }
            Type::Enumeration { name, position, underlying, size, ref values } => {
                self.entries.begin(dw::DW_TAG_enumeration_type, true)?;
                self.declaration(name, position)?;
                self.type_attribute(underlying)?;
                return self.write_enumerators(size, values);
            }
            Type::Function { result, ref parameters, prototyped, variadic } => {
                self.entries.begin(dw::DW_TAG_subroutine_type, true)?;
                self.entries.flag(dw::DW_AT_prototyped, prototyped);
                self.type_attribute(result)?;
                return self.write_parameters(parameters, variadic);
            }
        }
        self.entries.end()
    }

    fn write_array(&mut self, element: TypeId, length: Length, is_vector: bool) -> Result<()> {
        self.entries.begin(dw::DW_TAG_array_type, true)?;
        self.entries.flag(dw::DW_AT_GNU_vector, is_vector);
        self.type_attribute(element)?;
        self.entries.end()?;
        self.entries.begin(dw::DW_TAG_subrange_type, false)?;
        match length {
            Length::Known(count) => self.entries.number(dw::DW_AT_count, count)?,
            Length::Variable(bound) if let Some(holder) = self.gathered.bounds.get(&bound) => {
                self.entries.expression(dw::DW_AT_upper_bound, |out| holder.write_value(out, -1))?;
            }
            Length::Variable(_) | Length::Unknown => {}
        }
        self.entries.end()?;
        self.entries.end_children()
    }

    /// Finishes the record's own entry first, as the next two do theirs.
    fn write_members(&mut self, size: u64, members: &[Member]) -> Result<()> {
        self.entries.number(dw::DW_AT_byte_size, size)?;
        self.entries.end()?;
        for member in members {
            self.entries.begin(dw::DW_TAG_member, false)?;
            self.name_attribute(member.name)?;
            self.type_attribute(member.ty)?;
            if let Some(width) = member.width {
                self.entries.number(dw::DW_AT_bit_size, width.into())?;
                self.entries.number(dw::DW_AT_data_bit_offset, member.bit_offset)?;
            } else {
                self.entries.number(dw::DW_AT_data_member_location, member.bit_offset / 8)?;
            }
            self.entries.end()?;
        }
        self.entries.end_children()
    }

    fn write_enumerators(&mut self, size: u64, values: &[(Text, i128)]) -> Result<()> {
        self.entries.number(dw::DW_AT_byte_size, size)?;
        self.entries.end()?;
        for &(name, value) in values {
            self.entries.begin(dw::DW_TAG_enumerator, false)?;
            self.name_attribute(name)?;
            match u64::try_from(value) {
                Ok(value) => self.entries.number(dw::DW_AT_const_value, value)?,
                Err(_) => self.entries.signed_number(dw::DW_AT_const_value, value as i64)?,
            }
            self.entries.end()?;
        }
        self.entries.end_children()
    }

    fn write_parameters(&mut self, parameters: &[TypeId], variadic: bool) -> Result<()> {
        self.entries.end()?;
        for &parameter in parameters {
            self.entries.begin(dw::DW_TAG_formal_parameter, false)?;
            self.type_attribute(parameter)?;
            self.entries.end()?;
        }
        if variadic {
            self.write_ellipsis()?;
        }
        self.entries.end_children()
    }
}
