//! The sRGB curve.

/// From sRGB to linear light. Above 1 it goes on as a power of 2.2, as Unity's conversion of colours does.
pub fn to_linear(encoded: f64) -> f64 {
    if encoded <= 0.04045 {
        encoded / 12.92
    } else if encoded < 1.0 {
        ((encoded + 0.055) / 1.055).powf(2.4)
    } else {
        encoded.powf(2.2)
    }
}

/// From linear light to sRGB, within 0 to 1.
pub fn to_srgb(linear: f64) -> f64 {
    let linear = linear.clamp(0.0, 1.0);
    if linear <= 0.0031308 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}
