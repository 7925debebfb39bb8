//! The end-to-end tests, as one binary so that it is linked once.

mod compiler;
mod fixed_function;
mod stock;
mod surface;
mod surface_examples;
