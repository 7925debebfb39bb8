//! Uniforms and buffers whose layout differs from WGSL's own.

use shaderport_tests::*;

use super::{scene, source};

#[test]
fn arrays_bools_and_small_matrices_are_padded() {
    let declarations = "float _Weights[3]; bool2 _Flags; float2x2 _Turn; int2x3 _Grid; float3 _Last;
        float total(float values[3]) { return values[0] + values[1] + values[2]; }";
    let body =
        "return float4(total(_Weights) + _Weights[_A.y], _Flags.y + _Last.z, mul(_Turn, _A.xy).y, _Grid[_A.x].z);";
    let scene = scene()
        .set("_Weights", &[1.0, 10.0, 100.0])
        .set("_Flags", &[0.0, 1.0])
        .set("_Turn", &[1.0, 2.0, 3.0, 4.0])
        .set("_Grid", &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0])
        .set("_Last", &[0.0, 0.0, 0.5]);
    assert_pixel(&render(&source(declarations, body), &scene), [0, 0], [211.0, 1.5, 11.0, 6.0], 1e-6);
}

#[test]
fn an_array_of_structs_is_read_whole_or_in_part() {
    let declarations = "struct Lamp { float power; float2 range; bool on; }; Lamp _Lamps[2]; float _After;";
    let body =
        "Lamp lamp = _Lamps[_A.x]; return float4(lamp.power, lamp.range.y, lamp.on + _After, _Lamps[0].range.x);";
    let scene = scene()
        .set("_Lamps.power", &[5.0, 6.0])
        .set("_Lamps.range", &[1.0, 2.0, 3.0, 4.0])
        .set("_Lamps.on", &[0.0, 1.0])
        .set("_After", &[0.5]);
    assert_pixel(&render(&source(declarations, body), &scene), [0, 0], [6.0, 4.0, 1.5, 1.0], 1e-6);
}

#[test]
fn a_property_is_read_as_the_type_that_is_declared() {
    let properties = r#"_Unread ("", Float) = 9  _Count ("", Float) = 2.75  _Skipped ("", Vector) = (9, 9, 9, 9)
        _On ("", Float) = 0.5  _Pair ("", Vector) = (3, 4, 5, 6)"#;
    let text =
        one_pass(properties, "", &program("int _Count; bool _On; float2 _Pair;", "return float4(_Count, _On, _Pair);"));
    assert_pixel(&render(&text, &exact(1, 1)), [0, 0], [2.0, 1.0, 3.0, 4.0], 0.0);
}

#[test]
fn a_structured_buffer_has_no_padding() {
    let declarations = "struct Item { float3 place; float2 size; float2x2 turn; }; StructuredBuffer<Item> _Items;";
    let body = "uint count, stride; _Items.GetDimensions(count, stride); Item item = _Items[_A.x];
        return float4(item.place.z, _Items[1].size.x, item.turn._12, count * 100 + stride);";
    let numbers = (0..18u8).flat_map(|number| f32::from(number).to_le_bytes());
    let scene = Scene { buffers: vec![("_Items".into(), numbers.collect())], ..scene() };
    // The second item starts at 9, and its matrix is stored column by column from 14.
    assert_pixel(&render(&source(declarations, body), &scene), [0, 0], [11.0, 12.0, 16.0, 236.0], 0.0);
}
