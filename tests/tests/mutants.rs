//! Seeded mutants of the examples: each gives clear errors, or WGSL that naga accepts as text.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use shaderport_tests::mutation::mutate;
use shaderport_tests::*;

const MUTANTS_PER_EXAMPLE: u64 = 60;

#[test]
fn mutants_of_the_examples_never_break_the_compiler() {
    let paths = std::fs::read_dir(repository("examples/shaders")).unwrap().map(|entry| entry.unwrap().path());
    let (mut accepted, mut refused) = (0, 0);
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "shader")) {
        let original = std::fs::read_to_string(&path).unwrap();
        for seed in 0..MUTANTS_PER_EXAMPLE {
            let mut random = fastrand::Rng::with_seed(seed);
            let text = (0..=seed % 3).fold(original.clone(), |text, _| mutate(&text, &mut random));
            let output = compile(&text);
            for report in &output.diagnostics {
                assert_ne!(report.code.name, "internal-error", "{}\n{text}", report.render(false));
            }
            for module in &output.modules {
                let parsed =
                    naga::front::wgsl::parse_str(&module.wgsl).unwrap_or_else(|error| panic!("{error}\n{text}"));
                let validated = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&parsed);
                assert!(validated.is_ok(), "{validated:?}\n{text}");
            }
            assert!(output.status == Status::Ported || !output.diagnostics.is_empty(), "{text}");
            *if output.status == Status::Refused { &mut refused } else { &mut accepted } += 1;
        }
    }
    assert!(accepted > 100 && refused > 100, "{accepted} accepted, {refused} refused");
}
