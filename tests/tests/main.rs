//! The end-to-end tests, as one binary so that it is linked once.

mod compiler;
