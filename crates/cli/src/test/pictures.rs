//! Comparing what is drawn with probes and stored pictures.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use shaderport_project::write_whole;
use shaderport_runner::stage::Picture;

use super::scene_file::{Probe, SceneTest};
use super::snapshots::Snapshots;
use crate::failure::{Failure, Result};
use crate::flags::shown;

/// What a failure leaves beside `NAME.png`: the new picture, and the difference.
pub const LEFTOVERS: [&str; 2] = [".new.png", ".diff.png"];

/// What is wrong with each probe. `--update` cannot accept these: their values are the user's.
pub fn probe_failures<'a>(test: &'a SceneTest, picture: &'a Picture) -> impl Iterator<Item = String> + 'a {
    test.probes.iter().filter_map(|&Probe { at: [x, y], ref rgba }| {
        let name = &test.name;
        let Some(found) = picture.probe(x, y) else {
            return Some(format!("scene `{name}`: the probe at {x},{y} lies outside the picture"));
        };
        let found = found.map(|channel| channel as f32);
        let is_near = |(wanted, found): (&f32, f32)| *wanted == found || (wanted - found).abs() <= test.tolerance;
        (!rgba.iter().zip(found).all(is_near))
            .then(|| format!("scene `{name}`: pixel {x},{y} is {found:?}, not {rgba:?} within {}", test.tolerance))
    })
}

/// Compares a picture with `NAME.png`.
pub fn compare(snapshots: &mut Snapshots, test: &SceneTest, actual: &RgbaImage) -> Result<()> {
    let name = format!("{}.png", test.name);
    let leftovers = LEFTOVERS.map(|ending| snapshots.folder.join(format!("{}{ending}", test.name)));
    leftovers.iter().for_each(|file| drop(std::fs::remove_file(file)));
    let Some(stored) = snapshots.read(&name)? else {
        return snapshots.mismatch(&name, &png(actual)?, || Ok("is missing".into()));
    };
    let (problem, marked) = match image::load_from_memory(&stored).map(|image| image.into_rgba8()) {
        Err(error) => (format!("cannot be read: {error}"), None),
        Ok(stored) if stored.dimensions() != actual.dimensions() => (
            format!("is {}x{}, and the scene {}x{}", stored.width(), stored.height(), actual.width(), actual.height()),
            None,
        ),
        Ok(stored) => {
            let Difference { marked, pixels, largest } = Difference::of(&stored, actual, test.tolerance);
            if pixels as f32 <= test.outliers * actual.pixels().len() as f32 {
                return Ok(());
            }
            (format!("differs in {pixels} of {} pixels, by up to {largest}/255", actual.pixels().len()), Some(marked))
        }
    };
    let bytes = png(actual)?;
    snapshots.mismatch(&name, &bytes, || {
        let [new, diff] = &leftovers;
        write_whole(new, &bytes)?;
        let Some(marked) = marked else { return Ok(format!("{problem}\n  now: {}", shown(new))) };
        write_whole(diff, &png(&marked)?)?;
        Ok(format!("{problem}\n  now: {}\n  difference: {}", shown(new), shown(diff)))
    })
}

struct Difference {
    /// The stored picture, faded, with red where the two differ.
    marked: RgbaImage,
    pixels: usize,
    largest: u8,
}

impl Difference {
    fn of(stored: &RgbaImage, actual: &RgbaImage, tolerance: f32) -> Self {
        let mut difference = Self { marked: stored.clone(), pixels: 0, largest: 0 };
        for (old, new) in difference.marked.pixels_mut().zip(actual.pixels()) {
            let gap = old.0.into_iter().zip(new.0).map(|(old, new)| old.abs_diff(new)).max().unwrap_or(0);
            let [r, g, b, _] = old.0.map(|channel| channel / 12);
            *old = Rgba([r + g + b, r + g + b, r + g + b, 255]);
            if f32::from(gap) / 255.0 > tolerance {
                *old = Rgba([128 + gap / 2, 0, 0, 255]);
                difference.pixels += 1;
                difference.largest = difference.largest.max(gap);
            }
        }
        difference
    }
}

fn png(image: &RgbaImage) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    image
        .write_to(&mut bytes, ImageFormat::Png)
        .map_err(|error| Failure::fault(format!("cannot encode a picture: {error}")))?;
    Ok(bytes.into_inner())
}
