//! Any bytes give a tree or errors that can be shown.
#![no_main]

use std::sync::Arc;

use shaderport_source::{Origin, SourceFile, Sources};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = Arc::new(SourceFile::decode("fuzz.shader", bytes, Origin::User));
    let mut sources = Sources::default();
    let id = sources.add(&file);
    shaderport_grammar::shader_name(file.text());
    if let Err(errors) = shaderport_grammar::parse(file.text(), id) {
        assert!(!errors.is_empty());
        errors.into_iter().for_each(|error| drop(sources.report(error).render(false)));
    }
});
