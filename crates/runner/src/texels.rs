//! From an image to the layers and mips of a texture.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use image::{RgbaImage, imageops};
use shaderport_effect::{ViewDimension, to_linear, to_srgb};

/// The layers that `image` stands for, each with its top row first.
pub fn layers(image: &RgbaImage, dimension: ViewDimension) -> Vec<RgbaImage> {
    let (width, height) = image.dimensions();
    let tile = |side: u32, (x, y): (u32, u32)| imageops::crop_imm(image, x * side, y * side, side, side).to_image();
    let side = width.min(height);
    let strip = || -> Vec<RgbaImage> {
        let places = (0..height / side).flat_map(|y| (0..width / side).map(move |x| (x, y)));
        places.map(|place| tile(side, place)).collect()
    };
    let is_strip_of = |count: u32| width.max(height).is_multiple_of(count * side);
    match dimension {
        ViewDimension::D2Array | ViewDimension::D3 if is_strip_of(1) => strip(),
        ViewDimension::D2 | ViewDimension::D2Array | ViewDimension::D3 => vec![image.clone()],
        ViewDimension::CubeArray if is_strip_of(6) => strip(),
        ViewDimension::Cube if width.max(height) == 6 * side => strip(),
        _ if 3 * width == 4 * height => {
            [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1)].map(|place| tile(width / 4, place)).into()
        }
        _ if width == 2 * height => (0..6).map(|face| face_of_panorama(image, face)).collect(),
        _ => vec![imageops::resize(image, side, side, imageops::FilterType::Triangle); 6],
    }
}

/// A cube face of a latitude-longitude panorama whose middle lies along +Z.
fn face_of_panorama(image: &RgbaImage, face: usize) -> RgbaImage {
    let side = image.height().div_ceil(2);
    RgbaImage::from_fn(side, side, |x, y| {
        let [s, t] = [x, y].map(|index| (2 * index + 1) as f32 / side as f32 - 1.0);
        let faces = [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
        let direction = Vec3::from(faces[face]).normalize();
        let (u, v) = (direction.x.atan2(direction.z) / TAU + 0.5, direction.y.acos() / PI);
        imageops::sample_bilinear(image, u.clamp(0.0, 1.0), v.clamp(0.0, 1.0)).unwrap_or(image::Rgba([0; 4]))
    })
}

/// Appends the smaller mips of `image`. Each averages 2x2 texels of the one before, in linear light if `srgb`.
pub fn append_mips(image: &RgbaImage, srgb: bool, bytes: &mut Vec<u8>) {
    let is_encoded = |channel: usize| srgb && channel < 3;
    let decoded: [f32; 256] = std::array::from_fn(|byte| to_linear(byte as f64 / 255.0) as f32);
    let (mut width, mut height) = (image.width() as usize, image.height() as usize);
    let mut level: Option<Vec<f32>> = None;
    while width.max(height) > 1 {
        let read = |x: usize, y: usize, channel: usize| {
            let index = (y.min(height - 1) * width + x.min(width - 1)) * 4 + channel;
            match &level {
                Some(level) => level[index],
                None if is_encoded(channel) => decoded[usize::from(image.as_raw()[index])],
                None => f32::from(image.as_raw()[index]) / 255.0,
            }
        };
        let (columns, rows) = ((width / 2).max(1), (height / 2).max(1));
        let average = |index: usize| {
            let (x, y, channel) = (index / 4 % columns * 2, index / 4 / columns * 2, index % 4);
            (read(x, y, channel) + read(x + 1, y, channel) + read(x, y + 1, channel) + read(x + 1, y + 1, channel))
                / 4.0
        };
        let smaller: Vec<f32> = (0..columns * rows * 4).map(average).collect();
        bytes.extend(
            smaller.iter().enumerate().map(|(index, &value)| {
                to_byte(if is_encoded(index % 4) { to_srgb(value.into()) as f32 } else { value })
            }),
        );
        (level, width, height) = (Some(smaller), columns, rows);
    }
}

/// The nearest byte to a value from 0 to 1.
pub fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mips_of_srgb_images_average_light() {
        let image = RgbaImage::from_fn(2, 1, |x, _| image::Rgba([255 * x as u8; 4]));
        let mip = |srgb| {
            let mut bytes = Vec::new();
            append_mips(&image, srgb, &mut bytes);
            bytes
        };
        assert_eq!(mip(false), [128; 4]);
        assert_eq!(mip(true), [188, 188, 188, 128]);
    }

    #[test]
    fn a_cross_unfolds_into_direct3ds_order_of_faces() {
        let image = RgbaImage::from_fn(4, 3, |x, y| image::Rgba([x as u8, y as u8, 0, 0]));
        let faces: Vec<_> =
            layers(&image, ViewDimension::Cube).iter().map(|face| face.as_raw()[..2].to_vec()).collect();
        assert_eq!(faces, [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [3, 1]]);
    }
}
