//! The methods of structured and byte-address buffers.

use super::order::Evaluated;
use super::{Checked, Checker, Value};
use crate::ir::Literal::Uint;
use crate::ir::*;
use crate::type_names::Flavor;

impl Checker<'_> {
    pub(super) fn buffer_method(&mut self, buffer: Value, name: &str, arguments: Evaluated) -> Checked<Value> {
        let arguments = self.settle(arguments, |_| name == "GetDimensions");
        let is_bytes = buffer.flavor == Flavor::Bytes;
        match (name, &*arguments) {
            ("Load", &[index]) if !is_bytes => self.index(buffer, index),
            ("Load" | "Load2" | "Load3" | "Load4", &[address]) if is_bytes => {
                self.words(buffer, address, name[4..].parse().unwrap_or(1))
            }
            ("GetDimensions", &[length, ref stride @ ..]) if stride.len() <= 1 => {
                let bytes =
                    Uint(self.element(buffer.ty).map_or(0, |(element, _)| self.module.types.size(element) as u32 * 4));
                let count = self.query(buffer, Query::Length, 1);
                let count = if is_bytes { self.binary_with(BinaryOp::Multiply, count, bytes)? } else { count };
                self.store(length, count)?;
                let bytes = self.literal(bytes);
                stride.iter().try_for_each(|&stride| self.store(stride, bytes))?;
                Ok(self.nothing())
            }
            _ if name.starts_with("Store") || name.starts_with("Interlocked") || name.ends_with("Counter") => {
                Err(self.unsupported("a write to a buffer"))
            }
            _ => Err(self.no_overload(name, &arguments, &[])),
        }
    }

    /// `count` words from a byte address.
    fn words(&mut self, buffer: Value, address: Value, count: u8) -> Checked<Value> {
        let address = self.convert(address, Type::UINT)?;
        let first = self.binary_with(BinaryOp::Divide, address, Uint(4))?;
        let mut words = vec![self.index(buffer, first)?];
        for next in 1..count {
            let index = self.binary_with(BinaryOp::Add, first, Uint(next.into()))?;
            words.push(self.index(buffer, index)?);
        }
        Ok(self.construct(Scalar::Uint.times(count), &words)?.flavored(Flavor::Plain))
    }
}
